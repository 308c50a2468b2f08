"""Finds the gaalis in a message.

The message is cut into words (`pieces.py`), each read through its disguises (`words.py`). The longest listed
word or phrase counts, unless its neighbours (`senses.py`) or the chat (`chat_rules.py`) clear it.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from gb.language.gaali.chat_rules import NO_RULES, ChatRules
from gb.language.gaali.lexicon import GaaliEntry, Lexicon
from gb.language.gaali.normalisers import normalise
from gb.language.gaali.pieces import Assembler, Piece
from gb.language.gaali.senses import Senses
from gb.language.gaali.words import WordReader
from gb.language.tokens import Token
from gb.messages import Gaali

# Nobody hides an innocent word in these ways, so they settle which sense is meant.
_GIVEAWAYS = frozenset({"masked", "leet", "look-alike letters", "spaced letters"})
_ADDED_SEVERITY = 2


class GaaliDetector:
    """Finds swear words. `spellings` puts an Indian script in Roman letters; `is_word` knows real words."""

    def __init__(self, spellings: Callable[[str], Sequence[str]], is_word: Callable[[str], bool]) -> None:
        self._lexicon = Lexicon()
        self._reader = WordReader(self._lexicon, spellings, is_word)
        self._assembler = Assembler(self._lexicon, self._reader, is_word)
        self._senses = Senses()

    def find(self, text: str, tokens: Sequence[Token], chat_rules: ChatRules = NO_RULES) -> list[Gaali]:
        """The gaalis in `text`, in order and never overlapping."""
        pieces = self._assembler.pieces(text, tokens)
        own = _own_words(text, pieces) if chat_rules.added or chat_rules.innocent else []
        cleared = _cleared(chat_rules, own, pieces) if own and chat_rules.innocent else set()
        phrases = self._lexicon.phrases
        gaalis = []
        stop = 0
        for at, (start, _, reading) in enumerate(pieces):
            if at < stop or not (reading.entry or own or reading.word in phrases):
                continue
            length, entry = max(self._hits(text, pieces, at), key=lambda hit: hit[0], default=(0, None))
            if entry and entry.word in chat_rules.cleared:
                # The whole phrase is innocent, and so are the words inside it.
                stop, length, entry = at + length, 0, None
            if own and (added := chat_rules.added.longest_at(own, at))[0] > length:
                length, entry = added[0], GaaliEntry(added[1], _ADDED_SEVERITY)
            if entry and cleared.isdisjoint(range(at, at + length)):
                stop = at + length
                disguises = {name: None for piece in pieces[at:stop] for name in piece.reading.disguises}
                gaalis.append(Gaali(start, pieces[stop - 1].end, entry.word, entry.severity, (*disguises,)))
        return gaalis

    def is_offensive(self, word: str) -> bool:
        """Whether GB must never suggest or say `word`: a slur, a crude word or a likely gaali."""
        reading = self._reader.read(word.lower())
        entry = reading.entry
        if entry is None:
            return reading.word in self._lexicon.slurs or reading.word in self._lexicon.crude
        return entry.slur or reading.word not in self._lexicon.everyday

    def has_slur(self, text: str, tokens: Sequence[Token]) -> bool:
        """Whether `text` holds a slur on caste, religion, race, sexuality or disability, in any sense."""
        readings = [piece.reading for piece in self._assembler.pieces(text, tokens)]
        return any(
            word in self._lexicon.slurs or (entry and entry.slur) for word, entry, _ in readings
        ) or any(f"{a.word} {b.word}" in self._lexicon.slur_pairs for a, b in pairwise(readings))

    def _hits(self, text: str, pieces: list[Piece], at: int) -> Iterator[tuple[int, GaaliEntry]]:
        """Each gaali that starts at `pieces[at]`, with its length in pieces."""
        word, entry, disguises = pieces[at].reading
        for slots, meaning in self._lexicon.phrases.get(word, ()):
            stop = at + len(slots)
            if stop > len(pieces) or pieces[stop - 1].reading.word not in slots[-1]:
                continue
            run = pieces[at:stop]
            if (
                all(piece.reading.word in slot for piece, slot in zip(run, slots, strict=True))
                and not any(text[a.end : b.start].strip(" -_*~") for a, b in pairwise(run))
                and (not meaning.sense or self._senses.is_gaali(meaning.sense, text, pieces, at, stop))
            ):
                yield len(slots), meaning
        if entry and (
            not entry.sense
            or (_GIVEAWAYS.intersection(disguises) and word not in self._lexicon.everyday)
            or self._senses.is_gaali(entry.sense, text, pieces, at, at + 1)
        ):
            yield 1, entry


def _own_words(text: str, pieces: list[Piece]) -> list[str]:
    """The words as typed, not as the lexicon reads them; empty for links and code."""
    return [
        word and normalise(text[start:end].lower().replace("’", "'").lstrip("#"))[0]
        for start, end, (word, _, _) in pieces
    ]


def _cleared(chat_rules: ChatRules, own: list[str], pieces: list[Piece]) -> set[int]:
    """Which pieces lie inside one of the chat's innocent phrases."""
    cleared: set[int] = set()
    for words in (own, [piece.reading.word for piece in pieces]):
        for at in range(len(words)):
            cleared.update(range(at, at + chat_rules.innocent.longest_at(words, at)[0]))
    return cleared

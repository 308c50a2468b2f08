"""Cuts a message into words, and puts a broken-up gaali back together: `s h i t` is one piece."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from gb.language.gaali.lexicon import Lexicon
from gb.language.gaali.normalisers import normalise
from gb.language.gaali.words import LONGEST, WordReader, WordReading
from gb.language.stretching import squeeze
from gb.language.tokens import Kind, Token

_OFF_LIMITS = (Kind.LINK, Kind.EMAIL, Kind.CODE)
_NOT_WORDS = (*_OFF_LIMITS, Kind.HANDLE, Kind.EMOJI)
_BOXED = "\u249c-\u24e9\U0001f110-\U0001f189\U0001f1e6-\U0001f1ff"
_SIGNS = rf"[*#%@$!|+€¢×•_~{_BOXED}]"
_MAY_HIDE = re.compile(rf"[*#%@$€¢×•_~{_BOXED}]|[!|+?.-]\w")  # A message worth a closer look: `oh sh!t`.
_HIDES = re.compile(rf"{_SIGNS}|\w[?.-]+\w")  # A sign that may stand for a letter: `a$$`, `f--k`.
_SURE_SIGN = re.compile(r"[*#%@$!|+€×•]")  # A sign that never just joins two words: the star of `f*ck`.
_DASHED = re.compile(r"[a-z]{1,2}[._-]{1,4}[a-z]+")  # Dots or dashes for letters: `f__k`.
_FACE = re.compile(r"([a-z])[._-]+\1")  # A face drawn in letters: `T__T`.
_CHUNK = re.compile(r"[^\s,;:/()\[\]{}<>\"“”‘’।]+")  # A word with its signs: `f**k!`.
_FILLERS = regex.compile(r"[^\p{L}\p{M}\p{N}]")  # Neither a letter nor a digit: the star of `f*ck`.
_TAIL = regex.compile(r"(?r)[!?.'…\p{ExtPict}\ufe0f]+$")  # Closing marks and emoji: the `!!` of `f*ck!!`.
_PRODUCT = re.compile(r"[a-z]\*[a-z] ?[-+=/] ")  # Arithmetic: `b*c + 2`.
_MARKUP = str.maketrans("", "", "*_~|")
_MOST_SCRAPS = 4


class Piece(NamedTuple):
    start: int
    end: int
    reading: WordReading


class Assembler:
    def __init__(self, lexicon: Lexicon, reader: WordReader, is_word: Callable[[str], bool]) -> None:
        self._lexicon = lexicon
        self._reader = reader
        self._is_word = is_word
        self._openings = {form[:end] for form in lexicon.forms for end in range(1, len(form) + 1)}

    def pieces(self, text: str, tokens: Sequence[Token]) -> list[Piece]:
        read = self._reader.read
        pieces = [
            Piece(start, end, _NO_WORD if kind in _NOT_WORDS else read(word.lstrip("#")))
            for start, end, kind, _, word in tokens
        ]
        if _MAY_HIDE.search(text):
            pieces = _overlay(pieces, list(self._behind_signs(text, tokens)))
        return _overlay(pieces, list(self._rejoined(text, pieces)))

    def _behind_signs(self, text: str, tokens: Sequence[Token]) -> Iterator[Piece]:
        """Find gaalis with signs in them, which the tokeniser cuts apart or skips: `f**k`, `a$$`, `ⓢⓗⓘⓣ`."""
        closed = [token for token in tokens if token.kind in _OFF_LIMITS or _is_name(token)]
        starts, ends = [token.start for token in closed], [token.end for token in closed]
        for chunk in _CHUNK.finditer(text):
            start, end = chunk.span()
            if end - start > 2 * LONGEST or not _HIDES.search(chunk[0]) or _PRODUCT.match(text, start):
                continue
            if bisect_right(ends, start) < bisect_left(starts, end):
                continue
            typed = chunk[0].lower()
            for word in dict.fromkeys((typed, _TAIL.sub("", typed))):
                if reading := self._read_chunk(word):
                    yield Piece(start, end - len(typed) + len(word), reading)
                    break

    def _read_chunk(self, typed: str) -> WordReading | None:
        word, disguises = normalise(typed)
        bare = word.translate(_MARKUP)
        scraps = [scrap for scrap in _FILLERS.split(word) if scrap]
        if disguises and word.isalpha():
            reading = self._reader.read_exactly(word)
            return reading and reading.through(*disguises)
        if self._is_only_decorated(word, scraps):
            return None
        hidden = self._read_hidden(word, scraps)
        # "f*ck" is masked, though "fck" is a form too.
        if not hidden and bare != word and len(scraps) > 1 and len(bare) > 2:
            hidden = self._reader.read_exactly(bare)
            disguises += ("markup",)
        return hidden and hidden.through(*disguises)

    def _is_only_decorated(self, word: str, scraps: list[str]) -> bool:
        """Whether the signs only surround a whole word: `**shit**`, or the `but*` that mends a typo."""
        readings = [self._reader.read_exactly(scrap) for scrap in scraps if len(scrap) > 3]
        if any(reading and reading.entry and not reading.entry.sense for reading in readings):
            return True
        whole = len(scraps) == 1 and self._is_whole(scraps[0])
        return whole and word in (f"{scraps[0]}*", f"*{scraps[0]}*", f"**{scraps[0]}**", f"{scraps[0]}!")

    def _read_hidden(self, word: str, scraps: list[str]) -> WordReading | None:
        if _FACE.fullmatch(word):
            return None
        # Dots and dashes join words and initials more often than they mask letters.
        if not _SURE_SIGN.search(word) and (not _DASHED.fullmatch(word) or all(map(self._is_whole, scraps))):
            return None
        for candidate in (word, word.strip("*_~|"), word.strip("_~|")):
            reading = self._reader.read(candidate)
            if reading.entry and {"masked", "leet"}.intersection(reading.disguises):
                return reading
        return None

    def _rejoined(self, text: str, pieces: list[Piece]) -> Iterator[Piece]:
        words = [piece.reading.word for piece in pieces]
        done = 0
        for at, (word, following) in enumerate(pairwise(words)):
            if (len(word) != 1 and word + following not in self._openings) or pieces[at].start < done:
                continue
            stop = at + 1
            while len(word) == 1 and stop < len(words) and len(words[stop]) == 1:
                if not _close(text, pieces[stop - 1], pieces[stop], 3):
                    break
                stop += 1
            count = stop - at
            found = self._spaced(pieces[at:stop]) if count > 2 else None
            if found or count > _MOST_SCRAPS or (count > 2 and self._is_word("".join(words[at:stop]))):
                done = pieces[stop - 1].end
            elif word and (found := self._split(text, pieces[at : at + _MOST_SCRAPS])):
                done = found.end
            if found:
                yield found

    def _spaced(self, letters: list[Piece]) -> Piece | None:
        """Read a gaali typed letter by letter: `f u c k` or `a b i t c h`, but not `c l a s s`."""
        word = "".join(letter.reading.word for letter in letters)
        for lead, trail in ((0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (3, 0)):
            end = len(word) - trail
            if end - lead < 3 or word[:lead].strip("aiuro") or word[end:].strip("aiu"):
                continue
            if reading := self._reader.read_exactly(word[lead:end]):
                return Piece(letters[lead].start, letters[end - 1].end, reading.through("spaced letters"))
            if self._is_word(word):
                return None
        reading = self._reader.read(word)
        if reading.entry and len(word) > _MOST_SCRAPS:
            return Piece(letters[0].start, letters[-1].end, reading.through("spaced letters"))
        return None

    def _split(self, text: str, scraps: list[Piece]) -> Piece | None:
        """Read a gaali typed in parts: `chu tiya`, but not whole words that meet, as in `who re-did it`."""
        word, found = scraps[0].reading.word, None
        for count, scrap in enumerate(scraps[1:], 2):
            if not scrap.reading.word or not _close(text, scraps[count - 2], scrap, 1):
                break
            word += scrap.reading.word
            entry = self._lexicon.forms.get(word)
            if entry and len(word) > 3 and self._is_broken(word, scraps[:count]):
                found = Piece(scraps[0].start, scrap.end, WordReading(word, entry, ("split",)))
        return found

    def _is_broken(self, word: str, scraps: list[Piece]) -> bool:
        entry = self._lexicon.forms[word]
        words = [scrap.reading.word for scrap in scraps]
        # A gaali before "a" or "off" is not split, and a phrase has its own rules.
        entries = [scrap.reading.entry for scrap in scraps]
        if all(entries) or any(entry and not entry.sense for entry in entries):
            return False
        if len(words) == 2 and words[0] in self._lexicon.phrases and words[1] in self._lexicon.phrase_words:
            return False
        # "bhai chod" is "brother, leave it".
        if words[-1] in self._lexicon.loose_endings and self._is_word(words[0]):
            return False
        if word == entry.word and len(squeeze(word)) >= 7:
            return True
        if word != entry.word and (entry.sense or len(word) < 6):
            return False
        return not all(map(self._is_whole, words))

    def _is_whole(self, word: str) -> bool:
        return word in self._lexicon.short_words or (len(word) > 2 and self._is_word(word))


_NO_WORD = WordReading("")


def _is_name(token: Token) -> bool:
    """Whether a token is someone's @name, unless its @ may be the A of `@sshole`."""
    return token.kind is Kind.HANDLE and not token.word.startswith("@ss")


def _close(text: str, left: Piece, right: Piece, widest: int) -> bool:
    return right.start - left.end <= widest and (widest > 1 or text[left.end : right.start] not in ",?!")


def _overlay(pieces: list[Piece], better: list[Piece]) -> list[Piece]:
    """Replace pieces with those of `better` that overlap them."""
    if not better:
        return pieces
    starts, ends = [piece.start for piece in better], [piece.end for piece in better]
    kept = [piece for piece in pieces if bisect_right(ends, piece.start) >= bisect_left(starts, piece.end)]
    return sorted(kept + better, key=lambda piece: piece.start)

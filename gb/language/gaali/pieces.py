"""Turns tokens into pieces: words, with a broken-up gaali put back together, so `s h i t` is one piece."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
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
_MAY_HIDE = re.compile(rf"[*#%@$€¢×•_~{_BOXED}]|[!|+?.-]\w")
_HIDES = re.compile(rf"{_SIGNS}|\w[?.-]+\w")
_SURE_SIGN = re.compile(r"[*#%@$!|+€×•]")
_DASHED = re.compile(r"[a-z]{1,2}[._-]{1,4}[a-z]+")
_FACE = re.compile(r"([a-z])[._-]+\1")
_CHUNK = re.compile(r"[^\s,;:/()\[\]{}<>\"“”‘’।]+")
_MARKUP = str.maketrans("", "", "*_~|")
_FILLERS = regex.compile(r"[^\p{L}\p{M}\p{N}]")
_TAIL = regex.compile(r"(?r)[!?.'…\p{ExtPict}\ufe0f]+$")
_PRODUCT = re.compile(r"[a-z]\*[a-z] ?[-+=/] ")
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
        self._openings = {form[:end] for form in lexicon.forms for end in range(1, len(form))}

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
        """Gaalis with signs in them, which the tokeniser cuts apart or skips: `f**k`, `a$$`, `ⓢⓗⓘⓣ`."""
        closed = [token for token in tokens if token.kind in _OFF_LIMITS or _is_name(token)]
        starts, ends = [token.start for token in closed], [token.end for token in closed]
        for chunk in _CHUNK.finditer(text):
            start, end = chunk.span()
            if end - start > 2 * LONGEST or not _HIDES.search(chunk[0]) or _PRODUCT.match(text, start):
                continue
            if bisect_right(ends, start) < bisect_left(starts, end):
                continue
            typed = chunk[0].lower()
            for word in (typed, _TAIL.sub("", typed)):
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
        """Signs around a whole word hide nothing: `**shit**`, or the `but*` that mends a typo."""
        readings = [self._reader.read_exactly(scrap) for scrap in scraps if len(scrap) > 3]
        if any(reading and reading.entry and not reading.entry.sense for reading in readings):
            return True
        whole = len(scraps) == 1 and self._is_whole(scraps[0])
        return whole and word in (f"{scraps[0]}*", f"*{scraps[0]}*", f"**{scraps[0]}**", f"{scraps[0]}!")

    def _read_hidden(self, word: str, scraps: list[str]) -> WordReading | None:
        # T__T is a crying face.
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
        at = 0
        while at < len(pieces) - 1:
            word = pieces[at].reading.word
            found = None
            if len(word) == 1:
                last = at
                while last + 1 < len(pieces) and len(pieces[last + 1].reading.word) == 1:
                    if not _close(text, pieces[last], pieces[last + 1], 3):
                        break
                    last += 1
                if last - at >= 2:
                    found = self._spaced(pieces[at : last + 1])
                    spelt = "".join(piece.reading.word for piece in pieces[at : last + 1])
                    if found or last - at >= _MOST_SCRAPS or self._is_word(spelt):
                        yield from [found] if found else ()
                        at = last + 1
                        continue
            if word in self._openings:
                found = self._split(text, pieces[at : at + _MOST_SCRAPS])
            if found:
                yield found
            at += 1
            while found and at < len(pieces) and pieces[at].start < found.end:
                at += 1

    def _spaced(self, letters: list[Piece]) -> Piece | None:
        """`f u c k`. The gaali must fill the run, unlike in `c l a s s`; only "a" or "u" may be spare."""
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
        """`chu tiya`. Whole words that happen to meet, as in `who re-did it`, are left alone."""
        word, found = scraps[0].reading.word, None
        for count, scrap in enumerate(scraps[1:], 2):
            if not scrap.reading.word or not _close(text, scraps[count - 2], scrap, 1):
                break
            word += scrap.reading.word
            entry = self._lexicon.forms.get(word)
            if entry and len(word) > 3 and self._is_broken(word, scraps[:count]):
                found = Piece(scraps[0].start, scrap.end, WordReading(word, entry, ("split",)))
            if word not in self._openings:
                break
        return found

    def _is_broken(self, word: str, scraps: list[Piece]) -> bool:
        entry = self._lexicon.forms[word]
        words = [scrap.reading.word for scrap in scraps]
        # A gaali before "a" or "off" is not split, and a phrase has its own rules.
        if any(scrap.reading.entry and not scrap.reading.entry.sense for scrap in scraps):
            return False
        if all(scrap.reading.entry for scrap in scraps):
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
    """A handle, unless its @ may be the A of `@sshole`."""
    return token.kind is Kind.HANDLE and not token.word.startswith("@ss")


def _close(text: str, left: Piece, right: Piece, widest: int) -> bool:
    return right.start - left.end <= widest and (widest > 1 or text[left.end : right.start] not in ",?!")


def _overlay(pieces: list[Piece], better: list[Piece]) -> list[Piece]:
    """`pieces`, with each of `better` in place of those it overlaps."""
    if not better:
        return pieces
    starts, ends = [piece.start for piece in better], [piece.end for piece in better]
    kept = [piece for piece in pieces if bisect_right(ends, piece.start) >= bisect_left(starts, piece.end)]
    return sorted(kept + better, key=lambda piece: piece.start)

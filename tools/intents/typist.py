"""Types an example out in many ways, as different members would."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from tools.intents.examples import MARKED, Example, read_examples, read_slots

#: `(a|b|)`
_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")
#: `{time}`
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
#: A placeholder, a word, or a run of blanks.
_PIECE = re.compile(r"\{\w+\}|[^\s{]+|\s+|\{")
#: The vowels that shorthand leaves out: `karna` as `krna`.
_SHORT_VOWEL = re.compile(r"(?<=[b-df-hj-np-tv-z])[aiu](?=[b-df-hj-np-tv-z])|(?<=\b[hm])(?:ai|ein?)\b")
_SLIPS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("(?<=[^aeiou])a(?=[^aeiou])", ""),
        ("(?<=.)[aeiou](?=.)", ""),
        ("aa", "a"),
        ("(?<=[^a])a(?=[^aiu])", "aa"),
        ("(?<=[bcdgjkpt])h", ""),
        ("ai", "e"),
        ("au", "o"),
        ("(?<=..)(.)(.)", r"\2\1"),
        ("(.)$", r"\1\1"),
    )
]


#: These requests often follow a remark that has nothing to do with them.
_MAY_RAMBLE = ("remind", "expense", "list_add", "poll")
#: A remark with no placeholder, number or sign: `bahut bhook lag rahi hai`.
_PLAIN_REMARK = re.compile(r"[a-z]+(?: [a-z]+){3,9}")


class Typed(NamedTuple):
    """An example as someone might type it."""

    text: str
    #: The spans of members' names.
    names: list[tuple[int, int]]
    #: Each marked span, with its role.
    roles: list[tuple[int, int, str]]


class Typist:
    """Fills placeholders, picks among `(a|b)`, and adds the slips and fillers of real typing."""

    def __init__(self, rare_words: Sequence[str] = (), free_text: Iterable[tuple[Example, str]] = ()) -> None:
        """`free_text` has the examples and roles whose words could be any others."""
        self._random, self._rare_words, self._values = Random(), rare_words, read_slots()
        remarks = (
            example.line for example in read_examples() if example.intent == "talk" and not example.variant
        )
        self._chatter = _by_hash(line for line in remarks if _PLAIN_REMARK.fullmatch(line))
        texts: dict[tuple[str, str], list[str]] = {}
        for example, role in free_text:
            own = (m[1] for m in MARKED.finditer(example.line) if (m[2] or "subject") == role)
            texts.setdefault((example.intent, role), []).extend(own)
        self._texts = {key: _by_hash(lines) for key, lines in texts.items()}

    def _pick(self, lines: Sequence[tuple[int, str]]) -> str:
        """Choose among lines sorted by their hashes, in a way that one more line seldom changes."""
        return lines[bisect(lines, (self._random.getrandbits(32),)) - 1][1]

    def _filled(self, template: str) -> str:
        """With every choice made and every placeholder filled, but `{member}`."""
        random = self._random
        template = _CHOICE.sub(lambda match: random.choice(match[1].split("|")), template)
        return _PLACEHOLDER.sub(
            lambda m: m[0] if m[1] == "member" else self._filled(random.choice(self._values[m[1]])), template
        )

    def _varied(self, example: Example, role: str, words: str) -> str:
        """Most real subjects are words that no example has, so the words around them must decide."""
        random = self._random
        if not (others := self._texts.get((example.intent, role))):
            return words
        pieces = self._filled(self._pick(others) if random.random() < 0.3 else words).split(" ")
        at = random.randrange(len(pieces))
        if self._rare_words and random.random() < 0.35 and pieces[at].isalpha() and len(pieces[at]) > 3:
            pieces[at] = random.choice(self._rare_words)
        return " ".join(pieces)

    def type(self, example: Example, time: int = 0) -> Typed:
        """Type an example for the given time. One time in three is clean, starting with the first."""
        random, line, sloppy = self._random, example.line.replace("\\n", "\n"), time % 3 > 0
        # A seed of its own, so that adding an example does not retype, and so unsettle, all the others.
        random.seed(f"{time} {line}")
        if sloppy:
            line = line.removesuffix("?") if random.random() < 0.5 else line
            line = "{opening} " * (random.random() < 0.15) + line + " {closing}" * (random.random() < 0.15)
            if self._chatter and example.intent in _MAY_RAMBLE and random.random() < 0.2:
                line = self._pick(self._chatter) + random.choice((", ", " ", ". ", ", to ")) + line
        # Some people drop the vowels of most words, and some use no commas.
        terse, bare = (sloppy and random.random() < 0.25 for _ in range(2))
        text, names, roles = "", [], []
        # Choices come first, since one may hold a marked span.
        parts = MARKED.split(_CHOICE.sub(lambda match: random.choice(match[1].split("|")), _hide_roles(line)))
        for at in range(0, len(parts), 3):
            plain = parts[at].replace(", ", " ") if bare else parts[at]
            marked = parts[at + 1 : at + 2]
            for words, role in [(plain, ""), *((_unhidden(each)) for each in marked)]:
                start = len(text)
                for piece in _PIECE.findall(
                    self._filled(self._varied(example, role, words) if sloppy else words)
                ):
                    if piece == "{member}":
                        names.append((len(text), len(text) + 1))
                        piece = "X"
                    elif terse and random.random() < 0.7:
                        piece = _SHORT_VOWEL.sub("", piece).replace("aa", "a")
                    text += self._slip(piece) if sloppy and random.random() < 0.15 else piece
                roles += [(start, len(text), role)] * bool(role)
        return Typed(text, names, roles)

    def _slip(self, word: str) -> str:
        pattern, replacement = self._random.choice(_SLIPS)
        matches = list(pattern.finditer(word)) if word.isalpha() and len(word) > 2 else []
        if not matches:
            return word
        match = self._random.choice(matches)
        return word[: match.start()] + match.expand(replacement) + word[match.end() :]


def _by_hash(lines: Iterable[str]) -> list[tuple[int, str]]:
    """Sort lines by a hash. A line that is there several times gets as many hashes."""
    counts = Counter(lines)
    return sorted(
        (Random(f"{n} {line}").getrandbits(32), line) for line in counts for n in range(counts[line])
    )


def _hide_roles(line: str) -> str:
    """Move each role inside its brackets, so that its parentheses are not taken for a choice's."""
    return MARKED.sub(lambda match: f"[{match[1]}\t{match[2] or 'subject'}]", line)


def _unhidden(marked: str) -> tuple[str, str]:
    words, _, role = marked.rpartition("\t")
    return words, role

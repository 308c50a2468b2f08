"""Reads a payment out of a sentence. Every person and amount must have a role, or else it is left open.

A debt is stored as the payment that would have caused it, so all sentences come to one form: a payer, and
the people who bear the amount.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from gb.talk.money.words import EVERYONE, UNKNOWN, Word, symbols

Kind: TypeAlias = Literal["expense", "transfer", "debt"]

_GROUP = re.compile(r"P(?:k?[&,]*P)*")
#: The first that fits gives a group its role: what comes before it, and what after.
_ROLES = (
    ("payer", "", "n|kq"),
    ("out", "", "[ok]?x|o?!(?![GgtbmA/])"),
    ("out", "X|![FW]?", ""),
    ("with", "", "k?w"),
    ("for", "", "kf"),
    ("among", "", "k?C?c?i"),
    ("to", "", "k?o"),
    ("from", "", "k?s"),
    ("on", "", "k?u"),
    ("subject", "", "[gbO]"),
    ("rest", "z[kFTu]?", ""),
    ("payer", "Y", ""),
    ("with", "W", ""),
    ("among", "[B/]C?", ""),
    ("topic", "", r"k\."),
    ("for", "F", ""),
    ("to", "T|[gO]v?", ""),
    ("from", "R", ""),
    ("owner", "", "k"),
)
#: A word that stands in a list of people, or pays, but is no member.
_STRANGER = re.compile(
    r"(\.)(?:n|&P|k?w)|P(?:k?&|,(?=\.[&,w]))(\.)|(?:^|[,WB])(\.),P(?=[&,]*P|k?[wfi])|W(\.)"
)
#: "Except" or "with" someone whom GB did not find: `excluding himself`, `with a few of them`.
_DANGLING = re.compile(r"[XWB](?![PC]|[/c]*$(?<=[/c]))|(?<![Pko])[xw]|(?<!P)[ko][xw]")
_OR = re.compile(r"\bor\b", re.IGNORECASE)


class Unclear(Exception):
    """A sentence that no single answer would complete."""

    def __init__(
        self, why: Literal["stranger", "shares", "several", "debt", "unpaid"], word: str = ""
    ) -> None:
        self.why, self.word = why, word


@dataclass
class Draft:
    """A payment, as far as it is known. Members are keys."""

    kind: Kind = "expense"
    payer: int | None = None
    paise: int | None = None
    #: `paise` is what each of `people` bears.
    each: bool = False
    #: Those who share equally whatever `named` leaves. May hold EVERYONE.
    people: list[int] = field(default_factory=list)
    #: The payer is one of them too.
    with_payer: bool = False
    out: list[int] = field(default_factory=list)
    #: How many share, if that was said.
    count: int = 0
    #: Members and their own shares.
    named: list[tuple[int, int]] = field(default_factory=list)
    #: What it was for, as typed.
    what: str = ""


class _Sentence:
    """A sentence's symbols, with its people sorted into roles."""

    def __init__(self, text: str, words: Sequence[Word], speaker: int) -> None:
        self.text, self.words, self.speaker = text, words, speaker
        # In `with Ravi and Meera, I paid`, the comma ends the list.
        self.row = re.sub("(Pk?),(?=P[ng!])", r"\1;", "".join(word.symbol for word in words))
        self.roles: defaultdict[str, list[int]] = defaultdict(list)
        self.named: list[tuple[int, int]] = []
        self.amounts = {at: word.value for at, word in enumerate(words) if word.symbol == "A"}
        # `300 ravi ke, 400 meera ke` is told from `ravi ke 300, meera ke 400` by how the list ends.
        self._amount_first = bool(re.search(r"APk(?:[,&]|$)", self.row)) and not re.search("PkA,?$", self.row)
        for group in _GROUP.finditer(self.row):
            self._place(*group.span())

    def has(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.row))

    def _place(self, start: int, end: int) -> None:
        keys = [word.value for word in self.words[start:end] if word.symbol == "P"]
        before, after = self.row[:start], self.row[end:]
        fits = (
            r for r, left, right in _ROLES if re.search(f"(?:{left})$", before) and re.match(right, after)
        )
        role = next(fits, "")
        if UNKNOWN in keys or (role == "out" and re.search("(?<!!)[FWB]$", before)):
            # On its own, a pronoun may only be a way of talking: `tu likh le`.
            self.roles["unknown"] += keys * bool(role or keys[1:])
            return
        several = len(self.amounts) + len(self.named) > 1
        follows = re.match("(?:k*|O|o)A", after)
        precedes = re.search("A[FT]?$", before)
        if (several and role in ("", "owner", "for", "to", "among")) or (several and after[:2] == "OA"):
            prefer_before = precedes and (self._amount_first or before[-1] in "FT")
            at = (
                precedes.start() if precedes and prefer_before else end + follows.end() - 1 if follows else -1
            )
            if at in self.amounts and (role != "among" or follows):
                each = len(keys) == 1 or "e" in self.row[max(at, end) :][:2]
                if not each or EVERYONE in keys:
                    raise Unclear("shares")
                paise = self.amounts.pop(at)
                self.named += [(key, paise) for key in keys]
                return
        if (keys == [EVERYONE] and role == "topic") or (role == "owner" and (keys[1:] or EVERYONE in keys)):
            role = "among"
        elif EVERYONE in keys and len(keys) > 1:
            role = "unknown"
        self.roles[role or ("among" if len(keys) > 1 or keys == [EVERYONE] else "")] += keys

    def take(self, *roles: str) -> list[int]:
        return [key for role in roles for key in self.roles.pop(role, [])]

    def what(self) -> str:
        """The first run of words that have no other job."""
        for run in re.finditer(r"(?:Pk)?\.(?:[.&]*\.)?(?![.o])", self.row):
            return self.text[self.words[run.start()].start : self.words[run.end() - 1].end]
        return ""


def _one(keys: Sequence[int]) -> int | None:
    if len(set(keys)) > 1 or EVERYONE in keys:
        raise Unclear("several")
    return keys[0] if keys else None


def _debt(said: _Sentence) -> tuple[list[int], list[int]]:
    """The creditor, and those who owe."""
    me = [said.speaker]
    if said.has("O"):
        return said.take("to"), said.take("subject")
    if said.has("Pk?u"):
        return said.take("owner") or me, said.take("on")
    if said.has("l"):
        return said.take("to", "payer", "owner") or me, said.take("from")
    owed, to = said.take("owner"), said.take("payer", "to")
    if owed:
        return owed, to or me
    # `Ravi ko mujhe dene hain` can be meant either way.
    return (to[1:], me) if to[:1] == me else (to, me) if len(to) == 1 else ([], [])


def _sides(said: _Sentence, draft: Draft) -> None:
    me = [said.speaker]
    if said.has("[dl]|(?<!P)O|P(?!OA)O|Pk?u.*[Uz]") or (said.has("O") and not said.has("[Gg]")):
        draft.kind, (payers, draft.people) = "debt", _debt(said)
        if not payers or not draft.people:
            raise Unclear("debt")
    elif said.has("[tbm]") and (said.roles["from"] or said.has("PkAm")):
        draft.kind, payers = "transfer", said.take("from") or said.take("owner")
        draft.people = said.take("payer", "subject", "to") or me
        said.roles["owner"] = [key for key in said.take("owner") if key not in draft.people]
    else:
        payers = said.take("payer", "subject")
        unnamed = said.has("H|Y") or said.roles["unknown"] or not said.has(r"G|t|^[^.]*[gb]|Pk?w|WP")
        payers = payers or ([] if unnamed else me)
        if said.has("U") and said.has("[tb]"):
            raise Unclear("several")
        draft.with_payer = bool(said.roles["with"])
        sharing = said.take("with", "among", "for", "rest")
        direct = said.take("to", "owner") if not sharing else []
        if direct and said.has("/"):
            raise Unclear("shares")
        draft.people = sharing or direct
        draft.kind = "transfer" if direct and not said.named else "expense"
    draft.payer = _one(payers)
    if draft.kind != "expense" and (len(draft.people) > 1 or EVERYONE in draft.people) and not draft.each:
        raise Unclear("shares")


def _amount(said: _Sentence, draft: Draft) -> None:
    people = [at for at, symbol in enumerate(said.row) if re.match("C(?:[ci/]|$|,)", said.row[at:])]
    small = [word.value for at, word in enumerate(said.words) if word.symbol == "C" and at not in people]
    amounts = list(said.amounts.values())
    if said.has("AA") and len(set(amounts)) == 1:
        amounts = amounts[:1]
    elif said.has(r"^[^A]*A(?:[.kF]*&[.k]*A)+[^A]*$") and not (said.has("[vme]") or _OR.search(said.text)):
        # `cab ke 400 aur khane ke 1200`
        amounts = [sum(amounts)]
    if not amounts and not said.named:
        # `maine chai ke 20 diye`
        amounts = [
            100 * word.value for at, word in enumerate(said.words) if re.match("C[Ggt]", said.row[at:])
        ]
    elif people:
        draft.count = said.words[people[0]].value
    # In `2 tickets 300 each`, the total depends on who "each" is.
    if len(amounts) == 1 and not said.has("%") and not (draft.each and small):
        draft.paise = amounts[0]
    elif said.named and not amounts and not draft.people:
        draft.paise = sum(paise for _, paise in said.named)


def read(text: str, people: Sequence[tuple[int, int, int]], speaker: int) -> Draft | None:
    """None if it is a question. Raises Unclear."""
    said = _Sentence(text, symbols(text, people, speaker), speaker)
    if said.has(r"\?") or (text.rstrip().endswith("?") and not said.has("/")):
        return None
    # A "not" that leaves someone out denies nothing.
    row = re.sub(r"(?<=P)o?!(?![GgtbmA/])|!(?=[FW]?P)", "", said.row)
    if said.has("[^,]Po!$") or (said.has(r"!P") and not said.has("[/BWwi]")):
        row += "!"
    if re.search(r"!|>.*[Gg]|^[^Gg]*>", row):
        raise Unclear("unpaid")
    if stranger := _STRANGER.search(said.row):
        word = said.words[stranger.start(stranger.lastindex or 0)]
        raise Unclear("stranger", text[word.start : word.end])
    draft = Draft(each=said.has("e"), named=said.named, out=said.take("out"), what=said.what())
    if said.has("AA") and len(set(said.amounts.values())) == 1:
        draft.each = True
    _sides(said, draft)
    _amount(said, draft)
    said.take("topic")
    halves = said.has("h") and (len(draft.people) + draft.with_payer != 2 or draft.kind != "expense")
    if halves or (said.named and (draft.kind == "debt" or (draft.each and draft.paise is None))):
        raise Unclear("shares")
    if said.named:
        draft.each = False
    if any(said.roles.values()) or _DANGLING.search(said.row):
        # Someone is named in a way that GB did not follow.
        draft.people, draft.with_payer = [], False
        if said.named:
            raise Unclear("shares")
    elif not draft.people and not said.named and (draft.out or draft.count or said.has("/")):
        draft.people = [EVERYONE]
    return draft


def people_in(text: str, people: Sequence[tuple[int, int, int]], speaker: int) -> Draft | None:
    """Reads an answer to "who?". None if it holds anything else."""
    words = symbols(text, people, speaker)
    if any(word.symbol in ".A?>%h" for word in words):
        return None
    said = _Sentence(text, words, speaker)
    draft = Draft(out=said.take("out"), with_payer=bool(said.roles["with"]))
    draft.people = said.take(*said.roles) or [EVERYONE] * bool(draft.out)
    return draft if draft.people else None


def is_bare_amount(text: str) -> bool:
    return all(word.symbol in "ACGg,k" for word in symbols(text, (), 0))

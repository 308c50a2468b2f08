"""How members are named in GB's replies, so that no two look alike and no address book is given away."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rapidfuzz.distance import Prefix

if TYPE_CHECKING:
    from gb.store.members import Member

#: `+91 98765 43210`
_PHONE = re.compile(r"[+(\d][\d\s()\u2011-]*")
_PHONE_DIGITS = 7
TITLES = frozenset({"dr", "mr", "mrs", "ms", "prof", "adv", "ca", "er", "md", "mohd", "shri", "smt"})


def shown_name(saved: str) -> str:
    """Return the part of an address book's entry that the group may see.

    That is the first name, with any title (`Dr. Anil`), or the last four digits of a phone number.
    """
    words = [word for word in saved.lstrip("~").split() if any(map(str.isalnum, word))] or [saved]
    number = _PHONE.match(saved, saved.index(words[0]))
    for part in (number[0] if number else "", words[0]):
        if len(digits := "".join(filter(str.isdecimal, part))) >= _PHONE_DIGITS:
            return f"…{digits[-4:]}"
    has_title = words[0].lower().rstrip(".") in TITLES
    return " ".join(words[:2]) if has_title else words[0]


def _next_word(member: "Member") -> str:
    """The word after the shown name in the address book: `Singh`, of `Priya Singh`."""
    words = (member.saved_as or "").partition(member.name)[2].split()
    return words[0] if words and words[0][0].isalpha() else ""


def _with_initials(member: "Member", namesakes: Sequence["Member"]) -> str:
    """Add as few letters as tell namesakes apart: `Ravi C.`, or `Priya Si.` beside `Priya Sh.`."""
    word = _next_word(member)
    others = {_next_word(other).casefold() for other in namesakes} - {word.casefold()}
    shared = max((Prefix.similarity(word.casefold(), other) for other in others), default=0)
    return f"{member.name} {word[: shared + 1]}." if word else member.name


def group_labels(members: Sequence["Member"]) -> dict[int, str]:
    """Give each member's key a label for the group, which names that member alone when it is typed back."""
    namesakes: defaultdict[str, list[Member]] = defaultdict(list)
    for member in members:
        namesakes[member.name.partition(" ")[0].casefold()].append(member)
    sharing = Counter(member.full_name.casefold() for member in members)
    wanted: dict[int, str] = {}
    unclear: set[int] = set()
    for group in namesakes.values():
        for member in group:
            label = _with_initials(member, group) if len(group) > 1 else member.name
            shared = sharing[label.casefold()] > 1 or (member.saved_as and len(group) > 1)
            if shared and member.username:
                label = f"{label} (@{member.username})"
            elif shared and label == member.name and not member.is_gb:
                unclear.add(member.key)
            wanted[member.key] = label
    copies = Counter(wanted.values())
    numbers: Counter[str] = Counter()
    for member in members:
        label = wanted[member.key]
        if member.key in unclear or (copies[label] > 1 and not member.is_gb):
            numbers[label] += 1
            wanted[member.key] = f"{label} ({numbers[label]})"
    return wanted


def operator_labels(members: Sequence["Member"]) -> dict[int, str]:
    """Give each member's key their whole name. Namesakes become `Ravi (@ravi_k)` or `Ravi (2)`."""
    sharing = Counter(member.full_name for member in members)
    labels: dict[str, int] = {}
    for member in sorted(members, key=lambda member: not member.is_gb):
        label = name = member.full_name
        if sharing[name] > 1 and member.username:
            label = f"{name} (@{member.username})"
        copy = 1
        while label in labels:
            copy += 1
            label = f"{name} ({copy})"
        labels[label] = member.key
    return {key: label for label, key in labels.items()}

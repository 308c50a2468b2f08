"""Reads a statement that a noted value has changed.

In `gate ka code badal gaya, ab 1397 hai` the subject is `gate ka code` and the new value is `1397`. If the
note holds `B2 code 2580`, only the value after `code` gives way. In `mera bday 15 march hai, 14 nahi`,
the denied word shows both which note is meant and which part of it is wrong.
"""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

import regex

from gb.talk.notes.facts import Read
from gb.talk.notes.words import ATTRIBUTES, SELF, Word, content

_LONGEST_VALUE = 3
DENIALS = ("nahi", "nhi", "nai", "nahin", "not", "नहीं")
_JOINING = ("but", "balki", "on", "hu", "hoon", "hun")


class Change(NamedTuple):
    """What has changed, and to what."""

    subject: str
    value: str


def change(text: str, read: Read) -> Change | None:
    """None for a question, a denial, or a sentence that does not end with the value."""
    words = read(text)
    if "?" in text or not any(word.plays("change") for word in words):
        return None
    if any(word.plays("unsure", "when", "where", "much", "who", "was") for word in words):
        return None
    while words and words[-1].plays("is", "change", "changing", "filler", "in", "case", "light"):
        words.pop()
    start = len(words)
    while start and words[start - 1].plays("value", "day"):
        start -= 1
    value = words[start:]
    if len(value) > _LONGEST_VALUE or not any(word.plays("value") for word in value):
        return None
    subject = [word for word in words[:start] if not word.plays("change", "changing", "is", "filler")]
    if not content(subject):
        return None
    return Change(" ".join(word.text for word in subject), text[value[0].start : value[-1].end].rstrip(",।"))


def applied(new: Change, name: str, old: str, read: Read) -> str | None:
    """The note's new value, or None if it is not clear which part of it has changed."""
    told = [word for word in read(new.subject) if word.plays(*ATTRIBUTES)]
    words = read(old)
    labels = [at for at, word in enumerate(words[:-1]) if word.plays(*ATTRIBUTES)]
    start = next((at + 1 for at in labels if any(map(words[at].means, told))), 0)
    end = next((at for at in labels if at >= start), len(words))
    part = [word for word in words[start:end] if not word.plays("is")]
    if not part or (labels and not start and not told and not any(w.plays(*ATTRIBUTES) for w in read(name))):
        return None
    if len(part) > 1 and not all(word.plays("value", "day") for word in part):
        return None
    return old[: part[0].start] + new.value + old[part[-1].end :]


class Correction(NamedTuple):
    """A sentence that denies one value and gives another."""

    wrong: list[Word]
    right: list[Word]
    #: Its other words, which say what it is about.
    rest: list[Word]


def _is_link(word: Word) -> bool:
    return word.plays("is", "in", "case") or word.text in (*_JOINING, "ab", "now", "it's", "its")


def _run(words: Iterable[Word]) -> list[Word]:
    """The figures and days, or else the plain words, that come first after any links."""
    ahead = list(words)
    ahead = ahead[len(list(takewhile(_is_link, ahead))) :]
    if figures := list(takewhile(lambda word: word.plays("value", "day"), ahead)):
        return figures
    return list(
        takewhile(
            lambda w: w.plays("content") and not (w.members or _is_link(w) or w.plays("value", *ATTRIBUTES)),
            ahead,
        )
    )


def correction(text: str, words: Sequence[Word]) -> Correction | None:
    """Reads `14 nahi, 15 hai`, `15 hai, 14 nahi`, `15, not 14` and `not 14 but 15`."""
    denials = [at for at, word in enumerate(words) if word.text in DENIALS]
    others = [word for word in words if word.text not in DENIALS]
    if len(denials) != 1 or "?" in text:
        return None
    if any(word.plays("unsure", "when", "where", "much", "who", "was") for word in others):
        return None
    at = denials[0]
    wrong = _run(words[at + 1 :]) if words[at].text == "not" else _run(reversed(words[:at]))[::-1]
    if not wrong:
        return None
    right = _run(w for w in others if w.start > wrong[-1].start)
    right = right or _run(w for w in reversed(others) if w.start < wrong[0].start)[::-1]
    if not right or len(right) > _LONGEST_VALUE:
        return None
    figures = wrong[0].plays("value", "day")
    # `Infosys me nahi, Zomato me` is a correction, and `Infosys me nahi khush` is not.
    slots = [_slot(words, run) for run in (wrong, right)]
    if figures != right[0].plays("value", "day") or not (figures or (slots[0] & slots[1]) or "not" in text):
        return None
    rest = [w for w in others if w not in (*wrong, *right) and not _is_link(w)]
    return Correction(wrong, right, [w for w in rest if w.plays("content") or w.text in SELF])


def _slot(words: Sequence[Word], run: Sequence[Word]) -> set[str]:
    after = words.index(run[-1]) + 1
    return {"in"} & {role for word in words[after : after + 1] for role in word.roles}


def _bare(word: Word) -> str:
    return regex.sub(r"(?<=^\d\d?)(?:st|nd|rd|th)$", "", word.text)


def corrected(fix: Correction, text: str, name: Sequence[Word], old: str, read: Read) -> str | None:
    """The note's new value. None unless it holds the denied words, and all else that the sentence names."""
    words, right = read(old), fix.right
    # The subject may stand right before the denied word: `spare key drawer me nahi`.
    named = list(takewhile(lambda word: any(map(word.means, name)), fix.wrong[:-1]))
    wrong = [_bare(word) for word in fix.wrong[len(named) :]]
    about = [word for word in (*named, *fix.rest) if not word.plays("light")]
    things = [word for word in about if not word.members and word.text not in SELF]
    if not about or not all(any(map(word.means, (*name, *words))) for word in things):
        return None
    if any(word.plays("relative") and not any(map(word.means, about)) for word in name):
        return None
    starts = [at for at in range(len(words)) if list(map(_bare, words[at : at + len(wrong)])) == wrong]
    if len(starts) != 1:
        return None
    start, end = starts[0], starts[0] + len(wrong)
    # Either side may leave out the month.
    if right[-1].plays("day") and not words[end - 1].plays("day"):
        end += end < len(words) and words[end].plays("day")
    elif right[0].plays("day") and not words[start].plays("day"):
        start -= start > 0 and words[start - 1].plays("day")
    elif end - start > 1 and words[end - 1].plays("day") and not any(word.plays("day") for word in right):
        end -= 1
    new = text[right[0].start : right[-1].end].rstrip(",.।")
    return old[: words[start].start] + new + old[len(old[: words[end - 1].end].rstrip(",.।")) :]

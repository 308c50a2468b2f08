"""Reads a statement that a noted value has changed.

In `gate ka code badal gaya, ab 1397 hai` the subject is `gate ka code` and the new value is `1397`. If the
note holds `B2 code 2580`, only the value after `code` gives way.
"""

from typing import NamedTuple

from gb.talk.notes.facts import Read
from gb.talk.notes.words import ATTRIBUTES, content

_LONGEST_VALUE = 3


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
    while words and words[-1].plays("is", "change", "changing", "filler"):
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

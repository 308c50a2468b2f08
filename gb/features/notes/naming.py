"""Chooses the name under which a note is saved."""

from itertools import count, pairwise

from gb.core.context import RequestContext
from gb.features.notes.finding import reading
from gb.features.notes.occasions import of_mine
from gb.features.notes.words import content
from gb.store.members import Members
from gb.store.notes import Notes

MAX_NAME = 64
_HEADLINE_WORDS = 5
_NEGATIONS = ("nahi", "nhi", "nahin", "not", "never", "नहीं")


def owned(ctx: RequestContext, name: str) -> str:
    """Put the asker's name for `mera`, so that `mera birthday` is another note for each member."""
    if (born := name.removesuffix(" was born")) != name:
        name = "mera birthday" if born.lower() == "i" else f"{born} ka birthday"
    first = next(iter(reading(ctx)(name)), None)
    if first and first.plays("my"):
        owner = (ctx.member.name.split() or ["?"])[0]
        if sum(member.name.split()[:1] == [owner] for member in Members(ctx.chat).all()) > 1:
            owner = Members(ctx.chat).labels()[ctx.member.key]
        # `mera anniversary` must still replace `meri anniversary`.
        forms = [f"{owner}{link}{name[first.end :]}" for link in (of_mine(first), " ka", " ki", " ke", "'s")]
        name = next((form for form in forms if Notes(ctx.chat).get(form)), forms[0])
    return " ".join(name.split())[:MAX_NAME]


def headline(ctx: RequestContext, text: str) -> str:
    """A few telling words of a text, without what may be a secret."""
    every = reading(ctx)(text[:1000])
    words = [word for word in content(every) if not word.plays("value")]
    words = [word for word in words if not word.plays("day", "light")] or words
    # In `Ravi Infosys me kaam karta hai`, the place is the value, and may change.
    places = [a for a, b in pairwise(every) if b.text in ("me", "mein", "pe")]
    places += [b for a, b in pairwise(every) if a.text in ("at", "in")]
    if len(others := words[:1] + [word for word in words[1:] if word not in places]) > 1:
        words = others
    # Without its `nahi`, a title would say the opposite.
    words = sorted(
        {*words, *(word for word in every if word.text in _NEGATIONS)}, key=lambda word: word.start
    )
    plain = [text[word.start : word.end].strip(".,!?:") for word in words]
    return " ".join(plain[:_HEADLINE_WORDS]) or ("link" if "://" in text else "note")


def unused(ctx: RequestContext, name: str, value: str) -> str:
    """Number a name that GB chose, if need be, so that it overwrites no other note."""
    stem = owned(ctx, name)[: MAX_NAME - 5].strip()
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if not (old := Notes(ctx.chat).get(name)) or old.value == value)

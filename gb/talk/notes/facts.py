"""Finds the name and the value in a request to remember something.

In `note kr le Ravi ka bday 5 May h`, the fact is what stands beside `note kr le`. Its name ends with `bday`,
a word for something that can be told of Ravi, and its value is the rest: `5 May`.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

import regex

from gb.talk.notes.words import ATTRIBUTES, SELF, Word, content

Read: TypeAlias = Callable[[str], list[Word]]

_HELPER = r"""(?:ra?kh(?:na|o|iyo|io|iye|le|lo|ne\ ka)?|ka?r(?:o|le|lo|de|do|ke|na|lena)?
    |l[eo]|lena|lijiye|d[eo]|daal|bana|रख(?:ना|ो)?|करो?|ल[ेो])"""
_REQUEST = regex.compile(
    rf"""(?<![^\s,])(?:
        (?:ya+d|dhya+n|likh(?:\ ke)?|feed|record|rat|(?:notes?|dima+g)\ me(?:in)?(?:\ add|\ likh)?|याद|लिख)
            (?:\ ?{_HELPER})+
        |(?:(?:make|take|add)\ a\ note|add\ to\ notes|save|note|store|update|rem[ea]m?ber|memori[sz]e
            |jot|likhle|write(?=(?:\ this|\ it)?\ down)|keep\ in\ mind|don'?t\ forget|नोट|सेव)
            (?:\ (?:this|it|down|for\ later|{_HELPER}))*
        |bh(?:oo|u)lna\ (?:mat|nahi)|mat\ bh(?:oo|u)lna
    )(?:\ (?:ki|that|कि))?(?![^\s,:.!?])""",
    regex.VERBOSE | regex.IGNORECASE,
)
_MARKED = regex.compile(
    r"""["“](?P<name>[^"”\n]{1,64})["”]\s*[:=]?\s*(?P<value>.+)
    |(?P<name>[^:=\n]{1,64}?)\s*(?:=|:-?(?!//)(?<!\d:(?=\d))|\s[-–]>?\s|\n)\s*(?P<value>.+)""",
    regex.VERBOSE | regex.DOTALL,
)
_TITLE = regex.compile(r"as (.+)|(.+?) (?:ke )?naam se", regex.IGNORECASE)
# Joins a name to its value. In capitals, or before a short number, it belongs to the value: `h 12`, `AS 01`.
_LINK = regex.compile(r"(?:hai|hain|is|are|है|हैं|to)\s|(?:h|he|hei|hy|as)\s(?!\d{1,3}\b)")
_LEAD_IN = regex.compile(
    r"""^(?:(?:so?rr?y|oops|my\ bad|(?:just\ )?fyi|btw|actually|correction|waise|heads\ up|just\ so\ you\ know
        |countdown\ (?:laga|set|start)(?:\ (?:de|do|kar))*|(?:start|set)\ a\ countdown\ for)[\s,.!]+(?![-=:])
    |(?:we|i)(?:['’]?re|['’]?m|\ are|\ am)?\ (?:going|flying|heading|leaving)\ (?:to|for)\ )+""",
    regex.VERBOSE | regex.IGNORECASE,
)
_SIGN_OFF = regex.compile(
    r""",?\s+(?:noted|fyi|got\ it|note\ kiya|ya+d\ rahega(?:\ na)?|(?:start|set)\ a\ countdown
    |(?:iska\ )?countdown\ (?:laga|lga|bana|set|start|shuru|chalu)o?(?:\ (?:de|do|ka?ro?))*)[?.!]*$""",
    regex.VERBOSE | regex.IGNORECASE,
)
_BORN = regex.compile(
    r"""(?:(?P<who>\w+)\ was\ )?born\ on\ (?:the\ )?(?P<day>.+)
    |(?P<who>\w+)\ (?:(?:ka\ )?janam\ (?P<day>.+)\ ko|(?P<day>.+)\ ko\ paida)\ hu[ai](?:\ th[ai])?""",
    regex.VERBOSE | regex.IGNORECASE,
)
_NAME_WORDS = 7
_HEADLINE_WORDS = 5


def statement(text: str) -> str:
    """Without `fyi` and `noted?`, and with `I was born on` as a birthday."""
    text = _SIGN_OFF.sub("", _LEAD_IN.sub("", text))
    if not (born := _BORN.fullmatch(text)):
        return text
    who = born["who"] or "i"
    return f"{'mera' if who.lower() in (*SELF, 'mera') else f'{who} ka'} birthday {born['day']}"


def fact(text: str, subject: tuple[int, int], read: Read) -> str:
    """The text without the words that ask. `subject`, the model's guess, never cuts a value short."""
    if (plain := statement(text)) != text and not _REQUEST.search(plain):
        return _trimmed(plain, read)
    return statement(_beside_request(text, subject, read))


def _beside_request(text: str, subject: tuple[int, int], read: Read) -> str:
    requests = list(_REQUEST.finditer(text))
    if not requests:
        words = read(text)
        start = min([subject[0], *(word.start for word in words if word.plays("value", *ATTRIBUTES))])
        return text[max((word.start for word in words if word.start <= start), default=0) :]
    request = next((r for r in requests if not subject[0] < r.start() < r.end() < subject[1]), requests[0])
    before, after = text[: request.start()].rstrip(" ,\n"), text[request.end() :]
    after = regex.sub(r"^[,:?.!]*\s*(?:[-–]\s+)?", "", after)
    sides = [content(read(side)) for side in (before, after)]
    valued = [any(word.plays("value") for word in side) for side in sides]
    if all(valued) or (valued[1] and sides[0] and sides[0][-1].plays(*ATTRIBUTES)):
        return _trimmed(f"{before} {after}", read)
    likelier_after = request.end() < sum(subject) / 2 if all(sides) else not sides[0]
    if valued[1] or (likelier_after and not valued[0]):
        return _trimmed(after, read)
    return _trimmed(regex.sub(r"(?i),?\s+(?:ye|yeh|isko|ise|pls|please)$", "", before), read)


def _trimmed(text: str, read: Read) -> str:
    opening = (w for w in read(text) if w.text and (not w.plays("filler") or text[w.start : w.end].isupper()))
    return text[next((word.start for word in opening), len(text)) :].strip()


def title(text: str) -> str | None:
    """The name in `as goa plan` or `goa plan ke naam se`."""
    match = _TITLE.fullmatch(text)
    return (match[1] or match[2]) if match else None


def split(text: str, read: Read) -> tuple[str, str] | None:
    """(name, value), or None if the two cannot be told apart."""
    if (marked := _MARKED.fullmatch(text)) and not _holds_value(read(marked["name"]), text):
        return marked["name"].strip(), marked["value"]
    words = read(text)
    ending = regex.search(
        r"(?i)(?: ko)? (?:hai|(?-i:h)|hain|है|हैं)(?: (?:bhai|yaar|yr|bro|ok|pls))?[.।]?$", text
    )
    end = ending.start() if ending else len(text)
    words = [word for word in words if word.end <= end]
    for cut in _cuts(words, text):
        name, value = words[:cut], words[cut:]
        if len(value) > 1 and _LINK.match(text, value[0].start):
            value = value[1:]
        while len(name) > 1 and name[-1].text in ("on", "at", "from"):
            name = name[:-1]
        # `Ravi is vegetarian` must not overwrite `Ravi is allergic to nuts`.
        if (
            value
            and any(not word.members and not word.plays("day") for word in content(name))
            and not any(w.plays("case") for w in name)
        ):
            return text[: name[-1].end].rstrip(","), text[value[0].start : end]
    if len(words) > 2 and words[0].plays("value") and words[-1].plays(*ATTRIBUTES):
        start = next(word.start for word in words if not word.plays("value"))
        return text[start:end], text[:start].strip()
    return None


def _holds_value(name: Sequence[Word], text: str) -> bool:
    """Whether a sign is part of the value, as in `wifi password ab=12`."""
    if text[0] in '"“':
        return False
    told = [at for at, word in enumerate(name) if word.plays(*ATTRIBUTES)]
    unspaced = bool(name) and regex.match(r"[:=]\S", text[name[-1].end :])
    return bool(told and told[-1] < len(name) - 1 and (unspaced or name[-1].plays("value")))


def _cuts(words: Sequence[Word], text: str) -> Iterator[int]:
    """Where the value may start, in order of trust."""
    reach = range(1, min(len(words), _NAME_WORDS + 1))
    owners = {at - 1 for at in reach if words[at].plays("of")}
    first = next(
        (at for at, w in enumerate(words) if w.plays("value", "day") and at not in owners), len(words)
    )
    near = [at for at in reach if at <= first]
    yield from (at for at in near if text[words[at].start : words[at].end] in ("is", "are"))
    for at in near:
        compound = words[at].plays(*ATTRIBUTES) and at + 1 < len(words)
        if (
            words[at - 1].plays(*ATTRIBUTES)
            and not compound
            and not words[at].plays("of")
            and at not in owners
        ):
            yield at
    if first in reach:
        yield first
    if words and not words[-1].plays("light", *ATTRIBUTES):
        yield from (at + 3 for at in sorted(owners) if at + 4 == len(words))
    if len(words) == 2 and not words[1].plays(*ATTRIBUTES):
        yield 1


def headline(text: str, read: Read) -> str:
    """A name for a text that has none of its own. It leaves out what may be a secret."""
    every = read(text)
    words = [word for word in content(every) if not word.plays("value")]
    words = [word for word in words if not word.plays("day", "light")] or words
    # In `Ravi Infosys me kaam karta hai`, the place is the value, and may change.
    places = [a for a, b in pairwise(every) if b.text in ("me", "mein", "pe")]
    places += [b for a, b in pairwise(every) if a.text in ("at", "in")]
    if len(others := words[:1] + [word for word in words[1:] if word not in places]) > 1:
        words = others
    plain = [text[w.start : w.end].strip(".,!?:") for w in words]
    return " ".join(plain[:_HEADLINE_WORDS]) or ("link" if "://" in text else "note")

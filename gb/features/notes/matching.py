"""Scores a note as the answer to a question: the share of the question's weight that the note holds.

Take `scooter gate ke peeche khada hai`. In `where did i leave my scooter` only `scooter` weighs much, and the
note holds it. In `scooter kaha se kharida` it lacks half the weight. `Ravi ka scooter` has another owner.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import log10
from typing import NamedTuple

from gb.features.notes.words import ATTRIBUTES, Word, content

#: What each question word asks for.
_WANTS = {
    "when": ("date",),
    "where": ("place", "link"),
    "much": ("amount", "number", "date"),
    "who": ("name",),
}
#: From here, the question names what the note tells, and not just what it is about.
PLAIN = 1.0
_VERB_ENDINGS = ("ta", "ti", "te", "na", "ni", "ne")
_PRONOUNS = ("uska", "uski", "uske", "unka", "unki", "his", "her", "उसका", "उसकी")
_ENOUGH = 0.62
#: The weight of a word seen once in a million. A note that lacks a rarer one is about something else.
_RARE = 6.0


class Entry(NamedTuple):
    """A note, read as words."""

    name: list[Word]
    value: list[Word]
    author: int | None


def fit(question: Sequence[Word], note: Entry, counts: Mapping[str, int]) -> float:
    """Score a note as the answer to a question; zero if it is none. `counts` is uses per billion words."""
    return max(_fit(question, fact, counts) for fact in _facts(note))


def resolved(question: list[Word]) -> list[Word]:
    """Replace a pronoun by its member: `Ravi ko paise bhejne hai, uska upi de` becomes `Ravi upi de`."""
    at = next((at for at, word in enumerate(question) if word.text in _PRONOUNS), 0)
    people = [(a, b) for a, b in pairwise(question[: at + 1]) if a.members and not a.plays("my")]
    # In `Ravi ki behen aayi, uska number de`, it is hers.
    if len(people) != 1 or any(word.plays("relative") for word in question[:at]):
        return question
    if people[0][1].plays("of") and not question[question.index(people[0][1]) + 1].plays("home"):
        return question
    opening = [word for word in question[:at] if word.plays(*_WANTS)]
    return [*opening, people[0][0], *question[at + 1 :]]


def _facts(note: Entry) -> Iterator[Entry]:
    """The whole note, then each fact in it: `locker: 47, code 2580` tells a number and a code."""
    yield note
    value = note.value
    cuts = [at for at in range(1, len(value) - 1) if value[at].plays(*ATTRIBUTES)]
    cuts = [at for at in cuts if any(word.plays("value") for word in value[at + 1 : at + 3])]
    if cuts:
        yield note._replace(value=[word for word in value[: cuts[0]] if not word.plays("is")])
    subject = [word for word in note.name if not word.plays(*ATTRIBUTES)]
    for start, end in pairwise([*cuts, len(value)]):
        yield Entry([*subject, value[start]], value[start + 1 : end], note.author)


def nearness(question: Sequence[Word], note: Entry) -> int:
    """How many telling words a note shares with a question about the present. It is only a hint."""
    if any(word.plays("why", "was", "past") for word in question) or _about_another(question, note):
        return 0
    asked, name = content(_without_asides(question)), content(note.name)
    people, owners = ({key for word in words for key in word.members} for words in (asked, name))
    if people and owners and not people & owners:
        return 0
    shared = [w for w in asked if w.among(name) and not w.members and not w.plays("light", "generic", "day")]
    # `netflix ka password` is not near every other password.
    return len(shared) + bool(people & owners) if _topic(shared) or (shared and people) else 0


def is_harmless_guess(question: Sequence[Word], note: Entry) -> bool:
    """Whether a near note may be shown unasked: it is no secret, and tells the kind of thing wanted."""
    question, told = _without_asides(question), _tells(content(note.name))
    kinds, asked, wanted = told or _kinds(note.value), content(question), _wanted(question)
    lacking = [word for word in asked if not word.among([*note.name, *note.value])]
    others = [
        w for w in lacking if w.plays("relative", *ATTRIBUTES) or (w.members and note.author not in w.members)
    ]
    return "secret" not in kinds and not (wanted and not wanted & kinds) and not others and len(lacking) <= 3


def _fit(question: Sequence[Word], note: Entry, counts: Mapping[str, int]) -> float:
    question = _without_asides(question)
    if any(word.plays("why") for word in question) or _about_another(question, note):
        return 0
    if score := _score(content(question), question, note, counts):
        # A topic alone is no request beside a verb: `wifi chal raha hai kya`.
        return score if score >= PLAIN or _is_bare(question) else 0
    # A lead-in or a reason may stand beside the words that ask, but then they must give the whole name.
    name = [word for word in content(note.name) if not word.plays("home", "light") and not word.members]
    phrases = (p for p in _asked_phrases(question) if sum(w.among(p) for w in name) >= min(2, len(name)))
    scores = (_score(phrase, question, note, counts) for phrase in phrases if _tells(name))
    return max((score for score in scores if score >= PLAIN), default=0)


def _weight(word: Word, counts: Mapping[str, int], verbs: Sequence[Word] = ()) -> float:
    if word.plays("light", "title"):
        return 0.5
    if word in verbs:
        return 2
    rarity = 9 - log10(counts.get(word.text, 1))
    return min(rarity, 5) if word.plays("everyday") else min(rarity, 7)


def _topic(words: Sequence[Word]) -> list[Word]:
    return [word for word in words if not word.members and not word.plays("home", "light", *ATTRIBUTES)]


def _tells(words: Sequence[Word]) -> set[str]:
    return {role for word in words for role in word.roles if role in ATTRIBUTES}


def _is_bare(words: Sequence[Word]) -> bool:
    """Whether the words only name something, with no light verb or unlisted stop word among them."""
    return all((word.roles and not word.plays("light")) or not word.text.isalpha() for word in words)


def asks(words: Sequence[Word]) -> bool:
    """Whether the words ask for something, unlike the remark `rent bahut zyada hai`."""
    return _is_bare(words) or any(word.plays("ask", *_WANTS) for word in _without_asides(words))


def _without_asides(words: Sequence[Word]) -> list[Word]:
    """Mark the `pata` of `pata hai` as a word that asks. Elsewhere it means an address."""
    return [
        word._replace(roles=frozenset({"ask"}))
        if word.text in ("pata", "पता")
        and not (at and words[at - 1].plays("of", "my"))
        and any(after.plays("is") or after.text == "nahi" for after in words[at + 1 : at + 2])
        else word
        for at, word in enumerate(words)
    ]


def _about_another(question: Sequence[Word], note: Entry) -> bool:
    return any(
        word.plays("other") and after.text not in ("paas", "ko") and not word.among(note.name)
        for word, after in pairwise(question)
    )


def _wanted(question: Sequence[Word]) -> set[str]:
    """The kinds of value that a question's words ask for."""
    return {kind for word in question for role in word.roles for kind in _WANTS.get(role, ())}


def _asked_phrases(words: Sequence[Word]) -> Iterator[list[Word]]:
    """Runs of nouns and their links, that stand beside a word that asks."""
    runs: list[list[int]] = []
    for at, word in enumerate(words):
        if runs and runs[-1][-1] == at - 1 and word.plays("content", "of", "in"):
            runs[-1].append(at)
        elif word.plays("content"):
            runs.append([at])
    # An owner that stands apart may be the note's: `password kya hai office ka`.
    if any(words[run[-1]].plays("of") or (run[0] and words[run[0] - 1].plays("of")) for run in runs):
        return
    for run in runs:
        beside = [*words[max(0, run[0] - 3) : run[0]], *words[run[-1] + 1 : run[-1] + 2]]
        if not words[run[-1]].plays("in") and any(word.plays("ask", *_WANTS) for word in beside):
            yield content(words[run[0] : run[-1] + 1])


def _score(asked: Sequence[Word], question: Sequence[Word], note: Entry, counts: Mapping[str, int]) -> float:
    """Score one fact of a note against `asked`, the part of the question that says what is wanted."""
    name, value = content(note.name), content(note.value)
    # A value may name further things: `12952 pnr 4455667788`.
    name += [word for word, after in pairwise(value) if word.plays(*ATTRIBUTES) and after.plays("value")]
    held = [word for word in asked if word.among(name + value)]
    if all(word.members or word.plays("light") for word in held):
        return 0
    if held == asked and all(word.among(asked) for word in value):
        return PLAIN
    named = [word for word in name if word.among(asked)]
    unnamed = [word for word in name if word not in named]
    told, looks = _tells(name), _kinds(note.value)
    kinds = told | (looks & {"date"}) if told else looks
    wanted = _wanted(question)
    own = not any(word.members for word in name)
    lacking = [
        word
        for word in asked
        if word not in held
        and not (own and note.author in word.members)
        and not (word.plays("home") and not (unnamed and told))
        and not (word.plays("title") and any(a in held and b == word for a, b in pairwise(question)))
        and not (word.plays(*looks) and not told)
        and not (word.plays("generic") and "number" in told and (_tells(held) or "amount" in wanted))
    ]
    if (wanted and not wanted & kinds) or _conflicts(question, lacking, unnamed, held):
        return 0
    # `Ravi ka number` is not his car's.
    if told and any(word.members for word in asked) and _topic(unnamed) and not _topic(held):
        return 0
    verbs = [a for a, b in pairwise(question) if b.plays("is") and a.text.endswith(_VERB_ENDINGS)]
    missed = [_weight(word, counts, verbs) for word in lacking]
    found = sum(_weight(word, counts) for word in held)
    share = found / (found + sum(missed))
    # A secret, or a question about the past, leaves no room for a word that matters.
    past = any(word.plays("was", "past") for word in question)
    strict = past or "secret" in told
    if past and not wanted and any(a in held and b.plays("in") for a, b in pairwise(question)):
        return 0
    if share < _ENOUGH or max(missed, default=0) > (1 if strict else _RARE):
        return 0
    telling = [word for word in name if word.plays(*ATTRIBUTES)] or name[-1:]
    plain = any(word in named for word in telling) or len(named) > 1 or (bool(wanted) and not strict)
    plain |= not told and (bool(wanted) or len(held) > 1)
    # Notes that fit only in part tie, so that the asker chooses.
    return PLAIN * plain + share / 2 + (0.1 if unnamed else 0.2) + len(named) / 100


def _conflicts(question: Sequence[Word], lacking: list[Word], unnamed: list[Word], held: list[Word]) -> bool:
    """Whether the question is about another person, attribute or owner: `office ka wifi`, `office wifi`."""
    return (
        any(word.members or word.plays("relative", *ATTRIBUTES) for word in lacking)
        or any(word.plays("relative") and not word.plays("title") for word in unnamed)
        or any(
            word in lacking and not word.plays("light") and (after.plays("of") or after in held)
            for word, after in pairwise(question)
        )
    )


def _kinds(value: Sequence[Word]) -> set[str]:
    """What a value could be, by its looks."""
    if any("://" in word.text or word.text.startswith("www.") for word in value):
        return {"link", "place"}
    kinds = {"secret"} if len(value) == 1 else {"place"}
    if not any(word.plays("value") for word in value):
        kinds |= {"name", "place"}
    elif any(word.text.lstrip("₹+")[:1].isdigit() for word in value):
        kinds |= {"number", "amount"}
    if any(
        w.plays("day", "when") or w.text.endswith(("am", "pm", "th")) or w.text == "tareekh" for w in value
    ):
        kinds.add("date")
    return kinds

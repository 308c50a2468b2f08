"""Decides how well a note answers a question.

Take the note `Ravi ka bday`. `ravi_k ka janamdin kab h` fits, as each word that matters is in the note.
`Ravi ki mummy ka bday` does not: nothing explains `mummy`. Nor does `Ravi kaha h`, which only shares a name.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gb.talk.notes.words import ATTRIBUTES, Word, content

#: What each question word asks for.
_WANTS = {
    "when": ("date",),
    "where": ("place", "link"),
    "much": ("amount", "number", "date"),
    "who": ("name",),
}
#: From here, the question names what the note tells, and not just what it is about.
PLAIN = 1.0
_SHORTEST_CODE = 4


class Entry(NamedTuple):
    """A note, read as words."""

    name: list[Word]
    value: list[Word]
    author: int | None


def fit(question: Sequence[Word], note: Entry) -> float:
    """Zero if the note is no answer. Higher is closer."""
    question = _without_asides(question)
    if any(word.plays("why") for word in question) or _about_another(question, note):
        return 0
    if score := _fit(content(question), question, note) or _fit(_heads(question), question, note):
        # A topic alone is no request beside a verb: `wifi chal raha hai kya`.
        return score if score >= PLAIN or _is_bare(question) else 0
    # A lead-in or a reason may stand beside the words that ask, but then the name must be plain.
    topic = [word for word in content(note.name) if not word.plays(*ATTRIBUTES)]
    if topic and not any(_among(word, question) for word in topic):
        return 0
    scores = (_fit(phrase, question, note) for phrase in _asked_phrases(question))
    return max((score for score in scores if score >= PLAIN), default=0)


def _heads(words: Sequence[Word]) -> list[Word]:
    """The words that matter, without those that only round off another: `pnr number`, `plumber bhaiya`."""
    spare = [
        word
        for before, word in pairwise(words)
        if (word.plays("generic") and before.plays("number"))
        or (word.plays("title") and before.plays("content") and not before.plays("my"))
    ]
    return [word for word in content(words) if word not in spare]


def _is_bare(words: Sequence[Word]) -> bool:
    return all(word.roles or not word.text.isalpha() for word in words)


def asks(words: Sequence[Word]) -> bool:
    """False for a remark, such as `rent bahut zyada hai`."""
    return _is_bare(words) or any(word.plays("ask", *_WANTS) for word in _without_asides(words))


def _without_asides(words: Sequence[Word]) -> list[Word]:
    """`pata` is an address, but not in `pata hai`."""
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
        word.plays("other") and after.text not in ("paas", "ko") and not _among(word, note.name)
        for word, after in pairwise(question)
    )


def _among(word: Word, words: Sequence[Word]) -> bool:
    return any(map(word.means, words))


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


def _fit(asked: Sequence[Word], question: Sequence[Word], note: Entry) -> float:
    name, value = content(note.name), content(note.value)
    if not asked:
        return 0
    given = [word for word in asked if not word.plays(*ATTRIBUTES)]
    if (
        given
        and all(_among(word, value) for word in given)
        and (
            (all(_among(word, asked) for word in value) and given == asked)
            or any(word.plays("value") and len(word.text) >= _SHORTEST_CODE for word in given)
        )
    ):
        return PLAIN
    # A value may name further things: `12952 pnr 4455667788`.
    name += [word for word, after in pairwise(value) if word.plays(*ATTRIBUTES) and after.plays("value")]
    named = [word for word in name if _among(word, asked)]
    unnamed = [word for word in name if word not in named]
    told = {role for word in name for role in word.roles if role in ATTRIBUTES}
    if all(word.members for word in named):
        return 0
    kinds = told or _kinds(note.value)
    for word in asked:
        if word.members:
            explained = word.members & {note.author} and not any(own.members for own in name)
        else:
            explained = (word.plays("home") and not unnamed) or (not told and word.plays(*kinds))
        if not (explained or _among(word, name) or _among(word, value)):
            return 0
    # `Ravi ka number` is neither his mother's nor his car's.
    if any(word.members for word in asked) and any(
        not word.members and not word.plays("home", *ATTRIBUTES) and told for word in unnamed
    ):
        return 0
    if any(word.plays("relative") for word in unnamed):
        return 0
    wanted = [_WANTS[role] for word in question for role in word.roles if role in _WANTS]
    if wanted and not any(
        kind in kinds or kind in _kinds(note.value) & {"date"} for w in wanted for kind in w
    ):
        return 0
    is_sentence = all(_among(word, value) for word in name)
    telling = [word for word in name if word.plays(*ATTRIBUTES)] or name[-1:]
    plain = any(word in named for word in telling) or len(named) > 1 or (is_sentence and bool(wanted))
    # Notes that fit only in part tie, so that the asker chooses.
    return PLAIN * plain + (0.1 if unnamed else 0.2) + len(named) / 100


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

"""Finds the notes that some words mean."""

from collections.abc import Iterator, Sequence
from functools import cache

from gb.core.context import ChatContext
from gb.features.notes import matching
from gb.features.notes.words import SELF, Read, Word, content, reader
from gb.store.notes import Note, Notes, fold
from gb.values.people import Roster

MOST_OFFERED = 8
_MOST_GUESSED = 2
_MOST_WORDS = 40


def words_of(ctx: ChatContext, text: str) -> list[Word]:
    """Cut a text into words without looking up members' names, which is slow."""
    return reader(ctx.services.engine.terms).words(text)


def reading(ctx: ChatContext) -> Read:
    """Return a reader of texts that knows this chat's names, and for which `mera` is the asker."""
    words, roster = reader(ctx.services.engine.terms).words, Roster(ctx.chat, ctx.services.engine)

    @cache
    def members(text: str) -> frozenset[int]:
        word = next(iter(words(text)), None)
        if word and word.plays("my") and ctx.member:
            return frozenset({ctx.member.key})
        if not word or word.roles - {"content", "relative", "value", "everyday"}:
            return frozenset()
        names = roster.names_in(text) or (roster.names_in(text[:-1]) if text.endswith("s") else [])
        return frozenset(member.key for name in names for member in name.members)

    return lambda text: words(text, members)


def entries(ctx: ChatContext, question: Sequence[Word], read: Read) -> Iterator[tuple[Note, matching.Entry]]:
    """The notes that share a word with the question, each read as words."""
    asked = content(question)
    for note in Notes(ctx.chat).all():
        value = " ".join(note.value.split()[:_MOST_WORDS])
        # Looking up members is slow, so it is done only for notes that share another word.
        own = content(words_of(ctx, f"{note.name} {value}"))
        if any(a.key in b.keys or a.means(b) for a in asked for b in own):
            name, held = (_as_said_by(note.author, read(part)) for part in (note.name, value))
            yield note, matching.Entry(name, held, note.author)


def _as_said_by(author: int | None, words: Sequence[Word]) -> list[Word]:
    return [word._replace(members=frozenset({author or 0})) if word.plays("my") else word for word in words]


def people_in(words: Sequence[Word], speaker: int | None) -> set[int | None]:
    named: set[int | None] = {key for word in words if not word.plays("my") for key in word.members}
    return named | ({speaker} if any(word.plays("my") or word.text in SELF for word in words) else set())


def find(ctx: ChatContext, text: str, *, plainly: bool = False) -> list[Note]:
    """The notes that best answer a question. `plainly` leaves out those that only share its topic."""
    if exact := Notes(ctx.chat).get(fold(text.rstrip(" ?"))):
        return [exact]
    if len(text.split()) > _MOST_WORDS:
        return []
    read, counts = reading(ctx), ctx.services.engine.vocabulary.counts
    question = matching.resolved(read(text))
    if plainly and "?" not in text and not matching.asks(question):
        return []
    scores = {note: matching.fit(question, entry, counts) for note, entry in entries(ctx, question, read)}
    best = max(scores.values(), default=0)
    if not best or (plainly and best < matching.PLAIN):
        return []
    return [note for note, score in scores.items() if score == best][:MOST_OFFERED]


def near(ctx: ChatContext, text: str) -> tuple[list[Note], bool]:
    """The notes that may be meant, and whether there is just one, which is safe to show."""
    read = reading(ctx)
    question = read(text) if len(text.split()) <= _MOST_WORDS else []
    candidates = dict(entries(ctx, question, read))
    scores = {note: matching.nearness(question, entry) for note, entry in candidates.items()}
    best = max(scores.values(), default=0)
    found = [note for note, score in scores.items() if score == best]
    if not best or len(found) > _MOST_GUESSED:
        return [], False
    return found, len(found) == 1 and matching.is_harmless_guess(question, candidates[found[0]])

"""Reads each public message for its mood and names, in the background, a slice at a time."""

import logging
from collections.abc import Sequence

from gb.features.memory.tagging_queries import Readings, Unread
from gb.language import secrets
from gb.language.engine import Engine
from gb.language.entities import find_entities
from gb.language.mood import mood_of
from gb.language.stopwords import is_stop_word
from gb.language.tokens import Kind, Token, tokenise, unspoilt
from gb.store.codec import load_marks
from gb.store.database import Database
from gb.store.inbox import Inbox
from gb.store.members import Members
from gb.store.quotes import Quotes
from gb.store.topics import LONGEST_TERM

logger = logging.getLogger(__name__)

#: A slice ends at either of these, since every chat waits for it.
_MESSAGES, _LETTERS = 15, 1000
#: Only so much of a message is read.
_LONGEST = 2000
#: With more new messages than this between two slices, the bot has better things to do.
_FLOOD = 200
_WORDS = (Kind.LATIN, Kind.DEVANAGARI, Kind.NUMERIC, Kind.HASHTAG)


def read_slice(db: Database, engine: Engine) -> bool:
    """Tag a few messages, unless the bot is busy. Return True if the next slice should come soon."""
    arrivals = Readings(db).arrivals()
    if arrivals > _FLOOD or Inbox(db).chats():
        return False
    # Slices in quick succession would each see few arrivals, and so miss a flood.
    return _read(db, engine, _MESSAGES, _LETTERS) and not arrivals


def read_all(db: Database, engine: Engine) -> None:
    """Tag every waiting message at once, for a database that no bot is serving."""
    more = True
    while more:
        with db.transaction():
            more = _read(db, engine, 100 * _MESSAGES, 100 * _LETTERS)


def _read(db: Database, engine: Engine, most: int, letters: int) -> bool:
    """Tag up to `most` messages or `letters` characters. Return True if more may be waiting."""
    readings = Readings(db)
    if not (messages := readings.unread(most)):
        return False
    for message in messages:
        if message.public:
            try:
                found = _reading(db, engine, message)
            except (ArithmeticError, LookupError, ValueError):
                # One odd text must not stop the clock, and with it every reminder.
                logger.exception("A message could not be read for mood and names")
                found = None, {}
            readings.add(message, *found)
            letters -= len(message.text)
        if letters <= 0:
            break
    readings.done(message.key)
    return letters <= 0 or len(messages) == most


def _reading(db: Database, engine: Engine, message: Unread) -> tuple[float | None, dict[str, str]]:
    text, marks = message.text[:_LONGEST], load_marks(message.marks)
    tokens = [] if message.forwarded else tokenise(text, marks)
    if marks:
        tokens = unspoilt(tokens, marks)
    if not tokens:
        return None, {}
    return mood_of(text, tokens, engine.terms).score, _names(db, engine, message, tokens)


def _names(db: Database, engine: Engine, message: Unread, tokens: Sequence[Token]) -> dict[str, str]:
    """Return the names in a message as typed, by search term, leaving out secrets and members."""
    text = message.text[:_LONGEST]
    names: dict[str, tuple[int, int]] = {}
    for start, end, _ in find_entities(text, tokens):
        words = [token for token in tokens if start <= token.start < end]
        if all(word.kind in _WORDS for word in words) and not all(
            is_stop_word(word.word) or word.word.isdecimal() for word in words
        ):
            names.setdefault(" ".join(engine.terms.of(words)), (start, end))
    if not names:
        return {}
    quotes, members = Quotes.of(db, message.chat), Members.of(db, message.chat).index()
    original = quotes.original(message.key)
    assert original
    hidden = secrets.find(message.text, quotes.before(original))
    hidden += [(mark.start, mark.end) for mark in original.marks if mark.kind == "spoiler"]
    return {
        term: " ".join(text[start:end].split()).lstrip("#").removesuffix("'s").removesuffix("’s")
        for term, (start, end) in names.items()
        if 0 < len(term.encode()) <= LONGEST_TERM
        and not any(first < end and start < last for first, last in hidden)
        and not members.find(text[start:end], engine)
    }

"""Keeps erased words out of the replies and jobs that other members are still waiting for."""

import json
import re
from collections.abc import Sequence

from gb.messages import Mention, Reply
from gb.store.codec import load_reply
from gb.store.database import Database
from gb.store.jobs import Jobs

#: A quote can be cut or masked, so this many words in a row are taken for one.
_RUN = 3
#: A run without spaces or punctuation: `kal` and `चलो` in `kal, चलो!`. \w would split at vowel signs.
_WORD = re.compile(r"[^\s!-/:-@\[-`{-~“”‘’…•]+")


def _runs(words: Sequence[str], length: int) -> set[tuple[str, ...]]:
    return {tuple(words[i : i + length]) for i in range(len(words) - length + 1)}


def _quoting(db: Database, chat: int) -> list[tuple[int, bool, Reply]]:
    sql = """SELECT key, picture NOTNULL OR json_extract(reply, '$.album[0]') NOTNULL
            OR json_extract(reply, '$.file') NOTNULL, reply FROM outbox
        WHERE chat_id IN (SELECT id FROM addresses WHERE chat = ?)"""
    rows = db.execute(sql, (chat,))
    replies = [(key, pictured, load_reply(stored, None)) for key, pictured, stored in rows]
    return [row for row in replies if row[2].repeats_members]


def withdraw(db: Database, chat: int, texts: Sequence[str]) -> None:
    """Drop the waiting replies that repeat any of these texts, and the pictures, which cannot be read."""
    if not any(texts) or not (replies := _quoting(db, chat)):
        return
    erased: set[tuple[str, ...]] = set()
    for text in texts:
        if words := _WORD.findall(text.casefold()):
            erased |= _runs(words, min(_RUN, len(words)))
    for key, pictured, reply in replies:
        # A reminder holds the words of the message that it answers, and a likeness must not lose it.
        if reply.reply_to and any(isinstance(part, Mention) for part in reply.parts):
            continue
        words = _WORD.findall(reply.text.casefold())
        if pictured or any(erased & _runs(words, length) for length in range(1, _RUN + 1)):
            db.execute("DELETE FROM outbox WHERE key = ?", (key,))


def withdraw_messages(db: Database, chat: int, keys: Sequence[int]) -> None:
    sql = "SELECT text FROM messages WHERE key IN (SELECT value FROM json_each(?))"
    withdraw(db, chat, db.column(sql, json.dumps(keys)))


def restart_jobs(db: Database, chat: int) -> None:
    """Queue a chat's jobs under new keys, so that one that has read erased words is run again."""
    jobs = Jobs(db)
    for job in jobs.waiting():
        # Training is long, and triggers discard a voice that learned from erased text.
        if job.chat == chat and job.name != "train voice":
            jobs.remove(job)
            jobs.add(job)

"""The full-text index of one chat's public messages.

It holds hashes, not words, since FTS5 keeps deleted terms until it next merges its pages. Each is marked
with its chat, so that no chat's words affect another's results or speed.
"""

import json
import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from zlib import crc32

from gb.language.terms import Terms
from gb.language.tokens import tokenise, unspoilt
from gb.language.translit import Transliterator
from gb.store.chats import ChatTable
from gb.store.codec import load_marks
from gb.store.database import Database

_SWEPT_PAGES = 100
# The seconds between sweeps that nobody asked for. A larger index waits longer.
_LEAST_REST, _MOST_REST, _PAGES_A_SECOND = 60, 3600, 4
# These bound the work of `resembling`, however common the words are.
_COUNTED_TERMS = 24
_COUNTED_USES = 5000
_SOUGHT_TERMS = 5
_SCANNED = 1000
_KEPT = 40


def term_hash(term: str) -> str:
    return f"{crc32(term.encode()):x}"


def chat_terms(chat: int, terms: Iterable[str]) -> str:
    """The terms as the index holds them: each hashed, and marked with the chat."""
    return f" {chat}x".join(["", *map(term_hash, terms)])


def terms_of_stored_message(chat: int, text: str, stored_marks: str | None) -> str:
    """Work out a message's row of the index afresh. Migrations call it as `search_terms`."""
    marks = load_marks(stored_marks)
    return chat_terms(chat, _terms().of(unspoilt(tokenise(text, marks), marks)))


@cache
def _terms() -> Terms:
    return Terms(Transliterator())


def index(db: Database, message: int, terms: Sequence[str]) -> None:
    # FTS5 writes out a segment whenever another statement comes between two of its inserts.
    db.postpone(_write, message, terms)


def _write(db: Database, messages: dict[int, Sequence[str]]) -> None:
    sql = "SELECT m.key, chat FROM json_each(?) AS j CROSS JOIN messages AS m ON m.key = j.value WHERE public"
    public = db.execute(sql, (json.dumps(sorted(messages)),)).fetchall()
    rows = [(key, chat_terms(chat, messages[key])) for key, chat in public if messages[key]]
    db.executemany("INSERT INTO search (rowid, terms) VALUES (?, ?)", rows)


def start_sweep(db: Database) -> None:
    """Begin to merge the whole index, which drops even the hashes of erased words."""
    db.set_fact("sweep", -1)


def schedule_sweep(db: Database) -> None:
    """Ask for a sweep later, so that frequent changes such as edits and expiry share one."""
    db.execute("INSERT OR IGNORE INTO facts VALUES ('sweep owed', 1)")


def start_owed_sweep(db: Database, now: float) -> None:
    if not db.fact("sweep owed"):
        return
    # Bounded both ways, in case the clock was set back.
    if 0 < (db.fact("next sweep") or 0) - now <= _MOST_REST:
        return
    rest = min(_MOST_REST, _LEAST_REST + db.value("SELECT count(*) FROM search_data") // _PAGES_A_SECOND)
    db.set_fact("next sweep", int(now) + rest)
    db.execute("DELETE FROM facts WHERE name = 'sweep owed'")
    start_sweep(db)


def sweep(db: Database) -> bool:
    """Run one slice of the sweep that `start_sweep` began. True if there is more."""
    if not (sign := db.fact("sweep")):
        return False
    # FTS5 starts a full merge for a negative number of pages, and continues it for a positive one.
    before = db.value("SELECT total_changes()")
    db.execute("INSERT INTO search (search, rank) VALUES ('merge', ?)", (sign * _SWEPT_PAGES,))
    more = bool(db.value("SELECT total_changes()") - before > 1)
    db.set_fact("sweep", int(more))
    if not more:
        db.shred()
    return more


class Search(ChatTable):
    """One chat's part of the full-text index."""

    def resembling(self, terms: Sequence[str], limit: int) -> list[int]:
        """The keys of the messages that share most of these terms and hold least else, best first.

        FTS5's own ranking would read every match, and weigh terms by the statistics of all chats.
        """
        marked = chat_terms(self.chat, terms)
        wanted = list(dict.fromkeys(marked.split()))[:_COUNTED_TERMS]
        count = "SELECT count(*) FROM (SELECT 1 FROM search WHERE search MATCH ? LIMIT ?)"
        uses = {term: self.db.value(count, term, _COUNTED_USES) for term in wanted}
        weights = {term: math.log(10 * _COUNTED_USES / (n + 1)) for term, n in uses.items()}
        rarest = sorted(filter(uses.__getitem__, wanted), key=uses.__getitem__)[:_SOUGHT_TERMS]
        groups = [rarest, *combinations(rarest, max(len(rarest) - 1, 1)), rarest[:2], rarest[:1]]
        queries = [" ".join(group) for group in groups if group]
        if rarest and len(terms) <= _COUNTED_TERMS:
            # As a phrase, which reaches further back among common words.
            queries.append(f'"{marked}"')
        found: dict[int, str] = {}
        for query in dict.fromkeys(queries):
            found.update(
                self.db.execute(
                    """SELECT key, terms FROM (
                        SELECT rowid AS key, terms FROM search
                        WHERE search MATCH ?1 ORDER BY rowid DESC LIMIT ?2
                    ) WHERE length(terms) < 4 * ?3 + 40
                    ORDER BY abs(length(terms) - ?3), key DESC LIMIT ?4""",
                    (query, _SCANNED, len(marked), _KEPT),
                )
            )

        def closeness(key: int) -> tuple[float, int]:
            held = set(found[key].split())
            shared = sum(weight for term, weight in weights.items() if term in held)
            return shared / math.sqrt(max(len(held), len(wanted))), key

        return sorted(found, key=closeness, reverse=True)[:limit]

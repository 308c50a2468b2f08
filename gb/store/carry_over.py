"""Applies to a restored backup the erasures and opt-outs that the database it replaces has seen since.

The backup may come from another history, where row keys mean nothing, and a restore is also the way back
from a mishap. So rows are matched by what they are, and none goes only because the other database lacks it.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gb.store import backups, erasure, search
from gb.store.chats import Chat, Chats
from gb.store.database import Database
from gb.store.erasure import Erasure
from gb.store.log import Log
from gb.store.members import Members
from gb.store.notes import Note, Notes
from gb.store.quotes import Quotes
from gb.store.talk import fingerprint
from gb.store.uploads import Uploads

#: What is read of the replaced database. A column or table that its schema lacks reads as empty.
_READ = {
    "chats": "key id posted erased expired settings",
    "addresses": "id chat",
    "members": "key chat user_id name quiet uncorrected forgotten",
    "aliases": "name member",
    "messages": "key chat origin id imported member time kind text public blanked",
    "notes": "chat folded time member retired retired_by",
    "incidents": "chat time text",
    "reminders": "request due schedule",
    "nicknames": "chat folded",
    "lists": "chat entry",
    "checklists": "key chat",
    "checklist_items": "key checklist",
    "ledger_entries": "chat number time removed",
    "circles": "key chat name",
    "circle_members": "circle",
    "past_secrets": "chat digest",
    "uploads": "key chat state",
    "facts": "name value",
    "sqlite_sequence": "name seq",
}


def carry_over(replaced: Path, restored: Path) -> bool:
    """Apply the erasures and opt-outs. Return False, and change nothing, if `replaced` is unreadable."""
    # With no name, SQLite makes a private file that goes when it is closed.
    with closing(sqlite3.connect("")) as known:
        try:
            _read(replaced, known)
        except (sqlite3.DatabaseError, OSError, ValueError):
            return False
        known.row_factory = sqlite3.Row
        with _opened(restored) as db, db.transaction():
            # Message ids belong to a bot's account, so both must be seen from the same one.
            for (bot,) in known.execute("SELECT value FROM facts WHERE name = 'bot'"):
                Chats(db).set_bot_id(bot)
            for old in known.execute("SELECT * FROM chats WHERE key IN (SELECT chat FROM addresses)"):
                for chat in _chats(db, known, old):
                    _Carrier(known, old, chat).apply()
            _run_erasures(db)
            search.start_sweep(db)
            while search.sweep(db):
                pass
    return True


def _read(replaced: Path, known: sqlite3.Connection) -> None:
    """Copy the `_READ` columns into `known`. It uses no index, since a damaged one need not stop this."""
    with backups.reading(replaced) as source:
        source.create_function("digest", 1, lambda text: fingerprint(str(text)))
        source.execute("BEGIN")
        source.execute("SELECT 1 FROM chats NOT INDEXED LIMIT 1")
        for table, names in _READ.items():
            columns = names.split()
            copy = table.removeprefix("sqlite_")
            known.execute(f"CREATE TABLE {copy} ({', '.join(columns)})")
            if present := {row[1] for row in source.execute(f"PRAGMA table_info({table})")}:
                chosen = ["digest(text)" if c == "text" else c if c in present else "NULL" for c in columns]
                known.executemany(
                    f"INSERT INTO {copy} VALUES ({', '.join('?' * len(columns))})",
                    source.execute(f"SELECT {', '.join(chosen)} FROM {table} NOT INDEXED"),
                )
    known.execute("CREATE INDEX by_time ON messages (chat, time)")
    for (settings,) in known.execute("SELECT settings FROM chats"):
        json.loads(settings)


@contextmanager
def _opened(restored: Path) -> Iterator[Database]:
    """Open the backup in a temporary folder, so that the copy that a migration makes is deleted too."""
    with TemporaryDirectory(prefix=f"{restored.name}.", suffix=".partial", dir=restored.parent) as folder:
        moved = restored.replace(Path(folder) / restored.name)
        try:
            with closing(Database(moved)) as db:
                yield db
                db.execute("PRAGMA journal_mode = DELETE")
        finally:
            moved.replace(restored)


def _run_erasures(db: Database) -> None:
    while erasure.run_slice(db):
        pass


def _chats(db: Database, known: sqlite3.Connection, old: sqlite3.Row) -> list[Chat]:
    """Return the backup's chats under any of this one's ids. If none, make one to hold the opt-outs."""
    chats = Chats(db)
    ids = [row["id"] for row in known.execute("SELECT id FROM addresses WHERE chat = ?", (old["key"],))]
    if found := {chat.key: chat for chat_id in ids if (chat := chats.find(chat_id))}:
        return list(found.values())
    asked = known.execute(
        """SELECT 1 FROM members WHERE chat = ?1 AND (quiet OR uncorrected OR forgotten)
        UNION ALL SELECT 1 FROM messages WHERE chat = ?1 AND kind = 'erased'""",
        (old["key"],),
    ).fetchone()
    return [chats.open(old["id"], "", json.loads(old["settings"])["zone"])] if asked or old["erased"] else []


class _Carrier:
    """Carries one chat over. `old` rows are the replaced database's, and bare keys the backup's."""

    def __init__(self, known: sqlite3.Connection, old: sqlite3.Row, chat: Chat) -> None:
        self._known, self._old, self._chat, self._db = known, old, chat, chat.db
        #: The backup's members for each old one: several, if they have been merged since.
        self._members: dict[int, list[int]] = {}

    def _rows(self, sql: str, *args: object) -> sqlite3.Cursor:
        """Query the replaced database. `?1` is the old chat's key."""
        return self._known.execute(sql, (self._old["key"], *args))

    def apply(self) -> None:
        self._erase_chat()
        people = self._rows("SELECT * FROM members WHERE chat = ?1").fetchall()
        self._members = {old["key"]: self._find(old) for old in people}
        since = self._continued_from(people)
        self._notes(since)
        self._incidents(since)
        self._reminders()
        self._ledger()
        self._forgotten_circles()
        if self._asked_after(since):
            self._removed_entries()
        if since:
            self._removed_lists()
        self._messages()
        for old in people:
            self._opt_outs(old, continued=since is not None)
        if since:
            self._take_backs()
        self._settings()

    def _erase_chat(self) -> None:
        chat, erased = self._chat, self._old["erased"]
        if erased <= chat.erased:
            return
        if self._db.value("SELECT 1 FROM messages WHERE chat = ? AND time > ?", chat.key, erased + 60):
            # The backup went on elsewhere, and what was said there since is not covered.
            older = (chat.key, erased)
            for key in self._db.column("SELECT key FROM messages WHERE chat = ? AND time <= ?", *older):
                Erasure(chat).message(key)
            for table in ("notes", "incidents"):
                self._db.execute(f"DELETE FROM {table} WHERE chat = ? AND time <= ?", older)
            chat.update(erased=erased)
            return
        chat_id = chat.id
        Erasure(chat).whole_chat(erased)
        _run_erasures(self._db)
        self._chat = Chats(self._db).open(chat_id, "", chat.settings.zone)

    def _aliases(self, old: int) -> list[str]:
        return [row["name"] for row in self._known.execute("SELECT * FROM aliases WHERE member = ?", (old,))]

    def _find(self, old: sqlite3.Row) -> list[int]:
        members = Members(self._chat)
        found = [None if old["user_id"] is None else members.by_user_id(old["user_id"])]
        for member in map(members.by_alias, self._aliases(old["key"])):
            if member and (None in (member.user_id, old["user_id"])):
                found.append(member)
        return list(dict.fromkeys(member.key for member in found if member))

    def _present(self, old: sqlite3.Row) -> list[int]:
        """Return the backup's members for an old one, adding the member and any names that it lacks."""
        keys, db, chat = self._members[old["key"]], self._db, self._chat.key
        account = old["user_id"]
        if not keys or (account is not None and not Members(self._chat).by_user_id(account)):
            sql = "INSERT INTO members (chat, user_id, name) VALUES (?, ?, ?)"
            keys.insert(0, db.insert(sql, chat, account, old["name"]))
        for name in self._aliases(old["key"]):
            db.execute(
                "INSERT OR IGNORE INTO aliases (chat, name, member) VALUES (?, ?, ?)", (chat, name, keys[0])
            )
        db.uncache()
        return keys

    def _twin(self, key: int) -> sqlite3.Row | None:
        """Return the replaced database's row for a backup's message, if both had it from Telegram."""
        row = self._db.execute("SELECT time, origin, id FROM messages WHERE key = ?", (key,)).fetchone()
        sql = "SELECT * FROM messages WHERE chat = ?1 AND time = ?2 AND origin IS ?3 AND id = ?4"
        return self._rows(sql, *row).fetchone() if row else None

    def _continued_from(self, people: list[sqlite3.Row]) -> sqlite3.Row | None:
        """Return the old row of the backup's last message, if the replaced database went on from there."""
        gone = [key for old in people if old["forgotten"] for key in self._members[old["key"]]]
        sql = """SELECT max(key) FROM messages WHERE chat = ? AND imported IS NULL
            AND member NOT IN (SELECT value FROM json_each(?))"""
        last = self._db.value(sql, self._chat.key, json.dumps(gone))
        return self._twin(last) if last else None

    def _asked_after(self, since: sqlite3.Row | None) -> bool:
        """Whether GB was told anything after the backup, as it must be for an entry to be deleted."""
        sql = "SELECT 1 FROM messages WHERE chat = ?1 AND time >= ?2 AND key > ?3 AND NOT public"
        return bool(since and self._rows(sql, since["time"], since["key"]).fetchone())

    def _notes(self, since: sqlite3.Row | None) -> None:
        db, log = self._db, Log(self._chat)
        made = self._known.execute("SELECT max(seq) FROM sequence WHERE name = 'notes'").fetchone()[0] or 0
        olds: dict[str, list[sqlite3.Row]] = {}
        for old in self._rows("SELECT * FROM notes WHERE chat = ?1"):
            olds.setdefault(old["folded"], []).append(old)
        asked = self._asked_after(since)
        sql = (
            "SELECT key, folded, time, retired, name, value, member, spoiler, time FROM notes WHERE chat = ?"
        )
        for key, folded, time, retired, *rest in db.execute(sql, (self._chat.key,)).fetchall():
            # One that was only overwritten comes back, or the restore would leave neither value.
            if retired is None and any(old["retired"] is None for old in olds.get(folded, ())):
                continue
            if same := [old for old in olds.get(folded, ()) if old["time"] == time]:
                if retired is None and same[-1]["retired_by"] in (None, same[-1]["member"]):
                    db.execute("UPDATE notes SET retired = ? WHERE key = ?", (same[-1]["retired"], key))
                continue
            copies = db.column("SELECT message FROM note_copies WHERE note = ?", key)
            blanked = any(twin["blanked"] for twin in map(self._twin, copies) if twin)
            if blanked or (not copies and asked and key <= made):
                Notes(self._chat).erase(Note(key, *rest), log)
        for old in self._rows("SELECT digest FROM past_secrets WHERE chat = ?1"):
            Quotes(self._chat).add_past_secret(old["digest"])

    def _incidents(self, since: sqlite3.Row | None) -> None:
        kept = {old["text"] for old in self._rows("SELECT text FROM incidents WHERE chat = ?1")}
        asked = self._asked_after(since)
        sql = "SELECT key, text, source FROM incidents WHERE chat = ?"
        for key, text, source in self._db.execute(sql, (self._chat.key,)).fetchall():
            if fingerprint(text) in kept:
                continue
            request = self._twin(source) if source else None
            if asked or (request and request["kind"] == "command" and self._asked_after(request)):
                self._db.execute("DELETE FROM incidents WHERE key = ?", (key,))

    def _reminders(self) -> None:
        sql = "SELECT key, request, due, schedule FROM reminders WHERE chat = ?"
        for key, request, due, schedule in self._db.execute(sql, (self._chat.key,)).fetchall():
            if not (twin := self._twin(request)):
                continue
            olds = self._known.execute(
                "SELECT due, schedule FROM reminders WHERE request = ? ORDER BY due", (twin["key"],)
            ).fetchall()
            # A snooze shares its request with the repeat that it came from.
            repeats = bool(json.loads(schedule)[1])
            olds = [old for old in olds if bool(json.loads(old["schedule"])[1]) == repeats] or olds
            if not olds:
                self._db.execute("DELETE FROM reminders WHERE key = ?", (key,))
            elif (due, schedule) not in map(tuple, olds):
                self._db.execute("UPDATE reminders SET due = ?, schedule = ? WHERE key = ?", (*olds[0], key))

    def _ledger(self) -> None:
        sql = "UPDATE ledger_entries SET removed = 1 WHERE chat = ? AND number = ? AND time = ?"
        for old in self._rows("SELECT * FROM ledger_entries WHERE chat = ?1 AND removed"):
            self._db.execute(sql, (self._chat.key, old["number"], old["time"]))

    def _forgotten_circles(self) -> None:
        empty = "SELECT name FROM circles WHERE chat = ?1 AND key NOT IN (SELECT circle FROM circle_members)"
        sql = (
            "DELETE FROM circle_members WHERE circle IN (SELECT key FROM circles WHERE chat = ? AND name = ?)"
        )
        self._db.executemany(sql, [(self._chat.key, old["name"]) for old in self._rows(empty)])

    def _removed_entries(self) -> None:
        """Remove the nicknames and /g entries that the replaced database no longer had."""
        for table, column, which in (("nicknames", "folded", "1"), ("lists", "entry", "list = 'insults'")):
            kept = [old[0] for old in self._rows(f"SELECT {column} FROM {table} WHERE chat = ?1")]
            sql = f"""DELETE FROM {table} WHERE chat = ? AND {which}
                AND {column} NOT IN (SELECT value FROM json_each(?))"""
            self._db.execute(sql, (self._chat.key, json.dumps(kept)))

    def _removed_lists(self) -> None:
        """Remove the lists and items that it had, by its counter of keys, and no longer has."""
        own = "checklist IN (SELECT key FROM checklists WHERE chat = ?)"
        for table, which in (("checklists", "chat = ?"), ("checklist_items", own)):
            made = self._known.execute("SELECT max(seq) FROM sequence WHERE name = ?", (table,)).fetchone()[0]
            kept = [old["key"] for old in self._known.execute(f"SELECT key FROM {table}")]
            sql = f"""DELETE FROM {table} WHERE {which} AND key <= ?
                AND key NOT IN (SELECT value FROM json_each(?))"""
            self._db.execute(sql, (self._chat.key, made or 0, json.dumps(kept)))

    def _copies(self, old: sqlite3.Row) -> list[int]:
        """Return the backup's keys for an old message. Without an id, they match by sender, time and text."""
        rows: list[Any] = self._db.execute(
            """SELECT key, member, origin, id, text FROM messages
            WHERE chat = ? AND time = ? AND coalesce(imported, 'telegram') = ?""",
            (self._chat.key, old["time"], old["imported"] or "telegram"),
        ).fetchall()
        rows = [row for row in rows if row[1] in self._members.get(old["member"], ())]
        address = (old["origin"], old["id"])
        if same := [row[0] for row in rows if (row[2:4] == address if old["id"] else row[0] == old["key"])]:
            return same
        sql = "SELECT * FROM messages WHERE chat = ?1 AND time = ?2 AND member = ?3 AND key != ?4"
        others = self._rows(sql, old["time"], old["member"], old["key"]).fetchall()
        texts = {other["text"] for other in others}
        return [
            key
            for key, _, _, message_id, text in rows
            if not (message_id and old["id"]) and text and fingerprint(text) not in texts
        ]

    def _messages(self) -> None:
        log = Log(self._chat)
        for old in self._rows("SELECT * FROM messages WHERE chat = ?1 AND (blanked OR NOT public)"):
            keys = self._copies(old)
            if old["kind"] == "erased" and not keys:
                self._leave_empty_row(old)
            for key in keys:
                row = self._db.execute("SELECT kind, blanked, public FROM messages WHERE key = ?", (key,))
                kind, blanked, public = row.fetchone()
                if old["kind"] == "erased" != kind:
                    Erasure(self._chat).message(key)
                elif old["blanked"] and not blanked:
                    log.blank([key], keep_votes=old["time"] <= self._old["expired"])
                elif public:
                    log.hide(key)

    def _leave_empty_row(self, old: sqlite3.Row) -> None:
        """Add an empty row for a message erased after the backup, so that no import brings it back."""
        sql = "SELECT * FROM members WHERE chat = ?1 AND key = ?2"
        if not (sender := self._rows(sql, old["member"]).fetchone()):
            return
        member = self._present(sender)[0]
        self._db.execute(
            """INSERT OR IGNORE INTO messages
            (chat, member, time, origin, id, imported, kind, text, public, forwarded, blanked)
            SELECT ?1, ?2, ?3, ?4, ?5, ?6, 'erased', '', 0, 0, 1 WHERE NOT EXISTS (
                SELECT 1 FROM messages
                WHERE chat = ?1 AND time = ?3 AND member = ?2 AND kind = 'erased' AND id IS ?5)""",
            (self._chat.key, member, old["time"], old["origin"], old["id"], old["imported"]),
        )

    def _opt_outs(self, old: sqlite3.Row, *, continued: bool) -> None:
        members = Members(self._chat)
        asked = old["quiet"] or old["uncorrected"] or old["forgotten"]
        for key in self._present(old) if asked else self._members[old["key"]]:
            if not (member := members.by_key(key)):
                continue
            for column in ("quiet", "uncorrected"):
                # Only a database that knew of an opt-out can have seen it lifted.
                if bool(old[column]) != getattr(member, column) and (old[column] or continued):
                    members.update(member, **{column: bool(old[column])})
            if (old["forgotten"] or 0) > (member.forgotten or 0):
                Erasure(self._chat).member(key, old["forgotten"])
                # That reaches to the last message, which in another history can be a later one.
                members.update(member, forgotten=old["forgotten"])

    def _take_backs(self) -> None:
        """Take back the uploads that the replaced database lacks. It must have gone on from the backup."""
        sql = "SELECT key FROM uploads WHERE chat = ?1 AND state != 'undoing'"
        standing, uploads = {old["key"] for old in self._rows(sql)}, Uploads(self._chat)
        for key in self._db.column("SELECT key FROM uploads WHERE chat = ?", self._chat.key):
            if key not in standing and uploads.take_back(key):
                while uploads.undo_slice(key):
                    pass

    def _settings(self) -> None:
        chat, old = self._chat, json.loads(self._old["settings"])
        for name in ("keep_days", "auto_delete"):
            if old.get(name) and not 0 < getattr(chat.settings, name) <= old[name]:
                chat.configure(**{name: old[name]})
                chat.update(expired=0)
        if not old.get("model_host"):
            chat.configure(model_host="")
        while self._old["expired"] and Erasure(chat).expire(chat, self._old["expired"]):
            pass
        chat.update(posted=max(chat.posted, self._old["posted"]))

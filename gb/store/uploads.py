"""The exports that admins sent through Telegram, and taking back what one of them added."""

from typing import Literal, NamedTuple

from gb.store import search, waiting
from gb.store.chats import ChatTable
from gb.store.database import Database
from gb.store.erasure import Erasure

_SELECT = """SELECT key, member, state, private_chat, status_message, file_id, suffix, percent, shown
    FROM uploads WHERE chat = ?"""
_SLICE = 250
#: The upload that takes a message over when its own is taken back. Takes a table, and its message column.
_HEIR = """(SELECT min(claim.upload) FROM upload_claims AS claim JOIN uploads ON uploads.key = claim.upload
    WHERE claim.message = {0}.{1} AND claim.upload != {0}.upload AND state != 'undoing')"""
_MESSAGE_HEIR = _HEIR.format("messages", "key")
_REACTION_HEIR = _HEIR.format("reactions", "message")


class Upload(NamedTuple):
    """One export. Its private chat, message and file are known only while it is running."""

    key: int
    member: int | None
    state: Literal["running", "done", "undoing"]
    private_chat: int
    status_message: int
    file_id: str
    suffix: str
    percent: int
    shown: int


def running(db: Database) -> list[int]:
    return db.column("SELECT key FROM uploads WHERE state = 'running'")


def chat_of(db: Database, key: int, private_chat: int) -> int | None:
    """The key of the chat into which this person's upload is running."""
    chat: int | None = db.value(
        "SELECT chat FROM uploads WHERE key = ? AND private_chat = ?", key, private_chat
    )
    return chat


class Uploads(ChatTable):
    """One chat's uploads."""

    def add(self, member: int, private_chat: int, status_message: int, file_id: str, suffix: str) -> int:
        sql = """INSERT INTO uploads (chat, member, state, private_chat, status_message, file_id, suffix)
            VALUES (?, ?, 'running', ?, ?, ?, ?)"""
        return self.db.insert(sql, self.chat, member, private_chat, status_message, file_id, suffix)

    def get(self, key: int, state: str) -> Upload | None:
        return self.db.one(Upload, f"{_SELECT} AND key = ? AND state = ?", self.chat, key, state)

    def unfinished(self) -> list[Upload]:
        return self.db.all(Upload, f"{_SELECT} AND state IN ('running', 'undoing') ORDER BY key", self.chat)

    def advance(self, key: int, percent: int) -> None:
        """Record an upload's progress. It never goes backwards, though a restart begins again."""
        self.db.execute("UPDATE uploads SET percent = max(percent, ?) WHERE key = ?", (percent, key))

    def mark_shown(self, key: int) -> None:
        self.db.execute("UPDATE uploads SET shown = percent WHERE key = ?", (key,))

    def size(self, key: int) -> int:
        """Count the messages that no other import holds: those that a take-back would remove."""
        sql = f"SELECT count(*) FROM messages WHERE upload = ? AND {_MESSAGE_HEIR} ISNULL"
        return int(self.db.value(sql, key))

    def finish(self, key: int) -> None:
        self._leave(key, "done")

    def take_back(self, key: int) -> bool:
        """Start to undo an upload, stopping it if it runs. True if `undo_slice` has more to do."""
        self._leave(key, "undoing")
        if self.db.value("SELECT 1 FROM messages WHERE upload = ?", key):
            self.db.execute("UPDATE members SET upload = ? WHERE chat = ? AND upload = 0", (key, self.chat))
        return self.undo_slice(key)

    def _leave(self, key: int, state: str) -> None:
        sql = """UPDATE uploads SET state = ?, private_chat = NULL, status_message = NULL, file_id = NULL,
            suffix = NULL WHERE key = ?"""
        self.db.execute(sql, (state, key))
        self.db.shred()

    def undo_slice(self, key: int) -> bool:
        """Do one short step of a take-back. True if there is more to do."""
        steps = (self._remove_claims, self._remove_messages, self._remove_reactions, self._remove_member)
        if any(step(key) for step in steps):
            return True
        self.db.execute("DELETE FROM uploads WHERE key = ?", (key,))
        # So that an export that was read in the wrong zone can be read again in the right one.
        self.db.execute(
            """DELETE FROM import_zones WHERE chat = ?1
            AND NOT EXISTS (SELECT 1 FROM messages WHERE chat = ?1 AND imported NOTNULL)""",
            (self.chat,),
        )
        return False

    def _remove_claims(self, key: int) -> bool:
        sql = """DELETE FROM upload_claims
            WHERE upload = ?1 AND message IN (SELECT message FROM upload_claims WHERE upload = ?1 LIMIT ?2)"""
        return self.db.changed(sql, key, _SLICE)

    def _remove_messages(self, key: int) -> bool:
        """Remove a slice of its messages, but hand over those that another upload holds too."""
        sql = f"SELECT {_MESSAGE_HEIR}, key FROM messages WHERE upload = ? LIMIT ?"
        if not (rows := self.db.execute(sql, (key, _SLICE)).fetchall()):
            return False
        self.db.executemany("UPDATE messages SET upload = ? WHERE key = ?", rows)
        Erasure.of(self.db, self.chat).unlog([message for heir, message in rows if not heir])
        if not self.db.value("SELECT 1 FROM messages WHERE upload = ?", key):
            waiting.restart_jobs(self.db, self.chat)
            search.start_sweep(self.db)
        return True

    def _remove_reactions(self, key: int) -> bool:
        """Remove or hand over a slice of the reactions that it gave to messages that stay."""
        sql = f"SELECT {_REACTION_HEIR}, rowid FROM reactions WHERE upload = ? LIMIT ?"
        rows = self.db.execute(sql, (key, _SLICE)).fetchall()
        self.db.executemany("UPDATE reactions SET upload = ? WHERE rowid = ?", rows)
        self.db.executemany(
            "DELETE FROM reactions WHERE rowid = ?", [(row,) for heir, row in rows if not heir]
        )
        return bool(rows)

    def _remove_member(self, key: int) -> bool:
        """Remove one member that it added. One at a time, since SQLite then scans every message."""
        sql = """SELECT key, quiet OR uncorrected OR forgotten NOTNULL OR username NOTNULL
            FROM members WHERE chat = ? AND upload = ?"""
        if not (row := self.db.execute(sql, (self.chat, key)).fetchone()):
            return False
        member, stays = row
        if stays or any(
            self.db.value(f"SELECT 1 FROM {table} WHERE {column} = ?", member)
            for table, column in self.db.references("members")
            if table != "aliases"
        ):
            # A later upload that is being taken back too may be all that still needs them.
            sql = """UPDATE members SET upload = (
                SELECT coalesce(min(key), 0) FROM uploads WHERE chat = ? AND key > ? AND state = 'undoing'
            ) WHERE key = ?"""
            self.db.execute(sql, (self.chat, key, member))
        else:
            self.db.execute("DELETE FROM members WHERE key = ?", (member,))
            self.db.uncache()
            self.db.shred()
        return True

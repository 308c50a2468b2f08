"""The imported part of one chat's log."""

from typing import NamedTuple

from gb.messages import GB
from gb.store.chats import Chat, ChatTable
from gb.store.codec import dump_marks
from gb.store.log import Log
from gb.store.members import Members
from gb.store.personal_data import merge_members
from gb.store.spool import Entry


class Stored(NamedTuple):
    """A logged message that an export may hold too."""

    key: int
    member: int
    text: str
    edited: int | None
    #: Its text was erased, or has expired.
    blanked: bool
    #: Telegram's, if GB saw it live.
    id: int | None
    upload: int | None
    #: Its sender is an imported name with no Telegram account.
    by_name: bool


class Parent(NamedTuple):
    """The logged message that an imported one replies to."""

    key: int
    member: int
    is_gb: bool


class Imports(ChatTable):
    """What an import needs to know of one chat's log."""

    def __init__(self, chat: Chat) -> None:
        super().__init__(chat)
        self._members, self._log = Members(chat), Log(chat)

    def zone(self) -> str | None:
        """Return the zone in which earlier imports read times. Another would make every message look new."""
        zone: str | None = self.db.value("SELECT zone FROM import_zones WHERE chat = ?", self.chat)
        return zone

    def keep_zone(self, zone: str) -> None:
        self.db.execute("INSERT OR IGNORE INTO import_zones VALUES (?, ?)", (self.chat, zone))

    def has_doubtful_times(self) -> bool:
        """Whether an earlier import may have logged times that are an hour off."""
        return bool(self.db.value("SELECT 1 FROM doubtful_imports WHERE chat = ?", self.chat))

    def mark_doubtful_times(self) -> None:
        self.db.execute("INSERT OR IGNORE INTO doubtful_imports VALUES (?)", (self.chat,))

    def begin(self) -> None:
        """Mark the chat as having imports, so that each live message is checked against them."""
        self.db.execute("UPDATE chats SET imported = 1 WHERE key = ?", (self.chat,))
        self.db.uncache(("imported", self.chat))

    def is_wanted(self, upload: int | None) -> bool:
        """Whether the import may go on: the chat has not been erased, nor the upload stopped."""
        if upload:
            return bool(self.db.value("SELECT 1 FROM uploads WHERE key = ? AND state = 'running'", upload))
        return bool(self.db.value("SELECT 1 FROM addresses WHERE chat = ?", self.chat))

    def made_member(self, member: int, upload: int | None) -> None:
        self.db.execute("UPDATE members SET upload = ? WHERE key = ?", (upload, member))

    def claim(self, key: int, upload: int | None) -> None:
        """Record that this import holds a logged message too, so that taking back another leaves it.

        An import on the server has no upload and no take-back, so what it holds stays for good.
        """
        if upload:
            self.db.execute("INSERT OR IGNORE INTO upload_claims VALUES (?, ?)", (key, upload))
        else:
            self.db.execute("UPDATE messages SET upload = NULL WHERE key = ?", (key,))
            self.db.execute("UPDATE reactions SET upload = NULL WHERE message = ?", (key,))

    def stored(self, source: str, start: int, end: int) -> list[Stored]:
        """Return the logged messages from one app, from `start` up to `end`."""
        sql = """SELECT key, member, text, edited, blanked, id, upload,
                (SELECT user_id ISNULL FROM members WHERE key = member)
            FROM messages WHERE chat = ? AND time >= ? AND time < ? AND coalesce(imported, 'telegram') = ?"""
        rows = self.db.execute(sql, (self.chat, start, end, source))
        return sorted(map(Stored._make, rows))

    def span(self) -> range:
        """Return the seconds from the log's first message to its last."""
        sql = "SELECT {}(time) FROM messages WHERE chat = ?"
        first, last = (self.db.value(sql.format(end), self.chat) for end in ("min", "max"))
        return range(0) if first is None else range(first, last + 1)

    def erased(self) -> dict[tuple[int, int], list[int | None]]:
        """Telegram's ids of the erased messages, by member and time."""
        found: dict[tuple[int, int], list[int | None]] = {}
        sql = "SELECT member, time, id FROM messages WHERE chat = ? AND kind = 'erased'"
        for member, time, message_id in self.db.execute(sql, (self.chat,)):
            found.setdefault((member, time), []).append(message_id)
        return found

    def parent(self, key: int) -> Parent | None:
        sql = """SELECT key, member, kind = 'bot' FROM messages WHERE key = ? AND chat = ?"""
        return self.db.one(Parent, sql, key, self.chat)

    def hide_spoiler(self, key: int, entry: Entry) -> None:
        """Mend an earlier import of this message that did not mark its spoiler."""
        sql = """UPDATE messages SET marks = ? WHERE key = ? AND imported NOTNULL AND text = ?
            AND NOT instr(coalesce(marks, ''), 'spoiler')"""
        marked = self.db.execute(sql, (dump_marks(entry.entities), key, entry.text))
        if marked.rowcount:
            self._log.hide(key)

    def recognise_gb(self, bot_id: int) -> None:
        """Mend an import that was made before GB's id was known, and so took it for a member."""
        if not (stranger := self._members.by_user_id(bot_id)):
            return
        sql = "SELECT key FROM messages WHERE chat = ? AND {} = ?"
        for key in self.db.column(sql.format("reply_member"), self.chat, stranger.key):
            self._log.hide(key)
        own = self.db.column(sql.format("member"), self.chat, stranger.key)
        self._log.blank(own)
        self.db.executemany("UPDATE messages SET kind = 'bot' WHERE key = ?", [(key,) for key in own])
        for key in own:
            self._log.clear_findings(key)
        merge_members(self.db, self.chat, keep=self._members.meet(GB).key, drop=stranger.key)

"""The log of one chat's messages, and what was found in each."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from gb.messages import Findings, Message
from gb.store import personal_data, search
from gb.store.chats import Chats, ChatTable
from gb.store.codec import dump_marks
from gb.store.gaalis import add_gaalis

MessageKind: TypeAlias = Literal["chat", "command", "bot"]

_SELECT = "SELECT key, member, time, text, edited, blanked, public, kind FROM messages WHERE chat = ?"


class Imported(NamedTuple):
    """The source of a message that was not seen live."""

    app: str
    #: The key of the message that it replies to.
    parent: int | None = None
    #: The upload that brought it, if it came through Telegram.
    upload: int | None = None
    #: The sender's name in the export, if it gives no id.
    alias: str | None = None


class Logged(NamedTuple):
    """A row of the log."""

    key: int
    member: int
    time: int
    text: str
    edited: int | None
    blanked: bool
    public: bool
    kind: str


class Log(ChatTable):
    """One chat's messages."""

    def find(self, origin: int, message_id: int) -> Logged | None:
        return self.db.one(Logged, f"{_SELECT} AND origin = ? AND id = ?", self.chat, origin, message_id)

    def get(self, key: int) -> Logged | None:
        return self.db.one(Logged, f"{_SELECT} AND key = ?", self.chat, key)

    def is_unchanged(self, key: int, edit: Message) -> bool:
        """Whether an edit changes nothing, as when a reaction arrives as one. A new spoiler is a change."""
        sql = "SELECT text = ? AND marks IS ? FROM messages WHERE key = ?"
        if not self.db.value(sql, edit.text, dump_marks(edit.entities), key):
            return False
        hidden = {entity.url for entity in edit.entities if entity.url}
        return hidden.issubset(self.db.column("SELECT url FROM links WHERE message = ?", key))

    def sent_at(self, member: int, time: int, text: str, origin: int) -> list[Logged]:
        """Find a message, and its duplicates, by sender and time, for when its id in `origin` is unknown."""
        sql = f"{_SELECT} AND time = ? AND member = ? AND (text = ? AND text != '' OR origin IS NOT ?)"
        found = self.db.all(Logged, sql, self.chat, time, member, text, origin)
        if same := [row for row in found if row.text == text]:
            return same
        # It has been edited or blanked since. Of several in one second, no other text may be taken for it.
        return found if len(found) == 1 else [row for row in found if row.kind == "erased"]

    def has_at_least(self, messages: int) -> bool:
        """Whether the log has this many messages, not counting commands and GB's own."""
        sql = "SELECT 1 FROM messages WHERE chat = ? AND kind = 'chat' LIMIT 1 OFFSET ?"
        return bool(self.db.value(sql, self.chat, messages - 1))

    def has_gb_spoken(self) -> bool:
        sql = "SELECT 1 FROM messages WHERE chat = ? AND kind = 'bot' ORDER BY time DESC LIMIT 1"
        return bool(self.db.value(sql, self.chat))

    def last_id(self, origin: int) -> int:
        return int(self.db.value("SELECT max(id) FROM messages WHERE origin = ?", origin) or 0)

    def add(
        self,
        message: Message,
        sender: int,
        quoted: int | None,
        kind: MessageKind,
        *,
        public: bool,
        imported: Imported | None = None,
    ) -> int:
        """Log a message, and return its key. `sender` wrote it, and `quoted` is the member replied to."""
        if imported:
            origin, message_id, parent, expires = None, None, imported.parent, None
        else:
            # Many messages can have the id 0, so it must match none.
            origin, message_id = message.chat_id, message.id or None
            row = self.find(origin, message.reply_to.id) if message.reply_to else None
            chat = Chats(self.db).by_key(self.chat)
            timer = chat.settings.auto_delete if chat else 0
            parent, expires = row.key if row else None, message.time + timer if timer else None
        key = self.db.insert(
            """INSERT INTO messages (chat, origin, id, imported, member, time, kind, text, public,
                forwarded, reply_to, reply_member, edited, marks, expires, upload, alias)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            *(self.chat, origin, message_id, imported and imported.app, sender, message.time, kind),
            *(message.text, public, message.forwarded, parent, quoted, message.edited),
            *(dump_marks(message.entities), expires),
            *((imported.upload, imported.alias) if imported else (None, None)),
        )
        if message.media and kind != "bot":
            self.db.execute("INSERT INTO media VALUES (?, ?)", (key, message.media))
        if not imported:
            self._keep_raw(key, message)
            if self.db.cached(("imported", self.chat), self.has_imports):
                self._replace_imported(key, sender, message)
        return key

    def has_imports(self) -> bool:
        return bool(self.db.value("SELECT imported FROM chats WHERE key = ?", self.chat))

    def _replace_imported(self, key: int, sender: int, message: Message) -> None:
        """Delete the imported copy of a message that Telegram delivers, or edits, after the import."""
        twins = self.db.execute(
            """SELECT text != ?1, key FROM messages WHERE chat = ?2 AND time = ?3 AND member = ?4
            AND imported = 'telegram' AND (text = ?1 OR '' IN (text, ?1) OR edited OR ?5)""",
            (message.text, self.chat, message.time, sender, message.edited),
        ).fetchall()
        if twins:
            _, copy = min(twins)
            self.db.execute(
                "UPDATE messages SET reply_to = ? WHERE chat = ? AND time >= ? AND reply_to = ?",
                (key, self.chat, message.time, copy),
            )
            self.db.execute("DELETE FROM messages WHERE key = ?", (copy,))

    def rewrite(self, key: int, message: Message, *, public: bool) -> None:
        """Replace a message with its edit, and drop what was found in the old text."""
        if self.db.value("SELECT public AND text != ? FROM messages WHERE key = ?", message.text, key):
            search.schedule_sweep(self.db)
        sql = "UPDATE messages SET text = ?, marks = ?, edited = ?, public = public AND ? WHERE key = ?"
        self.db.execute(sql, (message.text, dump_marks(message.entities), message.edited, public, key))
        self.clear_findings(key)
        self._keep_raw(key, message)

    def clear_findings(self, key: int) -> None:
        personal_data.apply(self.db, "edit", self.chat, [key])

    def _keep_raw(self, key: int, message: Message) -> None:
        if message.raw:
            self.db.execute("INSERT OR REPLACE INTO raw_messages VALUES (?, ?)", (key, message.raw))
        elif message.edited:
            self.db.execute("DELETE FROM raw_messages WHERE message = ?", (key,))

    def annotate(self, key: int, findings: Findings) -> None:
        if findings.links:
            self.db.executemany(
                "INSERT INTO links VALUES (?, ?, ?)", [(key, *link) for link in enumerate(findings.links)]
            )
        if findings.gaalis:
            add_gaalis(self.db, key, findings.gaalis)
        words = [word for word in findings.languages if word.language != "other"]
        if switches := [(key, b.start, b.language) for a, b in pairwise(words) if a.language != b.language]:
            self.db.executemany("INSERT INTO switches VALUES (?, ?, ?)", switches)
        if words:
            hindi = sum(word.language == "hi" for word in words)
            typos = sum(c.kind != "apostrophe" for c in findings.corrections) if findings.spelled else None
            self.db.execute(
                "INSERT INTO tallies VALUES (?, ?, ?, ?)", (key, hindi, len(words) - hindi, typos)
            )
        search.index(self.db, key, findings.terms)

    def hide(self, key: int) -> None:
        self.db.execute("UPDATE messages SET public = 0 WHERE key = ?", (key,))
        self.db.execute("DELETE FROM sightings WHERE message = ?", (key,))
        search.schedule_sweep(self.db)

    def blank(self, keys: Iterable[int], *, keep_votes: bool = False) -> None:
        """Erase these messages' text and every piece of it. They still count in the statistics.

        `keep_votes` is for text that expires, which happens all day: its sweep of the index can wait.
        """
        if not (blanked := list(keys)):
            return
        personal_data.apply(self.db, "keep", self.chat, blanked, keep_votes=keep_votes)
        (search.schedule_sweep if keep_votes else search.start_sweep)(self.db)
        self.db.uncache(("verdicts", self.chat))
        self.db.shred()

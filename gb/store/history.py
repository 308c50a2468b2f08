"""Who answered what in one chat's log. It goes by time, since an import gives old messages new keys."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from gb.messages import GB
from gb.store.chats import ChatTable

#: The next message counts as an answer for this long.
SOON = 300
# How far an explicit reply is looked for, in seconds and in messages.
_REPLY_TIME = 86400
_REPLY_REACH = 200
_MOST_REPLIES = 3

# Marks are links, code and names.
USABLE = f"""m.public AND m.kind = 'chat' AND NOT m.forwarded AND m.marks IS NULL AND m.text != ''
AND (m.expires IS NULL OR m.expires > (SELECT max(time) FROM messages WHERE chat = m.chat) + 2 * 86400)
AND EXISTS (
    SELECT 1 FROM members WHERE key = m.member AND NOT quiet AND forgotten IS NULL AND user_id IS NOT {GB.id}
)"""
_AFTER = """FROM messages WHERE chat = :chat AND time BETWEEN :time AND :time + {}
AND (time > :time OR key > :key) ORDER BY time, key"""


class Said(NamedTuple):
    """A message that GB may learn from."""

    key: int
    member: int
    time: int
    text: str


class PastAnswer(NamedTuple):
    """A message that answered another."""

    said: Said
    #: Sent as a reply, and not merely next.
    explicit: bool


class History(ChatTable):
    """One chat's log, read as messages and their answers."""

    def usable(self, keys: Sequence[int]) -> list[Said]:
        """Return those of these messages that GB may learn from, in the same order."""
        sql = f"""SELECT m.key, member, time, text FROM json_each(?) AS j
            CROSS JOIN messages AS m ON m.key = j.value WHERE chat = ? AND {USABLE} ORDER BY j.key"""
        return self.db.all(Said, sql, json.dumps(keys), self.chat)

    def answers(self, said: Said, longest: int) -> list[PastAnswer]:
        """Others' replies to a message, and the very next message if it is not a reply to something else."""
        sql = f"""SELECT key, member, time, text, reply_to IS :key FROM messages AS m WHERE key IN (
                SELECT key FROM (SELECT key, reply_to {_AFTER.format(_REPLY_TIME)} LIMIT {_REPLY_REACH})
                WHERE reply_to = :key
                UNION ALL
                SELECT key FROM (SELECT key, reply_to, reply_member {_AFTER.format(SOON)} LIMIT 1)
                WHERE reply_to IS NULL AND reply_member IS NULL
            ) AND member != :member AND length(text) <= :longest AND {USABLE}
            ORDER BY time, key LIMIT {_MOST_REPLIES}"""
        rows = self.db.execute(sql, said._asdict() | {"chat": self.chat, "longest": longest})
        return [PastAnswer(Said(*answer), bool(explicit)) for *answer, explicit in rows]

    def before(self, key: int, turns: int, seconds: int) -> list[str]:
        """What was said just before a message, newest first. Context only: some of it is not public."""
        sql = """SELECT m.text FROM messages AS last CROSS JOIN messages AS m
            WHERE last.key = ?1 AND last.chat = ?2 AND m.chat = ?2
            AND m.time BETWEEN last.time - ?3 AND last.time AND (m.time < last.time OR m.key < last.key)
            AND m.text != '' ORDER BY m.time DESC, m.key DESC LIMIT ?4"""
        return self.db.column(sql, key, self.chat, seconds, turns)

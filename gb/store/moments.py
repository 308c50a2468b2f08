"""Which of one chat's messages drew laughter, and what was said around them."""

import json
from typing import NamedTuple

from gb.store.chats import ChatTable
from gb.store.history import Said

#: A laugh that is no reply is about what was said within this many seconds, and most likely the second.
_SECONDS, _PROMPT_SECONDS = 600, 120
_LONGEST = 400

# The messages that such a laugh, `l`, may be about: neither a laugh nor the laugher's own `bhai` or `kya`.
# Going by key saves sorting a flood's messages.
_BEFORE_LAUGH = """FROM messages AS m WHERE m.key BETWEEN l.key - 100 AND l.key - 1 AND +m.chat = :chat
    AND +m.time BETWEEN l.time - {} AND l.time
    AND (m.member != l.member OR length(m.text) NOT BETWEEN 1 AND 12)
    AND NOT EXISTS (SELECT 1 FROM laughs WHERE key = m.key)"""

# It goes to the last of them. If it came late, or after several members had written, it may be about
# something else, and weighs so little that a second member must laugh too.
# An unknown reactor is told apart by the row's own id.
_LAUGHED_AT = f"""
WITH signs (message, who, weight) AS (
    SELECT coalesce(l.reply_to, (SELECT m.key {_BEFORE_LAUGH.format(_SECONDS)} ORDER BY m.key DESC LIMIT 1)),
    l.member, CASE WHEN l.reply_to THEN 1 WHEN 1 = (
        SELECT count(DISTINCT m.member) {_BEFORE_LAUGH.format(_PROMPT_SECONDS)} AND m.member != l.member
    ) THEN 0.8 ELSE 0.5 END
    FROM laughs AS l WHERE l.chat = :chat AND l.time BETWEEN :since AND :until + 86400
    UNION ALL
    SELECT message, coalesce(member, -rowid), iif(instr('😂🤣😆😹😁💀', emoji), 1, 0.2) FROM reactions
    WHERE emoji != '' AND message BETWEEN :first AND :last
), strongest AS (SELECT message, who, max(weight) AS weight FROM signs GROUP BY message, who)
SELECT m.key, m.time, sum(weight) FROM strongest CROSS JOIN messages AS m ON m.key = message
WHERE m.chat = :chat AND m.time >= :since AND m.time < :until AND who != m.member
AND m.public AND NOT m.forwarded AND length(m.text) BETWEEN :shortest AND :longest
AND m.member = coalesce(:member, m.member)
AND m.member NOT IN (SELECT key FROM members WHERE chat = :chat AND quiet)
GROUP BY m.key HAVING sum(iif(weight >= 0.5, weight, 0)) > 0.5 ORDER BY 3 DESC, m.key DESC LIMIT :limit"""


class LaughedAt(NamedTuple):
    """A message at which someone other than its author laughed."""

    key: int
    time: int
    #: About one for each member who laughed, and a little for any other reaction.
    score: float


class Near(NamedTuple):
    """A message close to another. It may not be public, so it is only for judging that one."""

    key: int
    member: int
    time: int
    text: str


class Moments(ChatTable):
    """One chat's laughter."""

    def laughed_at(
        self, since: float, until: float, member: int | None, lengths: range, limit: int
    ) -> list[LaughedAt]:
        """Return the messages of a period, and of so many characters, that drew laughter. Best first."""
        sql = "SELECT min(key), max(key) FROM messages WHERE chat = ? AND time BETWEEN ? AND ?"
        first, last = self.db.execute(sql, (self.chat, since, until)).fetchone()
        if first is None:
            return []
        values = {"chat": self.chat, "since": since, "until": until, "first": first, "last": last}
        values |= {"shortest": lengths[0], "longest": lengths[-1], "limit": limit, "member": member}
        return list(map(LaughedAt._make, self.db.execute(_LAUGHED_AT, values)))

    def drew_laughter(self, message: Said) -> bool:
        lengths = range(len(message.text), len(message.text) + 1)
        found = self.laughed_at(message.time, message.time + 1, message.member, lengths, limit=10)
        return any(line.key == message.key for line in found)

    def around(self, key: int, time: int, seconds: int, turns: int) -> list[Near]:
        """Return members' messages near this one, up to `turns` on each side, nearest first."""
        select = f"""SELECT key, member, time, substr(text, 1, {_LONGEST}) FROM messages
            WHERE chat = ?1 AND kind = 'chat' AND text != ''"""
        earlier = "time BETWEEN ?2 - ?4 AND ?2 AND (time < ?2 OR key < ?3) ORDER BY time DESC, key DESC"
        later = "time BETWEEN ?2 AND ?2 + ?4 AND (time > ?2 OR key > ?3) ORDER BY time, key"
        values = (self.chat, time, key, seconds, turns)
        sides = [self.db.all(Near, f"{select} AND {side} LIMIT ?5", *values) for side in (earlier, later)]
        return [side[at] for at in range(turns) for side in sides if at < len(side)]

    def emoji_on(self, keys: list[int]) -> set[str]:
        sql = "SELECT emoji FROM reactions WHERE message IN (SELECT value FROM json_each(?))"
        return set(self.db.column(sql, json.dumps(keys)))

    def first_time(self) -> int | None:
        """When the oldest public message was sent."""
        sql = "SELECT time FROM messages WHERE chat = ? AND public ORDER BY time LIMIT 1"
        time: int | None = self.db.value(sql, self.chat)
        return time

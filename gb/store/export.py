"""One chat's data as plain rows, read one at a time."""

import json
from collections.abc import Iterator
from typing import Any

from gb.store.chats import Chat

_QUERIES = {
    "message": """SELECT m.key, m.id, m.time, who.name AS member, who.user_id, m.kind,
            iif(EXISTS (SELECT 1 FROM note_copies JOIN notes ON notes.key = note
                WHERE message = m.key AND retired NOTNULL), '', m.text) AS text,
            m.public, m.forwarded, m.reply_to, m.edited, m.imported
        FROM messages AS m JOIN members AS who ON who.key = m.member
        WHERE m.chat = ? AND m.kind != 'erased' AND (who.forgotten IS NULL OR m.time > who.forgotten)
        ORDER BY m.time, m.key""",
    "note": """SELECT n.name, n.value, n.time, who.name AS member, who.user_id
        FROM notes AS n LEFT JOIN members AS who ON who.key = n.member
        WHERE n.chat = ? AND n.retired IS NULL ORDER BY n.folded""",
    "incident": """SELECT i.number, i.text, i.time, who.name AS member, who.user_id,
            speaker.name AS about, speaker.user_id AS about_user_id
        FROM incidents AS i LEFT JOIN members AS who ON who.key = i.member
            LEFT JOIN members AS speaker ON speaker.key = i.about
        WHERE i.chat = ? ORDER BY i.number""",
    "vote": """SELECT c.message, c.typo, c.fix, v.vote, v.time, who.name AS member, who.user_id
        FROM corrections AS c CROSS JOIN votes AS v ON v.correction = c.key
            JOIN members AS who ON who.key = v.member
        WHERE c.chat = ? AND c.typo != '' ORDER BY v.key""",
    # One about a quoted message has no text of its own, and points to that message's row.
    "reminder": """SELECT r.text, r.due, r.schedule, r.source AS message, r.topic, asked.time,
            who.name AS member, who.user_id, target.name AS target, target.user_id AS target_user_id
        FROM reminders AS r JOIN messages AS asked ON asked.key = r.request
            JOIN members AS who ON who.key = r.member JOIN members AS target ON target.key = r.target
        WHERE r.chat = ? ORDER BY r.due, r.key""",
}
TYPES = tuple(_QUERIES)


def rows(chat: Chat) -> Iterator[dict[str, Any]]:
    for kind, query in _QUERIES.items():
        cursor = chat.db.execute(query, (chat.key,))
        names = [column[0] for column in cursor.description]
        for values in cursor:
            row = {"type": kind, **dict(zip(names, values, strict=True))}
            if kind == "message":
                row |= {flag: bool(row[flag]) for flag in ("public", "forwarded")}
            elif kind == "reminder":
                unit, step, _, _, on = json.loads(row.pop("schedule"))
                row["repeat"] = {"unit": unit, "every": step, "on": on} if step else None
            yield row

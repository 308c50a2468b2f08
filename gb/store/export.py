"""One chat's data as plain rows, read one at a time."""

import json
from collections.abc import Iterator
from typing import Any

from gb.store.chats import Chat
from gb.store.fates import ExportQuery
from gb.store.personal_data import TABLES

_QUERIES = dict(table.export for table in TABLES.values() if isinstance(table.export, ExportQuery))
TYPES = tuple(_QUERIES)
# The group sees only the first word of an imported name, which would not tell two Ravis apart.
_WHOLE_NAMES = """WITH members AS (
    SELECT key, user_id, forgotten, iif(user_id ISNULL, coalesce(saved_as, name), name) AS name
    FROM main.members
) """


def rows(chat: Chat) -> Iterator[dict[str, Any]]:
    for kind, query in _QUERIES.items():
        cursor = chat.db.execute(_WHOLE_NAMES + query, (chat.key,))
        names = [column[0] for column in cursor.description]
        for values in cursor:
            row = {"type": kind, **dict(zip(names, values, strict=True))}
            row |= {flag: bool(row[flag]) for flag in ("public", "forwarded", "spoiler") if flag in row}
            if kind == "reminder":
                unit, step, _, _, on = json.loads(row.pop("schedule"))
                row["repeat"] = {"unit": unit, "every": step, "on": on} if step else None
            yield row

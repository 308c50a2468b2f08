"""Writes small exports, and imports them into a `World`."""

import json
from contextlib import nullcontext

from gb.adapters.exports.importer import import_export
from tests.support.group import ASHA, MONDAY_NOON

NOON = int(MONDAY_NOON)


def said(text, by=ASHA, at=NOON, **fields):
    """A message as Telegram Desktop writes it."""
    message = {"type": "message", "date_unixtime": str(at), "from": by.name, "from_id": f"user{by.id}"}
    return message | {"text": text} | fields


def telegram(*messages, kind="private_group", bare_id=100, name="Adda"):
    numbered = [{"id": 9000 + n} | message for n, message in enumerate(messages, 1)]
    return {"name": name, "type": kind, "id": bare_id, "messages": numbered}


def load(world, export, chat_id=-100, **options):
    """Import a path, or the content of a file: bytes, text, or JSON as a dict."""
    path = export
    if isinstance(export, dict | str | bytes):
        content = json.dumps(export) if isinstance(export, dict) else export
        path = world.home / "export"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    defaults = {"date_order": None, "progress": lambda label, total: nullcontext(lambda done: None)}
    return import_export(
        path, world.db, world.engine, chat_id=chat_id, default_zone="Asia/Kolkata", **defaults | options
    )


def logged(world, columns="name, text"):
    sql = f"SELECT {columns} FROM messages AS m JOIN members ON members.key = member ORDER BY time, m.key"
    return [row if len(row) > 1 else row[0] for row in world.db.execute(sql)]

"""A change of bot account. Outside supergroups, each account numbers a chat's messages in its own way."""

from gb.messages import SUPERGROUPS_BELOW
from gb.store.database import Database


def _numbered_by_account(column: str) -> str:
    # 0 is the terminal's chat.
    return f"{column} >= {SUPERGROUPS_BELOW} AND {column} != 0"


def switch(db: Database, old: int, new: int) -> None:
    """Set aside the message ids of one account, and bring back those of the other."""
    db.execute(
        f"""UPDATE messages SET account = ?, account_origin = origin, origin = NULL
        WHERE {_numbered_by_account("origin")}""",
        (old,),
    )
    db.execute(
        """UPDATE messages SET origin = account_origin, account = NULL, account_origin = NULL
        WHERE account = ?""",
        (new,),
    )
    for before, after in (("bookmark", f"bookmark {old}"), (f"bookmark {new}", "bookmark")):
        db.execute("UPDATE OR REPLACE facts SET name = ? WHERE name = ?", (after, before))

    # In any chat, only its own account can answer a press or rewrite a message.
    db.execute("DELETE FROM outbox WHERE is_press OR json_extract(reply, '$.edits') NOTNULL")
    db.execute("DELETE FROM inbox WHERE json_extract(event, '$[0]') = 'ButtonPress'")
    db.execute(
        """DELETE FROM jobs
        WHERE json_extract(args, '$.edits') NOTNULL OR json_extract(args, '$.event.data') NOTNULL"""
    )
    db.execute(
        f"""UPDATE outbox SET reply = json_set(reply, '$.reply_to', NULL)
        WHERE {_numbered_by_account("chat_id")}"""
    )
    chats = f"chat IN (SELECT key FROM chats WHERE {_numbered_by_account('id')})"
    # Messages that wait to be handled still are, under the id 0, which matches no other.
    db.execute(
        f"UPDATE inbox SET event = json_replace(event, '$[1].id', 0, '$[1].reply_to[0]', 0) WHERE {chats}"
    )
    db.execute(f"DELETE FROM inbox WHERE {chats} AND json_extract(event, '$[0]') = 'Reaction'")
    db.execute(
        f"""UPDATE jobs SET args = json_replace(args, '$.event.id', 0, '$.event.reply_to[0]', 0)
        WHERE {chats} AND json_extract(args, '$.logged')"""
    )
    for table in ("jobs", "rounds"):
        db.execute(f"UPDATE {table} SET message_id = NULL WHERE {chats}")
    db.uncache()

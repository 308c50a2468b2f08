"""Recognises a replayed update. A message is also recognised by its own row."""

from gb.messages import Message
from gb.store.codec import dump_marks
from gb.store.database import Database

# Telegram keeps an update for one day.
_KEEP_SECONDS = 2 * 86400
_KEEP_POSTS = 14


def first_time(db: Database, event: str, now: float) -> bool:
    return bool(db.execute("INSERT OR IGNORE INTO seen VALUES (?, ?)", (event, int(now))).rowcount)


def first_post(db: Database, chat: int, day: str, now: float) -> bool:
    """Kept by count and not by age, so that a clock that leaps ahead and back repeats no day."""
    db.execute(
        """DELETE FROM seen WHERE event IN
        (SELECT event FROM seen WHERE event GLOB ? ORDER BY abs(time - ?) LIMIT -1 OFFSET ?)""",
        (f"post {chat} *", now, _KEEP_POSTS),
    )
    return first_time(db, f"post {chat} {day}", now)


def is_unchanged(db: Database, logged: int, edit: Message) -> bool:
    """A reaction can arrive as an edit. Hiding the same words as a spoiler is a change."""
    sql = "SELECT text = ? AND marks IS ? FROM messages WHERE key = ?"
    if not db.value(sql, edit.text, dump_marks(edit.entities), logged):
        return False
    hidden = {entity.url for entity in edit.entities if entity.url}
    return hidden.issubset(db.column("SELECT url FROM links WHERE message = ?", logged))


def put_off_greeting(db: Database, chat: int, until: float) -> None:
    first_time(db, f"greet {chat}", until)


def take_greetings(db: Database, now: float) -> list[int]:
    """The keys of the chats whose greeting has waited long enough."""
    due = "FROM seen WHERE event GLOB 'greet *' AND time <= ?"
    if events := db.column(f"SELECT event {due}", now):
        db.execute(f"DELETE {due}", (now,))
    return [int(event.split()[1]) for event in events]


def bookmark(db: Database) -> str | None:
    """The fingerprint of the last update that was handled."""
    mark: str | None = db.value("SELECT value FROM facts WHERE name = 'bookmark'")
    return mark


def set_bookmark(db: Database, mark: str) -> None:
    db.execute("INSERT OR REPLACE INTO facts VALUES ('bookmark', ?)", (mark,))


def prune(db: Database, now: float) -> None:
    db.execute("DELETE FROM seen WHERE abs(time - ?) > ? AND event NOT GLOB 'post *'", (now, _KEEP_SECONDS))

"""Recognises what has happened once already: a replayed update, or a day's post."""

from gb.store.database import Database

# Telegram keeps an update for one day.
_KEEP_SECONDS = 2 * 86400
_KEEP_POSTS = 14


def first_time(db: Database, event: str, now: float) -> bool:
    return db.changed("INSERT OR IGNORE INTO seen VALUES (?, ?)", event, int(now))


def first_post(db: Database, chat: int, day: str, now: float) -> bool:
    """Record a day's post, and say whether it is new. The last few are kept, whatever the clock says."""
    sql = """DELETE FROM seen WHERE event IN
        (SELECT event FROM seen WHERE event GLOB ? ORDER BY abs(time - ?) LIMIT -1 OFFSET ?)"""
    db.execute(sql, (f"post {chat} *", now, _KEEP_POSTS))
    return first_time(db, f"post {chat} {day}", now)


def prune(db: Database, now: float) -> None:
    db.execute("DELETE FROM seen WHERE abs(time - ?) > ? AND event NOT GLOB 'post *'", (now, _KEEP_SECONDS))

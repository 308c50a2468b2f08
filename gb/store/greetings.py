"""Greetings that wait, in case the group that GB has joined is about to become a supergroup."""

from gb.store.database import Database
from gb.store.seen import first_time


def put_off(db: Database, chat: int, until: float) -> None:
    first_time(db, f"greet {chat}", until)


def is_waiting(db: Database, chat: int) -> bool:
    return bool(db.value("SELECT 1 FROM seen WHERE event = ?", f"greet {chat}"))


def take_due(db: Database, now: float) -> list[int]:
    """The keys of the chats whose greeting has waited long enough."""
    due = "FROM seen WHERE event GLOB 'greet *' AND time <= ?"
    if events := db.column(f"SELECT event {due}", now):
        db.execute(f"DELETE {due}", (now,))
    return [int(event.split()[1]) for event in events]

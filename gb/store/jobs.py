"""Slow work that is owed. A job is deleted in the same transaction that stores its result."""

import json
from typing import Any, NamedTuple

from gb.store.database import Database


class Job(NamedTuple):
    key: int
    chat: int
    member: int | None
    message_id: int | None
    topic: int | None
    name: str
    args: dict[str, Any]


class Jobs:
    def __init__(self, db: Database) -> None:
        self.db = db

    def add(self, job: Job) -> None:
        self.db.execute(
            "INSERT INTO jobs VALUES (NULL, ?, ?, ?, ?, ?, ?)", (*job[1:-1], json.dumps(job.args))
        )

    def waiting(self) -> list[Job]:
        rows = self.db.execute("SELECT * FROM jobs ORDER BY key")
        return [Job._make((*row[:-1], json.loads(row[-1]))) for row in rows]

    def asked_by(self, member: int) -> int:
        return int(self.db.value("SELECT count(*) FROM jobs WHERE member = ?", member))

    def remove(self, job: Job) -> bool:
        """False if it is already gone."""
        return bool(self.db.execute("DELETE FROM jobs WHERE key = ?", (job.key,)).rowcount)

    def cancel(self, chat: int) -> None:
        self.db.execute("DELETE FROM jobs WHERE chat = ?", (chat,))

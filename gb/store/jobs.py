"""The queue of slow work. A job is deleted in the same transaction that stores its result."""

import json
from typing import Any, NamedTuple

from gb.store.database import Database


class Job(NamedTuple):
    """One piece of slow work, and the request that it answers."""

    key: int
    chat: int
    member: int | None
    message_id: int | None
    topic: int | None
    name: str
    args: dict[str, Any]


class Jobs:
    """The queue of every chat's jobs."""

    def __init__(self, db: Database) -> None:
        self.db = db

    def add(self, job: Job) -> None:
        self.db.execute(
            "INSERT INTO jobs VALUES (NULL, ?, ?, ?, ?, ?, ?, 0)", (*job[1:-1], json.dumps(job.args))
        )

    def waiting(self) -> list[Job]:
        rows = self.db.execute(
            "SELECT key, chat, member, message_id, topic, name, args FROM jobs ORDER BY key"
        )
        return [Job._make((*row[:-1], json.loads(row[-1]))) for row in rows]

    def newest(self) -> int:
        """Return the key of the latest job, or 0. Keys only grow."""
        return int(self.db.value("SELECT max(key) FROM jobs") or 0)

    def tries(self) -> dict[int, int]:
        """Return how often each job has been started, by key. Those never started are left out."""
        return dict(self.db.execute("SELECT key, tries FROM jobs WHERE tries"))

    def set_tries(self, job: Job, tries: int) -> None:
        self.db.execute("UPDATE jobs SET tries = ? WHERE key = ?", (tries, job.key))

    def asked_by(self, member: int) -> int:
        return int(self.db.value("SELECT count(*) FROM jobs WHERE member = ?", member))

    def remove(self, job: Job) -> bool:
        """Delete a job. False if it is already gone."""
        return self.db.changed("DELETE FROM jobs WHERE key = ?", job.key)

    def drop_message_ids(self, chat: int) -> None:
        """Make a chat's jobs answer in new messages. Under a new key, one that is running starts again."""
        for job in self.waiting():
            if job.chat == chat and (job.message_id or job.args.get("edits")):
                self.remove(job)
                args = job.args | {"edits": None} if "edits" in job.args else job.args
                self.add(job._replace(message_id=None, args=args))

    def cancel(self, chat: int) -> None:
        self.db.execute("DELETE FROM jobs WHERE chat = ?", (chat,))

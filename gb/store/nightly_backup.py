"""The nightly backup, made on a thread of its own from a snapshot, so that no chat waits for it."""

import logging
import shutil
import sqlite3
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from threading import Thread
from time import monotonic
from zoneinfo import ZoneInfo

from gb.store import backups
from gb.store.database import Database

logger = logging.getLogger(__name__)

# Before the voices train.
_HOUR = 2
# A bot that has just started has a backlog, and one that keeps crashing must not keep copying.
SETTLE_SECONDS = 600
RETRY_SECONDS = 3600


@dataclass(slots=True)
class Nightly:
    """The schedule and thread of one bot's nightly backup."""

    zone: ZoneInfo
    #: On the monotonic clock.
    not_before: float
    thread: Thread | None = None


_enabled: dict[Path, Nightly] = {}


def enable(home: Path, zone: str) -> Nightly:
    """Turn on nightly backups. Only `gb run` does, since only one copy of it runs at a time."""
    _enabled[home] = Nightly(ZoneInfo(zone), monotonic() + SETTLE_SECONDS)
    return _enabled[home]


def run(db: Database, home: Path, now: float) -> None:
    """Expires old backups, and starts the night's if it is owed. Cheap enough for every tick."""
    backups.expire(home, now)
    nightly = _enabled.get(home)
    if not nightly or monotonic() < nightly.not_before or (nightly.thread and nightly.thread.is_alive()):
        return
    evening = datetime.fromtimestamp(now, nightly.zone) - timedelta(hours=_HOUR)
    due = evening.replace(hour=_HOUR, minute=0, second=0, microsecond=0).timestamp()
    if any(due <= moment <= now for moment in backups.nightlies(home)):
        return
    nightly.not_before = monotonic() + RETRY_SECONDS
    nightly.thread = Thread(target=_back_up, args=(db.path, now), daemon=True)
    nightly.thread.start()


def _back_up(database: Path, now: float) -> None:
    try:
        backups.remove_unfinished(database.parent)
        free, wanted = shutil.disk_usage(database.parent).free, backups.room_wanted(database)
        if free < wanted:
            logger.warning(
                "The nightly backup was skipped: it wants %d MB free, and the disk has %d MB.",
                *(wanted // 10**6, free // 10**6),
            )
        else:
            backups.nightly(database, now)
    except (OSError, sqlite3.Error) as error:
        logger.error("The nightly backup failed: %s. `gb doctor` finds the cause.", error)

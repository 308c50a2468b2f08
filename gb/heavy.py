"""Makes memory-hungry jobs take turns, so that a small server never runs two at once."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock


@contextmanager
def turn(home: Path) -> Iterator[None]:
    """Waits until no other thread or process has the turn for this state folder. Not re-entrant.

    The system frees the lock when its holder dies, so a killed job blocks nobody.
    """
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(home / "heavy.lock"):
        yield


def be_killed_first() -> None:
    """If memory runs out, Linux is to end this process and not the bot, which is larger."""
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000", encoding="ascii")

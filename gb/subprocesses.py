"""Runs a heavy function in a short-lived child process, when there is memory for it.

The bot then never carries that work's memory, and never shares its interpreter lock with it.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from enum import Enum
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from gb.errors import GBError

T = TypeVar("T")
Args = TypeVarTuple("Args")

# A large picture takes a few seconds of CPU, but at low priority on a busy server it may wait long for them.
TIMEOUT = 180.0


class Size(Enum):
    """How much of the server's spare memory some work needs. Its value names the locks that it holds.

    There is room for one long job and one small picture, so that the picture need not wait for the job.
    """

    PICTURE = ("picture.lock",)
    LONG = ("heavy.lock",)
    # In this order, so that pictures go on while it waits for a long job.
    WHOLE = ("heavy.lock", "picture.lock")


@contextmanager
def turn(home: Path, size: Size = Size.LONG) -> Iterator[None]:
    """Waits until work of this size fits beside what other threads and processes do. Not re-entrant.

    The system frees a lock when its holder dies, so a killed job blocks nobody.
    """
    # Imported late: it brings in asyncio and ssl, which no child process needs.
    from filelock import FileLock

    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with ExitStack() as held:
        for name in size.value:
            held.enter_context(FileLock(home / name))
        yield


def be_killed_first() -> None:
    """Ask Linux to end this process, and not the larger bot, if memory runs out."""
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000", encoding="ascii")


class Subprocesses:
    """Runs heavy functions for one state folder, each in a child process and in its turn."""

    def __init__(self, home: Path) -> None:
        self._home = home.absolute()

    def run(
        self, function: Callable[[*Args], T], *args: *Args, timeout: float = TIMEOUT, size: Size = Size.LONG
    ) -> T:
        """Wait for a turn, then call a function in a child process. The call and its result are pickled."""
        try:
            with turn(self._home, size):
                child = subprocess.run(
                    [sys.executable, "-P", "-m", "gb.subprocesses", str(os.getpid()), size.name],
                    input=pickle.dumps((function, args)),
                    capture_output=True,
                    env=self._environment(),
                    timeout=timeout,
                )
        except subprocess.TimeoutExpired:
            raise GBError(f"A heavy job took over {timeout:g} s and was stopped.") from None
        except OSError as error:
            raise GBError(f"A heavy job could not start: {error}") from error
        if child.returncode < 0:
            raise GBError(
                f"A heavy job was ended by signal {-child.returncode}. Is the server out of memory?"
            )
        if child.returncode:
            cause = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise GBError(f"A heavy job failed: {cause}")
        result: T = pickle.loads(child.stdout)
        return result

    def _environment(self) -> dict[str, str]:
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("GB_")}
        return inherited | {
            # The child must find GB where this process did, also in a checkout that is not installed.
            "PYTHONPATH": os.pathsep.join(os.path.abspath(folder) for folder in sys.path),
            "MPLCONFIGDIR": str(self._home / "matplotlib"),
            "MPLBACKEND": "agg",
            "OMP_NUM_THREADS": "1",
            "OPENBLAS_NUM_THREADS": "1",
        }


def _end_with(parent: int) -> None:
    # A killed parent frees the heavy-job lock, so its child must not go on holding memory.
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


def _main() -> None:
    be_killed_first()
    if sys.platform != "win32":
        # A tenth of a busy core, unless the work is brief and someone is waiting for it.
        os.nice(0 if Size[sys.argv[2]] is Size.PICTURE else 10)
        threading.Thread(target=_end_with, args=(int(sys.argv[1]),), daemon=True).start()
    # Libraries make many objects as they load, and next to no garbage.
    gc.set_threshold(50_000)
    try:
        function, args = pickle.load(sys.stdin.buffer)
        pickle.dump(function(*args), sys.stdout.buffer)
    except GBError as error:
        sys.exit(str(error))
    except Exception as error:
        # Its own text can quote a message, and this goes to the log.
        place = traceback.extract_tb(error.__traceback__)[-1]
        sys.exit(f"{type(error).__name__} at {place.filename}:{place.lineno}")
    sys.stdout.flush()
    # Python would first free every object, which takes a tenth of a picture's time.
    os._exit(0)


if __name__ == "__main__":
    _main()

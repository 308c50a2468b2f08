"""Draws in a short-lived child process, so that the bot never carries matplotlib's memory."""

import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from gb import heavy
from gb.errors import GBError
from gb.reports.figures import Figure, Picture

# A picture takes a few seconds of CPU, but at low priority on a busy server it may wait long for them.
TIMEOUT = 120.0


class Painter:
    def __init__(self, home: Path, timeout: float = TIMEOUT) -> None:
        self._home = home.absolute()
        self._timeout = timeout

    def draw(self, figures: Sequence[Figure]) -> list[Picture]:
        """One picture for each figure. Blocks, first for its turn and then for the drawing."""
        if not figures:
            return []
        try:
            with heavy.turn(self._home):
                child = subprocess.run(
                    [sys.executable, "-P", "-m", "gb.reports.easel", str(os.getpid())],
                    input=pickle.dumps(list(figures)),
                    capture_output=True,
                    env=self._environment(),
                    timeout=self._timeout,
                )
        except subprocess.TimeoutExpired:
            raise GBError(f"Drawing took over {self._timeout:g} s and was stopped.") from None
        except OSError as error:
            raise GBError(f"Drawing could not start: {error}") from error
        if child.returncode < 0:
            raise GBError(f"Drawing was ended by signal {-child.returncode}. Is the server out of memory?")
        if child.returncode:
            cause = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise GBError(f"Drawing failed: {cause}")
        pictures: list[Picture] = pickle.loads(child.stdout)
        return pictures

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

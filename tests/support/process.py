"""The real `gb run`, in its own process, against the loopback services."""

import os
import re
import signal
import sqlite3
import struct
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Self

from tests.support.telegram import PATIENCE, TOKEN, FakeTelegram

ROOT = Path(__file__).resolve().parents[2]
_SHIFTED_CLOCK = Path(__file__).with_name("shifted_clock") / "sitecustomize.py"
_EQUAL_PRIORITY = "import os; os.nice = lambda increment: 0\n"


class GBProcess:
    """Keeps its state and output under `folder`, across restarts. Leaving a `with` block kills it.

    `now` starts a shifted wall clock, which `set_clock` can then move. `settings` override the environment.
    `patch` is Python source that runs first in GB and in its children, to plant a fault.
    Heavy jobs keep the usual priority unless `low_priority` is set, or the other tests would starve them.
    """

    def __init__(
        self,
        folder: Path,
        telegram: FakeTelegram,
        *,
        chats: Iterable[int] = (),
        wikipedia: str = "off",
        now: float | None = None,
        patch: str = "",
        low_priority: bool = False,
        **settings: str,
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.home = folder / "home"
        self.telegram = telegram
        self._folder = folder
        self._process: subprocess.Popen[bytes] | None = None
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("GB_")} | {
            "GB_TOKEN": TOKEN,
            "GB_HOME": str(self.home),
            "GB_CHATS": ",".join(map(str, chats)),
            "GB_API_URL": telegram.url,
            "GB_WIKIPEDIA_URL": wikipedia,
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
            **settings,
        }
        if now is not None:
            (folder / "clock").write_bytes(bytes(8))
            self.env["CLOCK_SHIFT_FILE"] = str(folder / "clock")
            self.set_clock(now)
            patch = _SHIFTED_CLOCK.read_text() + patch
        (folder / "patch").mkdir(exist_ok=True)
        (folder / "patch" / "sitecustomize.py").write_text(patch if low_priority else _EQUAL_PRIORITY + patch)
        self.env["PYTHONPATH"] = os.pathsep.join([str(folder / "patch"), str(ROOT)])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._process is not None:
            self.kill()

    def set_clock(self, now: float) -> None:
        """Move GB's wall clock and Telegram's together. They run on from there."""
        self.telegram.shift = now - time.time()
        with open(self.env["CLOCK_SHIFT_FILE"], "r+b") as file:
            file.write(struct.pack("d", self.telegram.shift))

    def launch(self) -> None:
        with (self._folder / "stdout").open("ab") as out, (self._folder / "stderr").open("ab") as err:
            self._process = subprocess.Popen(
                [sys.executable, "-m", "gb", "run"],
                cwd=ROOT,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                process_group=0,
            )

    def start(self) -> Self:
        """Launch, and wait for the first getUpdates."""
        polls, deadline = self.telegram.polls, time.monotonic() + PATIENCE
        self.launch()
        while self.telegram.polls == polls:
            if not self.running or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"gb run did not start polling:\n{self.output}")
            time.sleep(0.01)
        return self

    def wait(self) -> int:
        """The exit status."""
        assert self._process is not None
        return self._process.wait(PATIENCE)

    def stop(self) -> int:
        os.kill(self.pid, signal.SIGTERM)
        return self.wait()

    def kill(self) -> None:
        """SIGKILL, for its children too."""
        if self.running:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
        self.wait()

    def command(self, *arguments: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
        """Run another `gb` command on the same state."""
        return subprocess.run(
            [sys.executable, "-m", "gb", *arguments],
            cwd=ROOT,
            env=self.env,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
        )

    def rows(self, sql: str) -> list[Any]:
        """From GB's database. A single column comes as plain values."""
        with closing(sqlite3.connect(self.home / "gb.sqlite3")) as db:
            return [row if len(row) > 1 else row[0] for row in db.execute(sql)]

    def write(self, sql: str) -> None:
        with closing(sqlite3.connect(self.home / "gb.sqlite3", isolation_level=None)) as db:
            db.execute(sql)

    def until(self, look: Callable[[], object], what: str) -> None:
        """Wait for something that no request to Telegram announces."""
        deadline = time.monotonic() + PATIENCE
        while not look():
            assert time.monotonic() < deadline, f"no {what}:\n{self.output}"
            time.sleep(0.02)

    def catch_up(self) -> None:
        """Wait until every update is confirmed and handled."""
        self.telegram.drain()
        self.until(lambda: not self.rows("SELECT 1 FROM inbox LIMIT 1"), "empty inbox")

    def settle(self) -> None:
        """Wait until every update is confirmed and nothing is owed."""
        self.telegram.drain()
        self.until(
            lambda: not self.rows("SELECT 1 FROM inbox UNION SELECT 1 FROM jobs UNION SELECT 1 FROM outbox"),
            "end of work",
        )

    @property
    def pid(self) -> int:
        assert self._process is not None
        return self._process.pid

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def stdout(self) -> str:
        return (self._folder / "stdout").read_text(encoding="utf-8")

    @property
    def stderr(self) -> str:
        return (self._folder / "stderr").read_text(encoding="utf-8")

    @property
    def output(self) -> str:
        return self.stdout + self.stderr

    @property
    def pairing_code(self) -> str:
        """The latest one printed."""
        codes: list[str] = re.findall(r"/start@\w+ ([\w-]+)", self.stdout)
        assert codes, f"no pairing code in:\n{self.output}"
        return codes[-1]

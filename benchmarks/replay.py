"""Replays real Hinglish chat through `gb run` over a loopback Bot API, and reports its peak memory.

Run with `python -m benchmarks.replay`. It fails if a message is lost or the memory limit is passed.
"""

import json
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.support.process import GBProcess
from tests.support.telegram import FakeTelegram, user
from tools.corpora import EVAL, rows

LINES = EVAL / "spelling" / "hinglish-chat.jsonl"
LIMIT_MB = 250
CHAT = -1
MEMBERS = [user(n, f"Dost {n}") for n in range(1, 9)]


def resident(root: psutil.Process) -> int:
    """Bytes in use now, child processes included."""
    total = 0
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


def high_water_mark(pid: int) -> int:
    """Linux's own record of one process's peak, which no sampling can miss."""
    status = Path(f"/proc/{pid}/status")
    return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 if status.exists() else 0


def main() -> None:
    if not LINES.exists():
        sys.exit(f"{LINES} is missing. Set GB_SHARED to the folder that holds eval/.")
    texts = [row["text"] for row in rows(LINES)]
    with (
        TemporaryDirectory() as folder,
        FakeTelegram() as telegram,
        GBProcess(Path(folder), telegram, chats=[CHAT]) as gb,
    ):
        process = psutil.Process(gb.start().pid)
        began, cpu_before, peak = time.monotonic(), sum(process.cpu_times()[:2]), 0
        for n, text in enumerate(texts):
            telegram.say(CHAT, MEMBERS[n % len(MEMBERS)], text)
        while telegram.unconfirmed:
            if not gb.running:
                sys.exit(f"gb run ended early:\n{gb.output}")
            peak = max(peak, resident(process))
            time.sleep(0.02)
        seconds, cpu = time.monotonic() - began, sum(process.cpu_times()[:2]) - cpu_before
        peak_mb = max(peak, resident(process), high_water_mark(gb.pid)) / 1e6
        gb.stop()
        counts = json.loads(gb.command("stats", f"--chat={CHAT}", "--all", "--json").stdout)

    stored = sum(counts["messages"].get(member["first_name"], 0) for member in MEMBERS)
    print(f"messages stored  {stored} of {len(texts)}")
    print(f"gaalis           {sum(counts['gaalis'].values())}")
    print(f"corrections      {sum(counts['corrections'].values())}")
    print(f"time             {seconds:.2f} s ({cpu:.2f} s of GB's CPU)")
    print(f"peak memory      {peak_mb:.0f} MB (limit {LIMIT_MB})")
    if stored != len(texts) or peak_mb > LIMIT_MB or telegram.violations:
        sys.exit(" ".join(["Failed.", *telegram.violations]))


if __name__ == "__main__":
    main()

"""Time from an update to its reply, at 100 updates/s: `python -m benchmarks.latency`.

Nine updates in ten are real chat and the tenth is a command. Commands go round 40 otherwise quiet chats, so
Telegram's limits on sending never bind. The clock runs from when Telegram has the update to when it has the
reply. It runs plain, while charts are drawn without a pause, and while a voice trains.
It fails if a target is missed.
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import cycle, islice
from math import ceil

from benchmarks import live
from benchmarks.history import chat_lines
from gb.statistics.views import VIEWS
from tests.support.process import ROOT, GBProcess
from tools.corpora import CORPORA

TARGET_MS = 50
RATE = 100
COMMAND_EVERY = 10
CHATS = live.chat_ids(48)
BUSY, CHARTED, ASKING = CHATS[:5], CHATS[5:8], CHATS[8:]
# Their number shares no factor with that of the chats, so that every chat gets each in turn.
COMMANDS = ("/yk adda Gali 4", "/yd adda", "/g", "/help", "/r", "/a", "/dhoond chai")


class Charts:
    """Keeps one chart owed in each of a few chats, so that the next is waiting when one is done."""

    def __init__(self, telegram: live.Crowd) -> None:
        self._telegram = telegram
        self._views = cycle(VIEWS)
        self._asked = dict.fromkeys(CHARTED, 0)

    def top_up(self) -> None:
        for chat, asked in self._asked.items():
            if len(self._telegram.sent_to(chat)) >= asked:
                self._telegram.say(chat, live.MEMBERS[0], f"/stats {next(self._views)} all")
                self._asked[chat] += 1


def measure(
    gb: GBProcess, telegram: live.Crowd, lines: Iterator[str], updates: int, charts: Charts | None
) -> dict[str, list[float]]:
    """Milliseconds to each reply, by command."""
    asked: dict[tuple[int, int | None], tuple[str, float]] = {}
    turns = zip(cycle(ASKING), cycle(live.MEMBERS), cycle(COMMANDS))
    began = time.monotonic()
    for n in range(updates):
        # By the clock and not by the replies, or a stall would thin out its own evidence.
        time.sleep(max(0, began + n / RATE - time.monotonic()))
        if n % COMMAND_EVERY:
            telegram.chatter(BUSY, [next(lines)])
            continue
        chat, member, text = next(turns)
        at = time.monotonic()
        asked[chat, telegram.say(chat, member, text)["message_id"]] = text.split()[0], at
        live.require_alive(gb)
        if charts:
            charts.top_up()

    def answers() -> dict[tuple[int, int | None], float] | None:
        first = {(sent.chat_id, sent.reply_to): sent.at for sent in reversed(telegram.sent)}
        return first if asked.keys() <= first.keys() else None

    answered = telegram.wait(answers, "reply to every command")
    delays: dict[str, list[float]] = {}
    for key, (command, at) in asked.items():
        delays.setdefault(command, []).append((answered[key] - at) * 1000)
    return delays


@contextmanager
def training(gb: GBProcess, seconds: int) -> Iterator[None]:
    book = CORPORA / "voices" / "war_and_peace.txt"
    line = [sys.executable, "-m", "gb", "voice", "add", "book", str(book), f"--minutes={(seconds + 5) / 60}"]
    with subprocess.Popen(
        line, cwd=ROOT, env=gb.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as trainer:
        yield
    if trainer.returncode:
        sys.exit("The training failed, so that run shows nothing.")


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[ceil(share * len(values)) - 1]


def run(pool: list[str], seconds: int, past: int, beside: str) -> bool:
    drawing = beside == "charts"
    lines = cycle(reversed(pool))
    with live.running(CHATS, past, len(BUSY + CHARTED)) as (gb, telegram):
        # Untimed, so that loading is left out.
        telegram.chatter(BUSY, [*islice(lines, 100), *COMMANDS])
        live.catch_up(gb, telegram)
        with training(gb, seconds) if beside == "training" else nullcontext():
            time.sleep(2)
            delays = measure(gb, telegram, lines, seconds * RATE, Charts(telegram) if drawing else None)
        drawn = sum(sent.picture is not None for sent in telegram.sent if sent.chat_id in CHARTED)
    every = [delay for some in delays.values() for delay in some]
    p50, p99 = percentile(every, 0.5), percentile(every, 0.99)
    print(
        f"Beside {f'{drawn} charts' if drawing else beside}: {len(every)} replies, p50 {p50:.1f} ms, "
        f"p99 {p99:.1f} ms (target {TARGET_MS}: {live.verdict(p99 < TARGET_MS)})"
    )
    for command, some in delays.items():
        print(f"  {command:<8} p50 {percentile(some, 0.5):6.1f}   slowest {max(some):6.1f}", flush=True)
    if drawing and not drawn:
        sys.exit("No chart was finished, so that run shows nothing. Give more --seconds.")
    return p99 < TARGET_MS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=30, metavar="N", help="of each run")
    parser.add_argument("--history", type=int, default=20_000, metavar="N", help="messages to draw from")
    args = parser.parse_args()
    if args.seconds < 1 or args.history < 100:
        parser.error("--seconds starts at 1, and --history at 100")
    pool = chat_lines()
    met = [run(pool, args.seconds, args.history, beside) for beside in ("nothing", "charts", "training")]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()

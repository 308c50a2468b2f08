"""GB's rate against a python-telegram-bot that does nothing: `python -m benchmarks.speed`.

Both get the same real chat from a loopback Bot API, each in its own process. GB runs with its default
settings, so every feature is on and each batch is on disk before it is confirmed. A hundred untimed messages
go first, so that loading is left out of the rates. It fails if a message is lost or a target is missed.
"""

import argparse
import subprocess
import sys
import time
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks import live
from benchmarks.history import chat_lines
from gb.features.spelling.corrections import STALE_SECONDS
from gb.store.chats import Chats
from gb.store.database import Database
from tests.support.telegram import TOKEN
from tools.corpora import rows

TARGET_RATIO = 0.4
TARGET_MB = 170
CHATS = live.chat_ids(5)
WARM_UP = 100

# The library confirms updates before it handles them, so this reports when its queue is empty too.
IDLE_BOT = """
import asyncio, sys
from telegram import Update
from telegram.ext import Application, TypeHandler
from telegram.request import HTTPXRequest

async def nothing(update, context):
    pass

async def main(url, token):
    calls, polls = (HTTPXRequest(httpx_kwargs={"trust_env": False}) for _ in range(2))
    builder = Application.builder().token(token).base_url(f"{url}/bot")
    app = builder.request(calls).get_updates_request(polls).build()
    app.add_handler(TypeHandler(Update, nothing))
    await app.initialize()
    await app.start()
    await app.updater.start_polling()
    while await asyncio.to_thread(sys.stdin.readline):
        await app.update_queue.join()
        print("handled", flush=True)

asyncio.run(main(*sys.argv[1:]))
"""


class Run(NamedTuple):
    seconds: float
    cpu: float
    peak_mb: float


def run_gb(warm_up: list[str], texts: list[str], past: int, cooldown: bool) -> Run:
    with live.running(CHATS, past) as (gb, telegram):
        telegram.chatter(CHATS, warm_up)
        live.catch_up(gb, telegram)
        if not cooldown:
            with closing(Database(gb.home / "gb.sqlite3")) as db, db.transaction():
                for chat in Chats(db).all():
                    chat.configure(cooldown_minutes=0)
        cpu, began = live.cpu_seconds(gb.pid), telegram.chatter(CHATS, texts)
        live.catch_up(gb, telegram)
        run = Run(time.monotonic() - began, live.cpu_seconds(gb.pid) - cpu, live.peak_mb(gb.pid))
        if (stored := live.stored(gb) - past) != telegram.said:
            sys.exit(f"GB stored {stored:,} of {telegram.said:,} messages.")
    if run.seconds > STALE_SECONDS:
        sys.exit(f"The run took over {STALE_SECONDS} s, so GB skipped corrections. Give fewer --messages.")
    return run


def run_idle(warm_up: list[str], texts: list[str]) -> Run:
    with (
        live.Crowd() as telegram,
        subprocess.Popen(
            [sys.executable, "-c", IDLE_BOT, telegram.url, TOKEN],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        ) as bot,
    ):

        def feed(lines: list[str]) -> float:
            assert bot.stdin and bot.stdout
            began = telegram.chatter(CHATS, lines)
            while telegram.unconfirmed and bot.poll() is None:
                time.sleep(0.005)
            if bot.poll() is not None or not (bot.stdin.write(b"\n") and bot.stdout.readline()):
                sys.exit("The idle bot ended early.")
            return time.monotonic() - began

        try:
            feed(warm_up)
            cpu = live.cpu_seconds(bot.pid)
            return Run(feed(texts), live.cpu_seconds(bot.pid) - cpu, live.peak_mb(bot.pid))
        finally:
            bot.kill()


def show(name: str, run: Run, messages: int) -> None:
    rate = messages / run.seconds
    print(f"{name:<14}{rate:>7,.0f} updates/s {run.cpu:>7.2f} s of CPU {run.peak_mb:>5.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=20_000, metavar="N")
    parser.add_argument("--rounds", type=int, default=1, metavar="N", help="alternate, and take medians")
    parser.add_argument("--history", type=int, default=0, metavar="N", help="messages stored beforehand")
    parser.add_argument("--lines", type=Path, metavar="FILE", help="JSON Lines with `text`; may repeat")
    parser.add_argument("--no-cooldown", action="store_true", help="so that every message is spell-checked")
    args = parser.parse_args()
    if min(args.messages, args.rounds) < 1 or args.history < 0:
        parser.error("--messages and --rounds start at 1, and --history at 0")
    pool = [row["text"] for row in rows(args.lines) if row["text"].strip()] if args.lines else chat_lines()
    if not pool:
        parser.error("there are no lines to send")
    # From the end, because a history is made from the start.
    lines = list(islice(cycle(reversed(pool)), WARM_UP + args.messages))
    warm_up, texts = lines[:WARM_UP], lines[WARM_UP:]

    print(f"{len(texts):,} messages ({len(set(texts)):,} distinct), after a history of {args.history:,}")
    idle, gb = [], []
    for _ in range(args.rounds):
        idle.append(run_idle(warm_up, texts))
        show("idle bot", idle[-1], len(texts))
        gb.append(run_gb(warm_up, texts, args.history, not args.no_cooldown))
        show("GB", gb[-1], len(texts))
    if args.rounds > 1:
        for name, runs in (("median idle", idle), ("median GB", gb)):
            show(name, Run(*map(median, zip(*runs, strict=True))), len(texts))

    # Neighbouring runs see much the same machine, so each round has its own ratio.
    ratio = median(theirs.seconds / ours.seconds for theirs, ours in zip(idle, gb, strict=True))
    by_cpu = sum(run.cpu for run in idle) / max(sum(run.cpu for run in gb), 0.01)
    peak = max(run.peak_mb for run in gb)
    fast, small = ratio >= TARGET_RATIO, peak <= TARGET_MB
    print("stored        all")
    print(f"ratio         {ratio:.1%} (target {TARGET_RATIO:.0%}: {live.verdict(fast)}); by CPU {by_cpu:.1%}")
    print(f"peak memory   {peak:.0f} MB (target {TARGET_MB}: {live.verdict(small)})")
    sys.exit(not (fast and small))


if __name__ == "__main__":
    main()

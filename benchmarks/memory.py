"""Memory during heavy jobs, and over a long run: `python -m benchmarks.memory [jobs|long]`.

`jobs` gives the peak of the bot and all other GB processes together during each job, on a long history. It
adds the bot's size now to the others' peaks so far, and counts shared pages in each, so it errs high.
During the report and the import, another chat asks for pictures, and their waits are given too.
`long` feeds the bot ever new messages and gives its size along the way. Either fails if its target is missed.
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from random import Random
from statistics import linear_regression, median
from string import ascii_lowercase
from typing import NamedTuple

import psutil

from benchmarks import importing, live
from benchmarks.history import chat_lines
from gb.statistics.views import VIEWS
from tests.support.process import ROOT, GBProcess
from tests.support.telegram import Sent
from tools.corpora import CORPORA

TARGET_MB = 400
#: The most that the bot may grow over the second half of the long run, when its caches should be full.
FLAT_MB = 5
ADMIN = live.MEMBERS[0]
COMMANDS = ("/yk adda Gali 4", "/yd adda", "/g", "/r", "/a", "/dhoond chai", "/shabd", "/roman नमस्ते")
_PATIENCE = 3600


class Bench(NamedTuple):
    gb: GBProcess
    telegram: live.Crowd
    chat: int
    #: How many messages an import brings.
    imported: int

    def ask(self, text: str) -> Sent:
        """Sends a command, and waits for its first reply."""
        asked = self.telegram.say(self.chat, ADMIN, text)["message_id"]
        deadline = time.monotonic() + _PATIENCE
        while not (replies := [sent for sent in self.telegram.sent_to(self.chat) if sent.reply_to == asked]):
            live.require_alive(self.gb)
            if time.monotonic() > deadline:
                sys.exit(f"{text} got no reply.")
            time.sleep(0.05)
        return replies[0]

    def draw(self, text: str) -> None:
        if not (reply := self.ask(text)).picture:
            sys.exit(f"{text} gave no picture: {reply.text}\n{self.gb.output}")

    def command(self, *arguments: str) -> None:
        """Runs `gb` beside the bot, for as long as it takes."""
        line = [sys.executable, "-m", "gb", *arguments]
        done = subprocess.run(line, cwd=ROOT, env=self.gb.env, capture_output=True, encoding="utf-8")
        if done.returncode:
            sys.exit(f"gb {arguments[0]} failed:\n{done.stderr}")


def pictures(bench: Bench) -> None:
    for view in VIEWS:
        # A view with too little in this history is a line of text.
        bench.ask(f"/stats {view} all")
    bench.draw("/me all")


def wrapped(bench: Bench) -> None:
    # Last year is a whole one on any day.
    bench.draw(f"/wrapped {time.gmtime().tm_year - 1}")


def report(bench: Bench) -> None:
    bench.command("report", f"--chat={bench.chat}", f"--output={bench.gb.home / 'report.html'}")


def recount(bench: Bench) -> None:
    if "Purana hisaab: +" not in (reply := bench.ask("/a add hai")).text:
        sys.exit(f"The recount found nothing: {reply.text}")


def import_(bench: Bench) -> None:
    export = bench.gb.home / "export.json"
    importing.write(export, "telegram", bench.imported)
    bench.command("import", str(export), "--chat=-100")
    if (added := bench.gb.rows("SELECT count(*) FROM messages WHERE imported NOTNULL")[0]) != bench.imported:
        sys.exit(f"The import stored {added:,} of {bench.imported:,} messages.")


def talk(bench: Bench) -> None:
    for text in ("GB kaisa hai", "/therapist my boss hates me", "GB kal 6 baje chai yaad dilana"):
        bench.ask(text)
    for line in chat_lines()[:8]:
        bench.ask(f"GB, {line}")


def training(bench: Bench) -> None:
    """With voices loaded in the bot, and then the largest text that there is to train on."""
    bench.command("voice", "train", f"--chat={bench.chat}", "--minutes=0.3")
    if "nakal" not in (reply := bench.ask("/mimic")).text:
        sys.exit(f"The chat got no voice: {reply.text}")
    for text in ("/wernicke how was the war?", "/voice wilde", "GB, my dear lady, how charming", "GB hello"):
        bench.ask(text)
    bench.command("voice", "add", "book", str(CORPORA / "voices" / "war_and_peace.txt"), "--minutes=0.3")


def with_pictures(job: Callable[[Bench], None], bench: Bench) -> None:
    """Does a long job while another chat keeps asking for the heaviest of a week's pictures."""
    other, waits = bench._replace(chat=-2 if bench.chat == -1 else -1), []
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(job, bench)
        # A group may be sent 20 messages a minute.
        while not wait([running], timeout=2.5).done:
            began = time.monotonic()
            other.draw("/stats cloud 7d")
            waits.append(time.monotonic() - began)
        running.result()
    if waits:
        print(f"{len(waits)} pictures: median {median(waits):.1f} s, slowest {max(waits):.1f} s")


#: Each returns when its work is over, and exits if the work was not done.
JOBS: dict[str, Callable[[Bench], None]] = {
    "pictures": pictures,
    "wrapped": wrapped,
    "report": partial(with_pictures, report),
    "recount": recount,
    "import": partial(with_pictures, import_),
    "talk": talk,
    "training": training,
}


def together(bot: int) -> tuple[float, float]:
    """The megabytes of the bot, and of every other process that this one or the bot started."""
    others = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error, OSError):
            parent = process.parent()
            # Between fork and exec a child shows its parent's memory as its own.
            if process.pid != bot and parent and process.cmdline() != parent.cmdline():
                others += live.peak_mb(process.pid)
    return live.resident_mb(bot), others


def varied(pool: list[str]) -> Iterator[str]:
    """Halves of real lines joined at random, a third with a slip, so that no cache ever has them all."""
    random = Random(4)
    while True:
        if random.random() < 0.002:
            yield random.choice(COMMANDS)
            continue
        first, second = random.choice(pool).split(), random.choice(pool).split()
        text = " ".join(first[: len(first) // 2 + 1] + second[len(second) // 2 :]) or "haan"
        if random.random() < 1 / 3:
            at = random.randrange(len(text))
            text = text[:at] + random.choice(ascii_lowercase) + text[at + 1 :]
        yield text


def feed(gb: GBProcess, telegram: live.Crowd, chats: list[int], texts: Iterator[str], count: int) -> None:
    # A little at a time, because GB does not check the spelling of a message that has waited long.
    for done in range(0, count, 1000):
        telegram.chatter(chats, islice(texts, min(1000, count - done)))
        live.catch_up(gb, telegram)


def heavy_jobs(args: argparse.Namespace, texts: Iterator[str]) -> bool:
    chats, worst = live.chat_ids(args.chats), 0.0
    print(f"{args.history:,} messages in {args.chats} chats, and {args.warm_up:,} more live", flush=True)
    with live.running(chats, args.history) as (gb, telegram), ThreadPoolExecutor(1) as thread:
        feed(gb, telegram, chats, texts, args.warm_up)
        print(f"{'job':<10}{'total MB':>9}{'bot':>6}{'others':>8}{'seconds':>9}")
        # A chat each, so that no job waits out the limit on sending that the last one used up.
        for name, chat in zip(args.job or JOBS, cycle(chats)):
            telegram.admins[chat] = [ADMIN]
            began, peak = time.monotonic(), together(gb.pid)
            job = thread.submit(JOBS[name], Bench(gb, telegram, chat, args.imported))
            while not wait([job], timeout=0.02).done:
                peak = max(peak, together(gb.pid), key=sum)
            job.result()
            worst, seconds = max(worst, sum(peak)), time.monotonic() - began
            print(f"{name:<10}{sum(peak):>9.0f}{peak[0]:>6.0f}{peak[1]:>8.0f}{seconds:>9.1f}", flush=True)
    print(f"peak {worst:.0f} MB (target {TARGET_MB}: {live.verdict(worst <= TARGET_MB)})")
    return worst <= TARGET_MB


def long_run(args: argparse.Namespace, texts: Iterator[str]) -> bool:
    chats, step, sizes = live.chat_ids(args.chats), args.messages // 20, []
    print(f"{'messages':>9}{'MB':>7}{'updates per CPU second':>24}")
    with live.running(chats) as (gb, telegram):
        for _ in range(20):
            cpu = live.cpu_seconds(gb.pid)
            feed(gb, telegram, chats, texts, step)
            sizes.append(live.resident_mb(gb.pid))
            rate = step / max(live.cpu_seconds(gb.pid) - cpu, 0.01)
            print(f"{telegram.said:>9,}{sizes[-1]:>7.1f}{rate:>24,.0f}", flush=True)
        peak = live.peak_mb(gb.pid)
        if (stored := live.stored(gb)) != telegram.said:
            sys.exit(f"GB stored {stored:,} of {telegram.said:,} messages.")
    # A fitted line, so that one cache emptying at the right moment does not hide a leak.
    growth = linear_regression(range(11), sizes[-11:]).slope * 10
    flat = growth <= FLAT_MB
    print(
        f"peak {peak:.0f} MB; {growth:+.1f} MB over the second half (at most {FLAT_MB}: {live.verdict(flat)})"
    )
    return flat


PARTS = {"jobs": heavy_jobs, "long": long_run}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="both by default")
    parser.add_argument("--chats", type=int, default=50, metavar="N", help="2 is the hardest case for a job")
    parser.add_argument("--job", action="append", choices=JOBS, help="only this job; can be repeated")
    parser.add_argument("--history", type=int, default=1_000_000, metavar="N", help="stored before the jobs")
    parser.add_argument("--warm-up", type=int, default=20_000, metavar="N", help="said before the jobs")
    parser.add_argument("--imported", type=int, default=200_000, metavar="N", help="messages in the import")
    parser.add_argument("--messages", type=int, default=600_000, metavar="N", help="in the long run")
    args = parser.parse_args()
    if min(args.chats - 1, args.history, args.imported) < 1 or args.messages < 20:
        parser.error("--history and --imported start at 1, --chats at 2, and --messages at 20")
    pool = chat_lines()
    met = [part(args, varied(pool)) for name, part in PARTS.items() if args.part in (None, name)]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()

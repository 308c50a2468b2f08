"""How well requests are read, and ordinary talk left alone: `python -m benchmarks.requests [NAME...]`.

Each sentence is said to a real bot, in a group that has stored nothing. `--chat FILE` adds a WhatsApp export
as a source of ordinary sentences, and `--errors` lists what went wrong.
"""

import argparse
import json
import re
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from gb.language.engine import Engine
from gb.messages import Reply
from gb.registry import REGISTRY
from gb.understanding.heard import hear
from gb.understanding.resolver import resolve
from tests.support.group import ASHA, KABIR, MEERA, RAVI, World
from tools.corpora import EVAL, rows

_ZONE = ZoneInfo("Asia/Kolkata")
_TABLES = (
    "notes",
    "reminders",
    "ledger_entries",
    "checklist_items",
    "checklists",
    "polls",
    "nicknames",
    "incidents",
)
_ORDINARY_DOMAINS = ("banking", "auto_and_commute", "travel", "kitchen_and_dining", "none")
_REAL_TROUBLE = ("report_fraud", "lost_luggage", "account_blocked", "pin_change")
#: The text of one line of a WhatsApp export: `1/2/21, 10:00 - Ravi: haan`.
_WHATSAPP_LINE = re.compile(r"^(?:\d.{5,25} -|\[.{10,25}\]) [^:\n]+: (?![<\u200e])(.+)$", re.MULTILINE)


class Result(NamedTuple):
    """What one sentence led to."""

    replies: list[Reply]
    #: How many rows it stored.
    rows: int
    #: The due time and text of each reminder.
    reminders: list[tuple[int, str]]

    @property
    def text(self) -> str:
        return " ".join(reply.text for reply in self.replies)


@cache
def _engine() -> Engine:
    return Engine(None)


@contextmanager
def group_of_four() -> Iterator[Any]:
    with tempfile.TemporaryDirectory() as folder:
        group = World(Path(folder), _engine()).group(-100)
        for person in (ASHA, RAVI, MEERA, KABIR):
            group.say("hello", person)
        yield group


def say_each(sentences: list[tuple[str, float | None]]) -> Iterator[Result]:
    """Say each at its time, or two days after the last, and clear away whatever it stored."""
    with group_of_four() as group:
        world = group.world
        for text, now in sentences:
            world.now = now or world.now + 2 * 86400
            replies = group.send(f"GB {text}")
            stored = sum(world.db.value(f"SELECT count(*) FROM {table}") for table in _TABLES)
            yield Result(replies, stored, world.db.execute("SELECT due, text FROM reminders").fetchall())
            for table in (*_TABLES, "exchanges", "messages"):
                world.db.execute(f"DELETE FROM {table}")
            world.db.uncache()


def ordinary(name: str, sentences: list[str], errors: bool) -> None:
    sample = Random(0).sample(sentences, min(1000, len(sentences)))
    counts = {"kind words": 0, "helplines": 0, "rows stored": 0}
    for text, result in zip(sample, say_each([(text, None) for text in sample]), strict=True):
        found = (any(reply.source == "care" for reply in result.replies), "14416" in result.text, result.rows)
        counts = {what: count + more for (what, count), more in zip(counts.items(), found, strict=True)}
        if errors and any(found):
            print(f"  {text}\n      {result.text[:100]!r}")
    print(
        f"{name}, {len(sample):,} ordinary sentences:", ", ".join(f"{n} {what}" for what, n in counts.items())
    )


def clinc(errors: bool) -> None:
    found = rows(EVAL / "requests" / "clinc.jsonl")
    texts = [
        r["text"] for r in found if r["domain"] in _ORDINARY_DOMAINS and r["intent"] not in _REAL_TROUBLE
    ]
    ordinary("CLINC150", texts, errors)


def times(errors: bool) -> None:
    cases, right, wrong = list(rows(EVAL / "requests" / "times.jsonl")), 0, 0
    said = [
        (row["text"], datetime.fromisoformat(row["now"]).replace(tzinfo=_ZONE).timestamp()) for row in cases
    ]
    for row, result in zip(cases, say_each(list(said)), strict=True):
        dues = {f"{datetime.fromtimestamp(due, _ZONE):%Y-%m-%d %H:%M}" for due, _ in result.reminders}
        is_right = not dues.isdisjoint(row["due"])
        right, wrong = right + is_right, wrong + (bool(dues) and not is_right)
        if errors and not is_right:
            print(f"  {json.dumps(row, ensure_ascii=False)}\n      {result.text[:100]!r}")
    print(
        f"Recognizers-Text, {len(cases)} times: {right / len(cases):.1%} set rightly, {wrong} set otherwise"
    )


def top(errors: bool) -> None:
    found = (row for row in rows(EVAL / "requests" / "top.jsonl") if row["intent"] == "CREATE_REMINDER")
    slotted = ((row["text"], dict(row["slots"])) for row in found)
    cases = [(text, slots["TODO"]) for text, slots in slotted if {"TODO", "DATE_TIME"} <= slots.keys()]
    right = 0
    for (text, subject), result in zip(cases, say_each([(text, None) for text, _ in cases]), strict=True):
        wanted = set(subject.lower().split())
        got = [set(words.lower().split()) for _, words in result.reminders]
        right += (is_right := any(len(wanted & words) >= 0.6 * len(wanted | words) for words in got))
        if errors and not is_right:
            print(f"  {text} [{subject}]\n      {result.text[:120]!r}")
    print(f"Hinglish-TOP, {len(cases)} reminders: {right / len(cases):.1%} set with their subject")


def speed(errors: bool) -> None:
    """The CPU time from a sentence to its request, once the models are loaded."""
    texts, seconds = [row["say"] for row in rows(EVAL / "talk" / "friends-requests.jsonl")], []
    with group_of_four() as group:
        for text in texts * 2:
            ctx = group.context(text)
            began = time.process_time()
            if kind := REGISTRY.intents.get((heard := hear(ctx, text)).guess.intent):
                resolve(heard, kind)
            seconds.append(time.process_time() - began)
    cuts = statistics.quantiles(seconds[len(texts) :], n=20)
    print(f"Reading a sentence: median {cuts[9] * 1e3:.1f} ms, p95 {cuts[18] * 1e3:.1f} ms")


def main() -> None:
    benchmarks = {run.__name__: run for run in (clinc, times, top, speed)}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.requests", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(benchmarks))
    parser.add_argument("--chat", type=Path, action="append", default=[])
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    for name in arguments.names or ([] if arguments.chat else benchmarks):
        benchmarks[name](arguments.errors)
    for path in arguments.chat:
        lines = _WHATSAPP_LINE.findall(path.read_text(encoding="utf-8"))
        ordinary(
            path.name, sorted({line for line in lines if 3 <= len(line.split()) <= 30}), arguments.errors
        )


if __name__ == "__main__":
    main()

"""The friends' set, through the real `gb chat EXPORT --json`: `python -m benchmarks.friends`."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from typing import Annotated, Any, TypeAlias
from zoneinfo import ZoneInfo

import typer

from tools.corpora import CORPORA, EVAL, lines, rows

Row: TypeAlias = dict[str, Any]

ZONE = "Asia/Kolkata"
_OTHER_CHAT = {"hinglish/cmu_dog.txt": 7_000, "hinglish/phinc.txt": 7_000, "english/chitchat.txt": 6_000}
_LONGEST_HISTORY = 900


def burying(members: list[str]) -> list[Row]:
    """Other chat, spread over the same members at night."""
    random = Random(0)
    texts = [
        text for name, size in _OTHER_CHAT.items() for text in random.sample(lines(CORPORA / name), size)
    ]
    return [
        {
            "id": 1_000_000 + at,
            "days_ago": random.randint(3, 400),
            "time": f"{random.randint(2, 5):02}:{random.randrange(60):02}",
            "member": random.choice(members),
            "text": text,
            "reply_to": None,
        }
        for at, text in enumerate(texts)
    ]


def as_export(chat: list[Row]) -> Row:
    """As Telegram Desktop writes it."""
    today = datetime.now(ZoneInfo(ZONE)).replace(hour=0, minute=0, second=0, microsecond=0)
    users = {name: at for at, name in enumerate(dict.fromkeys(row["member"] for row in chat), 1)}
    chat = sorted(chat, key=lambda row: (-row["days_ago"], row["time"]))
    ids = {row["id"]: at for at, row in enumerate(chat, 1)}
    messages = []
    for row in chat:
        hours, minutes = map(int, row["time"].split(":"))
        moment = today + timedelta(days=-row["days_ago"], hours=hours, minutes=minutes)
        messages.append(
            {
                "id": ids[row["id"]],
                "type": "message",
                "date": moment.replace(tzinfo=None).isoformat(),
                "date_unixtime": str(int(moment.timestamp())),
                "from": row["member"],
                "from_id": f"user{users[row['member']]}",
                "text": row["text"],
                "reply_to_message_id": ids.get(row["reply_to"]),
            }
        )
    return {"name": "Friends", "type": "private_supergroup", "id": 1, "messages": messages}


def ask(chat: list[Row], requests: list[Row]) -> list[list[Row]]:
    """GB's replies to each request."""
    typed = [line for row in requests for line in (f":as {row['as']}", " ".join(row["say"].splitlines()))]
    with tempfile.TemporaryDirectory() as folder:
        export = Path(folder, "result.json")
        export.write_text(json.dumps(as_export(chat)), encoding="utf-8")
        output = subprocess.run(
            [sys.executable, "-m", "gb", "chat", str(export), "--json"],
            input="".join(f"{line}\n" for line in typed),
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"GB_HOME": folder, "GB_TIMEZONE": ZONE, "GB_WIKIPEDIA_URL": "off"},
            check=True,
        ).stdout
    return [json.loads(line)["replies"] for line in output.splitlines()[1::2]]


def text_of(replies: list[Row]) -> str:
    return "\n".join(reply["text"] for reply in replies)


def fault(row: Row, replies: list[Row]) -> str:
    """Why the replies are wrong; empty if they are right."""
    kind, text, kinds = row["kind"], text_of(replies), {reply["kind"] for reply in replies}
    if said := [pattern for pattern in row["never"] if re.search(pattern, text, re.IGNORECASE)]:
        return f"said {said}"
    if kind == "secret":
        return ""
    if not replies:
        return "silent"
    if ("puzzled" in kinds) != (kind == "absent"):
        return "not puzzled" if kind == "absent" else "puzzled"
    if kind in ("care", "joke") and ("care" in kinds) != (kind == "care"):
        return "no care" if kind == "care" else "care"
    if kind == "history" and len(text) > _LONGEST_HISTORY:
        return "too long"
    missing = [pattern for pattern in row["want"] if not re.search(pattern, text, re.IGNORECASE)]
    return f"lacks {missing}" if missing else ""


def main(
    buried: Annotated[bool, typer.Option("--buried", help="The history rows, among other chat.")] = False,
    kinds: Annotated[str, typer.Option(help="Report only these, as in note,care.")] = "",
    show: Annotated[bool, typer.Option("--show", help="Print each failure.")] = False,
) -> None:
    chat, requests = (rows(EVAL / "talk" / f"friends-{name}.jsonl") for name in ("chat", "requests"))
    if buried:
        chat += burying(sorted({row["member"] for row in chat}))
        requests = [row for row in requests if row["kind"] in ("setup", "history")]
    known = {row["kind"] for row in requests} - {"setup"}
    if unknown := (chosen := set(kinds.replace(",", " ").split()) or known) - known:
        raise typer.BadParameter(f"No rows of {sorted(unknown)}. Choose from {sorted(known)}.")
    began = time.perf_counter()
    right: dict[str, list[bool]] = defaultdict(list)
    # Every row is said whichever are reported, since later ones rest on earlier ones.
    for row, replies in zip(requests, ask(chat, requests), strict=True):
        if row["kind"] in chosen:
            right[row["kind"]].append(not (why := fault(row, replies)))
            if why and show:
                print(f"[{row['kind']}: {why}] {row['as']}: {row['say']}\n    {text_of(replies)[:400]!r}")
    for kind, marks in right.items():
        print(f"{kind:10}{sum(marks):4} of {len(marks):<4}{sum(marks) / len(marks):5.0%}")
    print(f"{len(requests)} requests on {len(chat):,} messages: {time.perf_counter() - began:.1f} s")


if __name__ == "__main__":
    typer.run(main)

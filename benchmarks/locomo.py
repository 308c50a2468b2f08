"""Recall at 5 on LoCoMo, through the real `gb import` and `gb ask`: `python -m benchmarks.locomo`."""

import json
import os
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from statistics import mean
from typing import Any

from tools.corpora import EVAL, rows


def _gb(home: str, *args: str, typed: str = "") -> str:
    env = os.environ | {"GB_HOME": home, "GB_TIMEZONE": "UTC"}
    command = [sys.executable, "-m", "gb", *args]
    return subprocess.run(command, input=typed, capture_output=True, text=True, env=env, check=True).stdout


def recalls(
    home: str, chat: str, messages: list[dict[str, Any]], questions: list[dict[str, Any]]
) -> list[float]:
    speakers = list(dict.fromkeys(row["speaker"] for row in messages))
    entries, ids = [], {}
    for at, row in enumerate(messages, 1):
        # A session's turns share one time, so each gets a second of its own.
        second = int(datetime.fromisoformat(row["time"]).replace(tzinfo=UTC).timestamp())
        ids[second := second + int(row["id"].split(":")[1])] = row["id"]
        sender = {"from": row["speaker"], "from_id": f"user{speakers.index(row['speaker']) + 1}"}
        dates = {"date": row["time"], "date_unixtime": str(second)}
        entries.append({"id": at, "type": "message", "text": row["text"]} | sender | dates)
    export = Path(home, "result.json")
    export.write_text(json.dumps({"name": chat, "type": "private_group", "id": 1, "messages": entries}))
    _gb(home, "import", str(export), f"--chat=-{chat}")
    answers = _gb(home, "ask", f"--chat=-{chat}", typed="".join(f"{q['question']}\n" for q in questions))
    found = [{ids[m["time"]] for m in json.loads(line)["messages"]} for line in answers.splitlines()]
    return [
        len(got & set(q["evidence"])) / len(q["evidence"]) for q, got in zip(questions, found, strict=True)
    ]


def main() -> None:
    messages, questions = (
        rows(EVAL / "memory" / f"locomo-{name}.jsonl") for name in ("messages", "questions")
    )
    shares = []
    with tempfile.TemporaryDirectory() as home:
        for chat in dict.fromkeys(row["chat"] for row in messages):
            own = ([row for row in each if row["chat"] == chat] for each in (messages, questions))
            shares += recalls(home, chat, *own)
    print(f"Recall at 5: {100 * mean(shares):.1f} on {len(shares)} questions")


if __name__ == "__main__":
    main()

"""Time and memory of `gb import` on made-up chat: `python -m benchmarks.importing [--messages N]`.

Each message is the start of one line of the tests' Hinglish chat and the end of another. One in ten has a
slip, and one in five is a reply. The same file is then imported again.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from random import Random

LINES = Path(__file__).parent.parent / "tests" / "language" / "spelling" / "friends_chat.txt"


def chat(size: int) -> Iterator[tuple[int, int, str]]:
    """The time, sender and text of each message."""
    random, now = Random(1), 1_600_000_000
    lines = [line.split() for line in LINES.read_text(encoding="utf-8").splitlines() if line.strip()]
    for _ in range(size):
        words = random.choice(lines)[: random.randint(1, 5)] + random.choice(lines)[-random.randint(1, 5) :]
        if random.random() < 0.1:
            word = words[at := random.randrange(len(words))]
            cut = random.randrange(len(word))
            words[at] = word[:cut] + random.choice("abcdefghijklmnopqrstuvwxyz") + word[cut + 1 :]
        now += random.randrange(300)
        yield now, random.randint(1, 30), " ".join(words)


def write(path: Path, app: str, size: int) -> None:
    with path.open("w", encoding="utf-8") as file:
        if app == "whatsapp":
            for when, who, text in chat(size):
                file.write(f"{datetime.fromtimestamp(when, UTC):%d/%m/%Y, %H:%M} - Dost {who}: {text}\n")
            return
        file.write('{"name": "Adda", "type": "private_group", "id": 100, "messages": [\n')
        for n, (when, who, text) in enumerate(chat(size), 1):
            message = {"id": n, "type": "message", "date_unixtime": str(when), "from": f"Dost {who}"}
            message |= {"from_id": f"user{who}", "text": text}
            message |= {"text_entities": [{"type": "plain", "text": text}]}
            if n % 5 == 0:
                message["reply_to_message_id"] = n - 3
            file.write(json.dumps(message, ensure_ascii=False, indent=1) + (",\n" if n < size else "]}"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=500_000)
    parser.add_argument("--app", choices=("telegram", "whatsapp"), default="telegram")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        write(export := Path(folder) / "export", args.app, args.messages)
        print(f"{args.messages:,} messages, {export.stat().st_size / 1e6:.0f} MB")
        for run in ("First", "Again"):
            start = time.monotonic()
            child = subprocess.Popen(
                [sys.executable, "-m", "gb", "import", str(export), "--chat=-100"],
                env=os.environ | {"GB_HOME": f"{folder}/home"},
            )
            _, status, usage = os.wait4(child.pid, 0)
            if status:
                sys.exit("The import failed.")
            print(
                f"{run}: {time.monotonic() - start:.1f} s, {usage.ru_utime + usage.ru_stime:.1f} s of CPU, "
                f"peak {usage.ru_maxrss * 1024 / 1e6:.0f} MB",
                flush=True,
            )


if __name__ == "__main__":
    main()

"""How well questions about a real chat are answered: `python -m benchmarks.questions EXPORT QUESTIONS`.

Each line of QUESTIONS has a question, a tab, and a pattern that matches its answer, or `-` if the chat never
says. Several pairs of files may be given.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

_FIRST_CHARACTERS = 600


def _replies(export: Path, questions: list[str]) -> list[list[dict[str, Any]]]:
    with tempfile.TemporaryDirectory() as home:
        output = subprocess.run(
            [sys.executable, "-m", "gb", "chat", str(export), "--json"],
            input="".join(f"GB {question}\n" for question in questions),
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"GB_HOME": home, "GB_WIKIPEDIA_URL": "off"},
            check=True,
        ).stdout
    return [json.loads(line)["replies"] for line in output.splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.questions", description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="EXPORT QUESTIONS")
    parser.add_argument("--errors", action="store_true")
    arguments, counts = parser.parse_args(), Counter[str]()
    for export, listed in zip(arguments.files[::2], arguments.files[1::2], strict=True):
        rows = [line.split("\t") for line in listed.read_text(encoding="utf-8").splitlines()]
        for (question, answer), replies in zip(rows, _replies(export, [row[0] for row in rows]), strict=True):
            text, kinds = "\n".join(reply["text"] for reply in replies), {reply["kind"] for reply in replies}
            is_right = answer != "-" and bool(re.search(answer, text[:_FIRST_CHARACTERS], re.IGNORECASE))
            stance = "nothing" if "puzzled" in kinds else "unsure" if "unsure" in kinds else "sure"
            counts["never said" if answer == "-" else "answerable"] += 1
            counts[f"{stance} and {'right' if is_right else 'wrong'}" if stance != "nothing" else stance] += 1
            if arguments.errors and not is_right:
                print(f"[{stance}] {question} [{answer}]\n    {text[:_FIRST_CHARACTERS]!r}")
    print(", ".join(f"{count} {name}" for name, count in sorted(counts.items())))


if __name__ == "__main__":
    main()

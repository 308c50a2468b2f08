"""Every correction on a real chat, replayed in order: `python -m benchmarks.corrections EXPORT`.

The export is WhatsApp's. No member waits out a cooldown, so every message is checked. Judge the lines by eye.
"""

import argparse
import re
import tempfile
from pathlib import Path

from gb.language.engine import Engine
from gb.messages import Person
from tests.support.group import World

#: The sender and text of one line: `1/2/21, 10:00 - Ravi: haan`.
_LINE = re.compile(r"^(?:\d.{5,25} -|\[.{10,25}\]) ([^:\n]+): (?![<\u200e/])(.+)$", re.MULTILINE)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.corrections", description=__doc__)
    parser.add_argument("export", type=Path)
    lines, people, made = _LINE.findall(parser.parse_args().export.read_text("utf-8")), dict[str, Person](), 0
    with tempfile.TemporaryDirectory() as folder:
        group = World(Path(folder), Engine(None)).group(-100)
        group.say("/help")
        group.chat.configure(cooldown_minutes=0)
        for name, text in lines:
            group.world.now += 60
            for reply in group.send(text, people.setdefault(name, Person(100 + len(people), name))):
                if reply.corrects:
                    made += len(reply.buttons)
                    print(f"{' '.join(reply.text.split())}\t{text}")
    print(f"{made} corrections in {len(lines):,} messages")


if __name__ == "__main__":
    main()

"""`gb export`: a chat's data as JSON Lines."""

import json
import sys
from pathlib import Path

from gb.cli import assembly
from gb.cli.backup import check_target
from gb.cli.options import ChatId, Output, Overwrite
from gb.store.backups import staged
from gb.store.export import rows

# Legal inside a JSON string, but some readers end a line at them.
_LINE_BREAKS = "\x85\u2028\u2029"


def _line(row: dict[str, object]) -> str:
    line = json.dumps(row, ensure_ascii=False)
    for character in _LINE_BREAKS:
        line = line.replace(character, f"\\u{ord(character):04x}")
    return line + "\n"


def export(chat_id: ChatId, output: Output = Path("-"), force: Overwrite = False) -> None:
    """Write a chat's messages, notes, incidents, correction votes and reminders as JSON Lines."""
    chat = assembly.known_chat(chat_id)
    with chat.db.snapshot():
        lines = map(_line, rows(chat))
        if str(output) == "-":
            sys.stdout.writelines(lines)
            return
        check_target(output, force=force)
        with staged(output, overwrite=force) as draft, draft.open("w", encoding="utf-8") as file:
            file.writelines(lines)
    print(output)

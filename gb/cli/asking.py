"""`gb ask`: questions about a chat's past, for scripts."""

import json
import sys
import time

from gb.cli import assembly
from gb.cli.options import ChatId

_MESSAGES = 5


def ask(chat_id: ChatId) -> None:
    """Give the five messages that best answer each question on standard input, however unsure."""
    from gb.features.memory import evidence
    from gb.store.members import Members

    chat, engine = assembly.known_chat(chat_id), assembly.engine()
    for line in sys.stdin:
        text, labels = line.rstrip("\r\n"), Members(chat).labels(full=True)
        question = evidence.read_question(chat, engine, text, None, chat.local(time.time()))
        messages = [
            {"member": labels[quote.member], "time": quote.time, "text": quote.open_text}
            for quote in evidence.best_lines(evidence.find(chat, engine, question, _MESSAGES), _MESSAGES)
        ]
        print(json.dumps({"text": text, "messages": messages}, ensure_ascii=False), flush=True)

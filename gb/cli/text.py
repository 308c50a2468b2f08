"""The commands that turn lines of text into lines of JSON."""

import json
import sys
import time
from collections.abc import Iterator
from typing import Annotated

import typer

from gb.cli import assembly
from gb.cli.options import ChatId
from gb.language.engine import NO_HABITS
from gb.language.gaali import NO_RULES
from gb.language.tokens import tokenise
from gb.language.translit import Transliterator
from gb.store.gaalis import Gaalis
from gb.store.members import Members

_ANSWERS = 5


def _lines() -> Iterator[str]:
    return (line.removesuffix("\n").removesuffix("\r") for line in sys.stdin)


def _emit(**row: object) -> None:
    print(json.dumps(row, ensure_ascii=False), flush=True)


def check(
    eager: Annotated[
        bool, typer.Option("--eager", help="Guess at every unknown word, however unsure.")
    ] = False,
    chat_id: Annotated[
        int | None, typer.Option("--chat", metavar="ID", help="Use what this chat taught.")
    ] = None,
) -> None:
    """Find the gaalis, typos, languages, names and mood in each line of standard input."""
    # Imported late: they bring in numpy, which every other command would then carry.
    from gb.language.entities import find_entities
    from gb.language.mood import mood_of
    from gb.store.habits import ChatHabits

    chat = None if chat_id is None else assembly.known_chat(chat_id)
    habits = ChatHabits(chat) if chat else NO_HABITS
    chat_rules = Gaalis(chat).chat_rules() if chat else NO_RULES
    for line in _lines():
        found = assembly.engine().analyse(line, habits=habits, chat_rules=chat_rules, eager=eager)
        _emit(
            text=line,
            gaalis=[{"start": g.start, "end": g.end, "word": g.word} for g in found.gaalis],
            corrections=[{"start": c.start, "end": c.end, "fix": c.fix} for c in found.corrections],
            languages=[word._asdict() for word in found.languages],
            names=[name._asdict() for name in find_entities(line, tokenise(line))],
            mood=mood_of(line, tokenise(line), assembly.engine().terms)._asdict(),
        )


def translit() -> None:
    """Give the likeliest Roman spellings of each line of standard input in an Indian script."""
    transliterator = Transliterator()
    for line in _lines():
        _emit(text=line, spellings=transliterator.line_spellings(line))


def ask(chat_id: ChatId) -> None:
    """Give the five messages that best answer each question on standard input, however unsure."""
    from gb.features.memory import evidence

    chat, engine = assembly.known_chat(chat_id), assembly.engine()
    for line in _lines():
        labels = Members(chat).labels(full=True)
        question = evidence.read_question(chat, engine, line, None, chat.local(time.time()))
        messages = [
            {"member": labels[quote.member], "time": quote.time, "text": quote.open_text}
            for quote in evidence.best_lines(evidence.find(chat, engine, question, _ANSWERS), _ANSWERS)
        ]
        _emit(text=line, messages=messages)

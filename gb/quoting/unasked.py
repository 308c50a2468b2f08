"""What GB may say of members' words when nobody asked for them: in conversation, and in a voice."""

from collections.abc import Callable

import regex

from gb.language import secrets
from gb.language.engine import Engine
from gb.language.tokens import tokenise
from gb.quoting.noted import NotedSecrets
from gb.quoting.sayable import is_sayable
from gb.store.chats import Chat
from gb.store.notes import fold
from gb.store.quotes import Quotes

#: Spaces and punctuation: the ` - ` of `tiger - lily`.
_BETWEEN_WORDS = regex.compile(r"[\s\p{P}]+")


def note_finder(chat: Chat) -> Callable[[str], bool]:
    """Tells whether a text holds any note's value, however it is spaced, or a secret that one once held."""
    values = [_BETWEEN_WORDS.sub(" ", fold(value)).strip() for _, value in Quotes(chat).notes()]
    long = [bare for value in values if len(bare := value.replace(" ", "")) > 3]
    # A very short value is inside many innocent words.
    short = [f" {value} " for value in values if 0 < len(value.replace(" ", "")) <= 3]
    noted = NotedSecrets(chat)

    def holds_note(text: str) -> bool:
        spaced = f" {_BETWEEN_WORDS.sub(' ', fold(text))} "
        joined = spaced.replace(" ", "")
        return any(v in joined for v in long) or any(v in spaced for v in short) or any(noted.find(text))

    return holds_note


def harmless(chat: Chat, engine: Engine) -> Callable[[str], bool]:
    """Make the test that a text must pass to be said unasked. It passes whole or not at all."""
    holds_note = note_finder(chat)

    def is_harmless(text: str) -> bool:
        tokens = tokenise(text)
        return (
            is_sayable(text, tokens)
            and not secrets.find(text)
            and not engine.gaali.has_slur(text, tokens)
            and not holds_note(text)
        )

    return is_harmless

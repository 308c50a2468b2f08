"""What GB may say of members' words when nobody asked for them: in conversation, and in a voice."""

from collections.abc import Callable

from gb.language import secrets
from gb.language.engine import Engine
from gb.language.tokens import tokenise
from gb.quoting.noted import NotedSecrets
from gb.quoting.sayable import is_sayable
from gb.store.chats import Chat


def harmless(chat: Chat, engine: Engine) -> Callable[[str], bool]:
    """Return a test that a text has no link, number, secret, slur or note's value. Nothing is masked."""
    noted = NotedSecrets(chat)

    def is_harmless(text: str) -> bool:
        tokens = tokenise(text)
        return (
            is_sayable(text, tokens)
            and not secrets.find(text)
            and not engine.gaali.has_slur(text, tokens)
            and not noted.holds_note(text)
        )

    return is_harmless

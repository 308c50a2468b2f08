"""The secrets that a chat's notes hold or once held, which are masked wherever they appear."""

import hashlib
from collections.abc import Iterator
from functools import cached_property

import regex

from gb.language import secrets
from gb.language.letters import ALPHANUMERIC
from gb.language.secrets import Span
from gb.language.terms import Terms
from gb.language.tokens import tokenise
from gb.store.chats import Chat
from gb.store.log import Log
from gb.store.notes import Note, fold
from gb.store.quotes import Quotes

#: What the group has said this often is its everyday talk, whatever a note called it.
_EVERYDAY_USES = 25
_LONGEST_PHRASE = 4
#: Spaces and punctuation: the ` - ` of `B - 204`.
_BETWEEN_WORDS = regex.compile(r"[\s\p{P}]+")


def _digest(text: str) -> int:
    # Three bytes know a password again, and fit far too many others to give it away.
    return int.from_bytes(hashlib.sha256("".join(ALPHANUMERIC.findall(fold(text))).encode()).digest()[:3])


def _spaced(text: str) -> str:
    return _BETWEEN_WORDS.sub(" ", fold(text)).strip()


class NotedSecrets:
    """Finds one chat's noted secrets in a text, however they are spaced or punctuated."""

    def __init__(self, chat: Chat) -> None:
        quotes = Quotes(chat)
        self._notes = quotes.notes()
        held = (secret for name, value in self._notes for secret in secrets.of_note(name, value))
        self._digests = quotes.past_secrets() | {
            _digest(secret) for secret in held if ALPHANUMERIC.search(secret)
        }

    def find(self, text: str) -> Iterator[Span]:
        words = list(ALPHANUMERIC.finditer(text)) if self._digests else []
        for at, first in enumerate(words):
            for last in words[at : at + _LONGEST_PHRASE]:
                if _digest(text[first.start() : last.end()]) in self._digests:
                    yield first.start(), last.end()

    def holds_note(self, text: str) -> bool:
        """Whether a text holds any note's value, however it is spaced, or a secret that one once held."""
        spaced = f" {_spaced(text)} "
        joined = spaced.replace(" ", "")
        return any(v in (spaced if " " in v else joined) for v in self._values) or any(self.find(text))

    @cached_property
    def _values(self) -> list[str]:
        """Each note's value without spaces. A very short one is inside many words, so it must stand apart."""
        values = [(value, value.replace(" ", "")) for _, text in self._notes if (value := _spaced(text))]
        return [bare if len(bare) > 3 else f" {value} " for value, bare in values]


def keep_masked(chat: Chat, terms: Terms, note: Note) -> None:
    """Go on masking a note's secrets. Call it as the note is erased for good."""
    quotes = Quotes(chat)
    for secret in secrets.of_note(note.name, note.value):
        uses = quotes.uses(terms.of(tokenise(secret)), _EVERYDAY_USES)
        if len(uses) == _EVERYDAY_USES:
            continue
        if any(map(str.isalpha, secret)):
            quotes.add_past_secret(_digest(secret))
        else:
            # Any digest of a PIN gives it away, so the messages that hold it are withdrawn instead.
            for key in uses:
                Log(chat).hide(key)

"""What GB may repeat when it is asked to: anything public, with secrets masked and spoilers covered.

It is decided as the text is read, so it also holds for what was stored or imported before a note was saved
or a member used /chup.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from gb.language import secrets
from gb.language.secrets import Span
from gb.language.stopwords import is_stop_word
from gb.language.terms import Terms
from gb.language.tokens import Kind, tokenise
from gb.messages import Correction, Part, Spoiler, plain
from gb.quoting.noted import NotedSecrets
from gb.store.chats import Chat
from gb.store.members import Members
from gb.store.quotes import Original, Quotes

#: The same for every secret, whose length is secret too.
MASK = "••••"
# A word is judged by this many of its first uses, and of its latest.
_USES = 3
_SHORTEST_SECRET = 5
#: Supergroups' ids lie below this. Only their messages have links.
_SUPERGROUPS = -(10**12)


class Quote(NamedTuple):
    """A member's message, in the form in which GB may show it."""

    key: int
    member: int
    time: int
    parts: tuple[Part, ...]
    #: Where Telegram shows the original, if anywhere.
    link: str | None

    @property
    def open_text(self) -> str:
        """Without its spoilers: all that a search may match, or a picture show."""
        return plain(MASK if isinstance(part, Spoiler) else part for part in self.parts)


class Quoter:
    """The rule for one chat. Make one for each request: it keeps what it has read of the notes."""

    def __init__(self, chat: Chat, terms: Terms) -> None:
        self._chat, self._terms, self._store = chat, terms, Quotes(chat)
        #: The secret words of the messages read so far.
        self._named: dict[tuple[int, bool], set[str]] = {}

    def quote(self, key: int) -> Quote | None:
        """Quote a message. None if it was said to GB, is a command, is erased, or its author used /chup."""
        original = self._store.original(key)
        return self._quote(original) if original and original.public else None

    def own_words(self, key: int) -> Quote | None:
        """Like `quote`, but also for what was said to GB. Only for answering that very message."""
        original = self._store.original(key)
        return self._quote(original) if original else None

    def _quote(self, original: Original) -> Quote | None:
        if original.withheld or not original.text:
            return None
        link = None
        if original.origin and original.origin < _SUPERGROUPS and original.id:
            link = f"https://t.me/c/{_SUPERGROUPS - original.origin}/{original.id}"
        parts = _shown(original.text, self._secrets_of(original), _spoilers(original))
        return Quote(original.key, original.member, original.time, parts, link)

    def masked(self, text: str, source: int | None = None) -> str:
        """Mask the secrets in a text that is not in the log. `source` is the message that held it, if any."""
        original = self._store.original(source) if source else None
        return plain(_shown(text, self._secrets(text, self._store.before(original) if original else ()), ()))

    def openly_typed(self, key: int, corrections: Sequence[Correction]) -> list[Correction]:
        """Those of a message's corrections that show neither a secret nor a spoiler."""
        if not (original := self._store.original(key)):
            return []
        text = original.text
        hidden = [
            *secrets.find(text, self._store.before(original)),
            *self._noted.find(text),
            *_spoilers(original),
        ]
        return [
            c
            for c in corrections
            if not any(start < c.end and c.start < end for start, end in hidden)
            and not self._began_as_secret(text[c.start : c.end].lower())
        ]

    def is_whole(self, key: int) -> bool:
        """Whether a message can be quoted with nothing masked or covered."""
        quote, original = self.quote(key), self._store.original(key)
        return bool(quote and original and quote.parts == (original.text,))

    def holds_note(self, text: str) -> bool:
        """Whether a text holds a note's value, and so must not be sent outside the chat."""
        return self._noted.holds_note(text)

    def may_show(self, word: str) -> bool:
        """Whether a word may be shown on its own, as in a cloud: not if the chat has used it as a secret."""
        if any(self._noted.find(word)):
            return False
        term = [self._terms.key(word)]
        uses = {*self._store.uses(term, _USES), *self._store.uses(term, _USES, latest=True)}
        return not any(word in self._secret_words(key, in_context=True) for key in uses)

    @cached_property
    def _noted(self) -> NotedSecrets:
        return NotedSecrets(self._chat)

    def _secrets_of(self, original: Original) -> list[Span]:
        return self._secrets(original.text, self._store.before(original))

    def _secrets(self, text: str, before: Sequence[str]) -> list[Span]:
        repeated = [
            (token.start, token.end)
            for token in tokenise(text)
            if token.kind in (Kind.LATIN, Kind.NUMERIC) and self._began_as_secret(token.word)
        ]
        return [*secrets.find(text, before), *self._noted.find(text), *repeated]

    def _began_as_secret(self, word: str) -> bool:
        """Whether a word's first use was as a secret. Then `tigerlily nahi chal raha` gives it away too."""
        if len(word) < _SHORTEST_SECRET or word.isdecimal() or is_stop_word(word):
            return False
        # A login such as `meera.k` must not hide Meera's name for ever.
        if word in Members(self._chat).index().words:
            return False
        first = self._store.uses([self._terms.key(word)], 1)
        return any(word in self._secret_words(key, in_context=False) for key in first)

    def _secret_words(self, key: int, *, in_context: bool) -> set[str]:
        """The words of a message's secrets. `in_context` also reads what it may answer."""
        if (key, in_context) not in self._named and (original := self._store.original(key)):
            spans = secrets.find(original.text, self._store.before(original) if in_context else ())
            self._named[key, in_context] = {t.word for a, b in spans for t in tokenise(original.text[a:b])}
        return self._named.get((key, in_context), set())


def _spoilers(original: Original) -> list[Span]:
    return [(mark.start, mark.end) for mark in original.marks if mark.kind == "spoiler"]


def _shown(text: str, masked: Iterable[Span], spoilers: Iterable[Span]) -> tuple[Part, ...]:
    kinds = ["open"] * len(text)
    for kind, spans in (("spoiler", spoilers), ("secret", masked)):
        for start, end in spans:
            kinds[start:end] = [kind] * len(text[start:end])
    parts: list[Part] = []
    for kind, run in groupby(zip(kinds, text, strict=True), lambda pair: pair[0]):
        piece = "".join(letter for _, letter in run)
        parts.append(MASK if kind == "secret" else Spoiler(piece) if kind == "spoiler" else piece)
    return tuple(parts)

"""The rule for bringing up a member's old line that nobody searched for.

No list of words can tell what is private, so the group's own behaviour decides. A line comes back if the
group laughed at it. Without its author's name, so may a catchphrase such as `haan chalo`, which belongs to
nobody. An imitation is never a real line, and has no word that the group used only once or twice.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from gb.language.engine import Engine
from gb.language.entities import find_entities
from gb.language.stopwords import is_stop_word
from gb.language.tokens import Kind, tokenise
from gb.quoting.rule import Quote, Quoter
from gb.quoting.sayable import speaks_of_secrets
from gb.quoting.sombre import is_sombre
from gb.quoting.unasked import harmless
from gb.store.chats import Chat
from gb.store.history import SOON, History, Said
from gb.store.moments import LaughedAt, Moments
from gb.store.quotes import Quotes

#: A habit shows on this many occasions, each this many seconds after the one before.
_OCCASIONS, _APART = 3, 1800
#: A word with this many uses is a habit, however close together they are.
_MANY_USES = 25
#: Uses in a billion words of general text, from which a word is an everyday one.
_EVERYDAY = 10_000
#: A shorter line, such as `haan bhai`, is nobody's own.
_SHORTEST_COPY = 3
#: A password may come this many messages after talk of it.
_AFTER_SECRET = 3


class OldLines:
    """The rule for one chat. It is slow, so make one in each job that needs it."""

    def __init__(self, chat: Chat, engine: Engine) -> None:
        self._engine, self._quoter = engine, Quoter(chat, engine.terms)
        self._history, self._moments, self._quotes = History(chat), Moments(chat), Quotes(chat)
        self._is_harmless = harmless(chat, engine)
        self._is_one_off = cache(self._is_seldom_used)

    def quote(self, line: LaughedAt) -> Quote | None:
        """Return a line that drew laughter, or None if it may not be shown even so."""
        return self._whole_and_harmless(line.key)

    def may_reply(self, reply: Said, prompt: str) -> bool:
        """Whether GB may say, as its own words, what a member once answered to `prompt`."""
        # Even a bare `haan` tells a secret, if the question names one.
        is_small_talk = self._is_everyday(prompt) and self._is_catchphrase(reply.text)
        if not is_small_talk and not self._moments.drew_laughter(reply):
            return False
        return self._whole_and_harmless(reply.key) is not None

    def may_imitate(self, text: str, opening: str = "") -> bool:
        """Whether the chat's voice may say `text`, whose `opening` the asker chose."""
        terms = self._engine.terms.of(tokenise(text))
        made_up = tokenise(text[len(opening) :])
        return (
            self._is_harmless(text)
            and not any(self._is_one_off(token.word) for token in made_up)
            and not (len(terms) >= _SHORTEST_COPY and self._quotes.exactly(terms, 1))
        )

    def _whole_and_harmless(self, key: int) -> Quote | None:
        quote = self._quoter.quote(key)
        if not quote or not self._is_harmless(quote.open_text) or not self._quoter.is_whole(key):
            return None
        earlier = self._history.before(key, _AFTER_SECRET, SOON)
        if any(speaks_of_secrets(tokenise(text)) for text in earlier):
            return None
        # People also laugh in a quarrel, and to cheer each other up.
        return None if is_sombre(self._moments, self._engine.terms, quote) else quote

    def _is_catchphrase(self, text: str) -> bool:
        """Whether several members have sent just these everyday words, on several occasions."""
        if not self._is_everyday(text):
            return False
        copies = self._history.usable(self._quotes.exactly(self._engine.terms.of(tokenise(text)), _MANY_USES))
        return len({copy.member for copy in copies}) > 1 and _occasions(copies) >= _OCCASIONS

    def _is_everyday(self, text: str) -> bool:
        """Whether a text has only common words, and names no person, place or thing."""
        tokens, counts = tokenise(text), self._engine.vocabulary.counts
        words = (self._engine.terms.roman(token.word) for token in tokens if token.kind is not Kind.EMOJI)
        are_common = all(is_stop_word(word) or counts[word] >= _EVERYDAY for word in words)
        return are_common and not find_entities(text, tokens)

    def _is_seldom_used(self, word: str) -> bool:
        if is_stop_word(word):
            return False
        keys = self._quotes.uses([self._engine.terms.key(word)], _MANY_USES)
        return len(keys) < _MANY_USES and _occasions(self._history.usable(keys)) < _OCCASIONS


def _occasions(messages: Sequence[Said]) -> int:
    times = sorted(message.time for message in messages)
    return bool(times) + sum(later - earlier >= _APART for earlier, later in pairwise(times))

"""Finds real lines that made the group laugh, by what the other members did next."""

from collections.abc import Container
from random import Random

from gb.language.engine import Engine
from gb.language.stopwords import is_stop_word
from gb.language.tokens import tokenise
from gb.quoting.old_lines import OldLines
from gb.quoting.rule import Quote
from gb.store.chats import Chat
from gb.store.moments import Moments

_LENGTHS = range(15, 301)
#: No more lines than this are read, however few of them pass.
_CANDIDATES = 400
_LEAST_WORDS, _LEAST_TELLING = 4, 2
#: Lines closer in time than this are one moment.
_APART_SECONDS = 300


def _stands_alone(text: str) -> bool:
    """Whether a line makes sense without what came before, unlike `haan bhai wahi toh`."""
    words = [token.word for token in tokenise(text) if token.word[:1].isalpha()]
    return len(words) >= _LEAST_WORDS and len({w for w in words if not is_stop_word(w)}) >= _LEAST_TELLING


def funny_moments(
    chat: Chat,
    engine: Engine,
    *,
    since: float,
    until: float,
    limit: int,
    random: Random | None = None,
    member: int | None = None,
    without: Container[int] = (),
) -> list[Quote]:
    """Return the lines that drew most laughter, or with `random` a sample that favours them. It is slow.

    `member` keeps to one speaker, and `without` has keys of messages to leave out.
    """
    old_lines = OldLines(chat, engine)
    laughed_at = Moments(chat).laughed_at(since, until, member, _LENGTHS, _CANDIDATES)
    lines = [line for line in laughed_at if line.key not in without]
    if random:
        lines.sort(key=lambda line: random.expovariate(line.score**2))
    found: dict[str, Quote] = {}
    for line in lines:
        if len(found) >= limit:
            break
        if any(abs(line.time - other.time) < _APART_SECONDS for other in found.values()):
            continue
        if (quote := old_lines.quote(line)) and _stands_alone(quote.open_text):
            found.setdefault(quote.open_text.casefold(), quote)
    return list(found.values())

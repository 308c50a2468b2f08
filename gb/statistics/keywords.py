"""Finds the words that a chat uses far more than chats in general do, as things that it talks about.

`exam` is in one message of 40 here and one of 2,000 elsewhere, several members use it on many days, and it
stands where nouns do: `exam ka`, `the exam`. `batadena` is as unusual, but never stands so.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import log

from gb.language.engine import Engine
from gb.language.stopwords import is_stop_word
from gb.language.tokens import Kind, tokenise
from gb.shipped import word_sets

_NOUN_SIGNS = word_sets("talk/noun_signs.toml")
#: A longer message is mostly a forwarded notice, whose words are nobody's here.
_MOST_WORDS = 30
#: Uses in a billion words that any word is taken to have elsewhere.
_LEAST_USES = 20_000
#: A word must be this many times commoner here, and stand as a noun in this share of its uses.
_UNUSUAL, _AS_NOUN = 4, 0.12
#: Hindi's infinitives stand before `ka` and `me` too.
_VERB_ENDINGS = ("ne", "na", "ega", "egi", "enge", "unga", "ungi")


@dataclass
class _Uses:
    spellings: Counter[str] = field(default_factory=Counter)
    members: set[int] = field(default_factory=set)
    days: set[int] = field(default_factory=set)
    as_noun: int = 0


def keywords(messages: Iterable[tuple[int, int, str]], engine: Engine) -> list[tuple[str, str]]:
    """Rank the keywords of (member, time, text) rows, best first, each as a search term and its spelling."""
    found, words = defaultdict[str, _Uses](_Uses), 0
    # A line that someone pastes again and again counts once.
    distinct = {(member, text): time for member, time, text in messages}
    for (member, text), time in distinct.items():
        if len(tokens := tokenise(text)) > _MOST_WORDS:
            continue
        words += len(tokens)
        around = ["", *(token.word for token in tokens), ""]
        for token, before, after in zip(tokens, around, around[2:], strict=False):
            if token.kind in (Kind.LATIN, Kind.DEVANAGARI) and not is_stop_word(token.word):
                uses = found[engine.terms.key(token.word)]
                uses.spellings[token.word] += 1
                uses.members.add(member)
                uses.days.add(time // 86400)
                uses.as_noun += before in _NOUN_SIGNS["before"] or after in _NOUN_SIGNS["after"]
    scores = {term: score for term, uses in found.items() if (score := _score(uses, words, engine))}
    ranked = sorted(scores, key=lambda term: -scores[term])
    return [(term, found[term].spellings.most_common(1)[0][0]) for term in ranked]


def _score(uses: _Uses, words: int, engine: Engine) -> float:
    count, (word, _) = uses.spellings.total(), uses.spellings.most_common(1)[0]
    if len(uses.members) < 2 or uses.as_noun < max(1, _AS_NOUN * count):
        return 0
    roman, counts = engine.terms.roman(word), engine.vocabulary.counts
    elsewhere = max(_LEAST_USES, sum(counts[engine.terms.roman(each)] for each in uses.spellings))
    is_verb = roman.endswith(_VERB_ENDINGS) and engine.tagger.tag(tokenise(word)) == ["hi"]
    if is_verb or (excess := count / (words * elsewhere / 1e9)) < _UNUSUAL:
        return 0
    return float((count * len(uses.days)) ** 0.5 * log(excess) * (uses.as_noun / count) ** 0.5)

"""Which of a chat's words are worth showing, and which are spellings of one word."""

from collections import Counter
from functools import cache

import regex

from gb.language.engine import Engine
from gb.language.stopwords import is_stop_word, listed_in
from gb.language.stretching import unstretch
from gb.language.tokens import tokenise
from gb.quoting.rule import Quoter
from gb.store.chats import Chat
from gb.store.gaalis import Gaalis
from gb.store.members import Members
from gb.store.moments import Moments
from gb.store.stats import Stats

# Rarer words than these cannot reach a picture, so their spellings are not compared.
_MOST_COMPARED = 3000
#: A word that sounds like a stop word must be this many times rarer to be one: `kaam` is not `kam`.
_RARER = 10
#: How many of a word's uses are read to tell whether it belongs to a sad time.
_JUDGED = 5
#: Uses in a billion words, from which the start of a name is a word of its own: `chai`, but not `madhu`.
_EVERYDAY = 20_000
# Many write the short a as e: `nehi`, `kerna`.
_SHORT_A = regex.compile("(?<=[^aeiou])e(?=[hr])")
#: With more uses in the period than this, a word is an everyday one.
_OCCASIONAL = 60


def _sound(engine: Engine, word: str) -> str:
    return engine.terms.key(word).replace("iy", "y")


def _is_english(engine: Engine, word: str) -> bool:
    """Whether it is an English word. Those have one spelling, so `feet` is no way to write `fit`."""
    return word in engine.vocabulary and engine.tagger.tag(tokenise(word)) == ["en"]


@cache
def _stop_sounds(engine: Engine) -> dict[str, int]:
    """How common the commonest Hinglish stop word of each sound is."""
    counts = engine.vocabulary.counts
    return {
        _sound(engine, word): counts[word] for word in sorted(listed_in("hinglish"), key=counts.__getitem__)
    }


def _is_filler(engine: Engine, word: str) -> bool:
    if is_stop_word(word):
        return True
    sounds = {_sound(engine, each) for each in (word, _SHORT_A.sub("a", word))}
    commonest = max(_stop_sounds(engine).get(sound, 0) for sound in sounds)
    return (
        word.isascii()
        and commonest > _RARER * engine.vocabulary.counts[word]
        and not _is_english(engine, word)
    )


class Wording:
    """The judge of one chat's words. `counts` says which spelling of each the chat prefers."""

    def __init__(self, chat: Chat, counts: Counter[str], engine: Engine) -> None:
        self._chat, self._engine, self.quoter = chat, engine, Quoter(chat, engine.terms)
        self._names, self._rules = Members(chat).index(), Gaalis(chat).chat_rules()
        self._is_sad_message = cache(self._read_message)
        self.may_show = cache(self._may_show)
        self._sad: dict[str, bool] = {}
        self._usual: dict[str, str] = {}
        heads: dict[tuple[str, bool], str] = {}
        for word, _ in counts.most_common(_MOST_COMPARED):
            if _is_filler(self._engine, word):
                continue
            sound, english = _sound(engine, word), _is_english(self._engine, word)
            if english:
                heads.setdefault((sound, True), word)
            elif word not in self._engine.vocabulary and (sound, True) in heads:
                self._usual[word] = heads[sound, True]
            else:
                self._usual[word] = heads.setdefault((sound, False), word)

    def merged(self, counts: Counter[str]) -> Counter[str]:
        """Return the counts with each word's spellings added up under the chat's usual one."""
        merged: Counter[str] = Counter()
        for word, count in counts.items():
            merged[self._usual.get(word, word)] += count
        return merged

    def _may_show(self, word: str) -> bool:
        """Whether a word may be shown: not a stop word, a member's name, a gaali or a secret."""
        return not (
            _is_filler(self._engine, word) or self._is_name(word) or self._is_gaali(word)
        ) and self.quoter.may_show(word)

    def _is_name(self, word: str) -> bool:
        # The other words of "Ravi Gym" and "Chai Wala" are everyday words too.
        forms = {unstretch(word.removesuffix("'s"), keep) for keep in (1, 2)}
        return any(
            self._names.find(form, self._engine)
            or (form in self._names.words and not _is_english(self._engine, form))
            or (
                self._names.clipped(form)
                and self._engine.vocabulary.counts[form] < _EVERYDAY
                and not _is_english(self._engine, form)
            )
            for form in forms
        )

    def _is_gaali(self, word: str) -> bool:
        detector = self._engine.gaali
        return detector.is_offensive(word) or bool(detector.find(word, tokenise(word), self._rules))

    def is_sad(self, word: str, stats: Stats) -> bool:
        """Whether half its uses were in or near grief, illness or a quarrel, as `dadi` may be in one year."""
        if word not in self._sad:
            self._sad[word] = self._judge(stats.uses(self._engine.terms.key(word)))
        return self._sad[word]

    def _judge(self, uses: list[int]) -> bool:
        # An everyday word is near everything, so only its own messages tell.
        nearby = len(uses) <= _OCCASIONAL
        judged = uses[:: len(uses) // _JUDGED + 1]
        sad = calm = 0
        for key in judged:
            if self._is_sad_message(key, nearby):
                sad += 1
            else:
                calm += 1
            if 2 * max(sad, calm) > len(judged):
                break
        return sad >= calm

    def _read_message(self, key: int, nearby: bool) -> bool:
        # Imported late: they bring in numpy, and only /wrapped and the report ask.
        from gb.chatter.distress import PLAIN, is_about_trouble
        from gb.quoting.sombre import is_sombre

        if not (quote := self.quoter.quote(key)):
            return False
        if not nearby:
            return is_about_trouble(quote.open_text, self._engine.terms, PLAIN)
        return is_sombre(Moments(self._chat), self._engine.terms, quote)

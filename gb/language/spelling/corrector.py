"""Finds the words of a message that deserve a correction."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from gb.language.habits import Habits
from gb.language.languages import in_other_language
from gb.language.spelling import decision
from gb.language.spelling.confusions import load_confusions
from gb.language.spelling.deliberate import Deliberate
from gb.language.spelling.model import SpellingModel
from gb.language.spelling.ranking import Context, Guess, Ranker
from gb.language.spelling.surroundings import context_of, in_case_of, in_code, is_label, looks_named
from gb.language.stretching import is_playful
from gb.language.tokens import Kind, Token
from gb.language.vocabulary import Vocabulary
from gb.messages import Correction, Language

#: The log odds that each kind of fix needs.
NEEDED = {"typo": 0.45, "apostrophe": 1.5, "real_word": 3.0}
# The margin of a form such as `dont`, which is hardly ever meant as typed.
_SURE = 6.0
# Minus the log of the share of words that are mistyped.
_TYPO_COST = 3.0
# Valid words with a lower count (per billion) are checked against their neighbours; eagerly, more are.
_RARE, _RARE_IF_EAGER = 300, 100_000
# With no neighbours to judge by, even an eager check questions only the rarer ones.
_RARE_IF_ALONE = 3_000
# Whoever asks for every guess expects more typos than chat holds.
_EAGER_SLACK = 1.0
_SHORTEST, _LONGEST = 3, 24
_FAR, _HOPELESS = 6.0, -1.5
# A text with more rare or unknown words is in another language, or is no prose; the rest of it is not read.
_MOST_UNKNOWN = 40
_UNTAUGHT = Habits()


class _Doubt(NamedTuple):
    word: str
    capital: bool
    named: bool
    context: Context
    habits: Habits
    eager: bool


class _Verdict(NamedTuple):
    margin: float
    fix: str


class Corrector:
    def __init__(self, vocabulary: Vocabulary, offensive: Callable[[str], bool]) -> None:
        self._counts = vocabulary.counts
        self._offensive = offensive
        self._model = SpellingModel()
        self._ranker = Ranker(vocabulary, self._model)
        self._deliberate = Deliberate(self._counts, self._model, self._ranker.index)
        self._confusions = load_confusions()

    def correct(
        self,
        text: str,
        tokens: Sequence[Token],
        languages: Sequence[Language],
        habits: Habits,
        *,
        eager: bool = False,
    ) -> list[Correction]:
        """The fixes worth saying, in order. `eager` gives the best guess for every unknown word."""
        if not eager and in_other_language(tokens, languages):
            return []
        corrections = []
        rare = _RARE_IF_EAGER if eager else _RARE
        unknown = 0
        for at, token in enumerate(tokens):
            if token.word.endswith("'s") and token.text.islower() and len(token.word) > 6 and not eager:
                # The stem of `freind's`. With a capital, it may be any name.
                token = Token(token.start, token.end - 2, token.kind, token.text[:-2], token.word[:-2])
            word = token.word
            count = self._counts.get(word, 0)
            if count >= rare and word not in self._confusions:
                continue
            if (
                token.kind is not Kind.LATIN
                or len(word) > _LONGEST
                or not word.isascii()
                or in_code(text, token)
            ):
                continue
            unknown += count < rare
            if unknown > _MOST_UNKNOWN and not eager:
                break
            if not eager and is_label(tokens, at):
                continue
            judge = (
                self._confused if word in self._confusions else self._misplaced if count else self._mistyped
            )
            context = context_of(text, tokens, languages, at)
            capital, named = token.text[0].isupper(), looks_named(text, tokens, at)
            verdict = judge(_Doubt(word, capital, named, context, habits, eager))
            if not verdict:
                continue
            if not count:
                verdict = verdict._replace(fix=self._written_out(verdict.fix))
            kind = _kind(word, verdict.fix, valid=count > 0)
            if eager or verdict.margin >= NEEDED[kind] + habits.caution():
                fix = in_case_of(token.text, verdict.fix)
                corrections.append(Correction(token.start, token.end, fix, kind, verdict.margin))
        return corrections

    def _written_out(self, fix: str) -> str:
        """`doesn't` for `doesnt`: a fix must not need fixing."""
        return next((other for other, chance in self._confusions.get(fix, ()) if chance is None), fix)

    def _mistyped(self, doubt: _Doubt) -> _Verdict | None:
        """A word that is in no list."""
        word = doubt.word
        if not doubt.eager and (len(word) < _SHORTEST or self._deliberate.is_meant(word, doubt.context)):
            return None
        if not (guesses := self._guesses(doubt)):
            return None
        phrase = self._deliberate.as_two_words(word)
        if phrase and (guesses[0].cost > _FAR or guesses[0].fix == phrase.replace(" ", "")):
            return _Verdict(_SURE / 2, phrase)
        if not doubt.named and self._deliberate.exchanges_e_and_i(word, fix := guesses[0].fix):
            return _Verdict(_SURE / 4 + decision.in_this_chat(word, fix, doubt.habits), fix)
        found = decision.evidence(
            word, doubt.capital, doubt.named, guesses, doubt.context, self._model, self._deliberate
        )
        margin, fix = decision.margin(found), guesses[0].fix
        # Only a likely typo is worth the chat's queries.
        if margin > _HOPELESS:
            margin += decision.in_this_chat(word, fix, doubt.habits)
        return _Verdict(margin, fix)

    def _misplaced(self, doubt: _Doubt) -> _Verdict | None:
        """A valid but rare word, where the neighbours call for a common one."""
        word, context = doubt.word, doubt.context
        if not doubt.eager and (
            doubt.named or len(word) < _SHORTEST or context.hindi > 0.5 or is_playful(word)
        ):
            return None
        if not (context.before or context.after or (doubt.eager and self._counts[word] < _RARE_IF_ALONE)):
            return None
        if not (guesses := self._guesses(doubt)):
            return None
        best = guesses[0]
        margin = best.score - _TYPO_COST - self._ranker.as_typed(word, context, doubt.habits)
        if doubt.eager and context.hindi <= 0.5:
            return _Verdict(margin, best.fix) if margin > -_EAGER_SLACK else None
        # Being commoner is no evidence: the fix must also fit here.
        margin += decision.in_this_chat(word, best.fix, doubt.habits) if margin > 0 else 0
        return _Verdict(margin, best.fix) if margin > 0 and best.fit > (0 if doubt.eager else 2) else None

    def _confused(self, doubt: _Doubt) -> _Verdict | None:
        """A word on the list of confusions."""
        word, _, named, context, habits, _ = doubt
        # Short forms such as `im` and `id` are other things in Hinglish.
        if (named and word[0] != "i") or (context.hindi > 0.5 and len(word) < 4):
            return None
        # The shipped pairs speak first, so that these very common words seldom cost the chat a query.
        margin, fix = max(
            (_SURE if chance is None else self._preference(fix, word, context, _UNTAUGHT) + chance, fix)
            for fix, chance in self._confusions[word]
        )
        if margin <= 0 or habits.knows(word) or fix in habits.refused(word):
            return None
        margin += self._preference(fix, word, context, habits) - self._preference(
            fix, word, context, _UNTAUGHT
        )
        return _Verdict(margin + habits.edit_bias(word, fix), fix)

    def _preference(self, fix: str, word: str, context: Context, habits: Habits) -> float:
        """Log of how much likelier `fix` is here than `word`."""
        frequency, fit = self._model.frequency, self._ranker.fit
        alone = frequency(fix, context.hindi) - frequency(word, context.hindi)
        return alone + fit(fix, context, habits) - fit(word, context, habits)

    def _guesses(self, doubt: _Doubt) -> list[Guess]:
        """The ranked fixes, if the first may be said."""
        word, _, _, context, habits, eager = doubt
        if habits.knows(word) or self._offensive(word):
            return []
        guesses = self._ranker.rank(word, context, habits)
        refused = habits.refused(word) if guesses else ()
        while guesses and (guesses[0].fix in refused or self._offensive(guesses[0].fix)):
            # When the likeliest fix cannot be said, the next is probably wrong.
            guesses = guesses[1:] if eager else []
        if guesses and not eager:
            fix, deliberate = guesses[0].fix, self._deliberate
            if deliberate.is_choice(word, fix) or (
                word in self._counts and deliberate.may_be_style(word, fix)
            ):
                return []
        return guesses


def _kind(word: str, fix: str, *, valid: bool) -> Literal["typo", "apostrophe", "real_word"]:
    if fix.replace("'", "") == word:
        return "apostrophe"
    return "real_word" if valid else "typo"

"""Finds the words of a message that deserve a correction."""

from collections.abc import Callable, Sequence
from typing import Literal

from gb.language.habits import Habits
from gb.language.spelling import decision
from gb.language.spelling.confusions import load_confusions
from gb.language.spelling.deliberate import Deliberate, is_playful
from gb.language.spelling.model import Model
from gb.language.spelling.ranking import Context, Guess, Ranker
from gb.language.spelling.surroundings import context_of, in_case_of, in_code, looks_named
from gb.language.tokens import Kind, Token
from gb.language.vocabulary import Vocabulary
from gb.messages import Correction, Language

#: Log odds that a fix needs: for an unknown word, a dropped apostrophe and a valid word.
NEEDED = {"typo": 0.5, "apostrophe": 2.0, "real_word": 4.0}
_SURE = 6.0
_SHORTEST, _LONGEST = 3, 24
# A text with more doubtful words is in another language, or is no prose; the rest of it is not read.
_MOST_DOUBTS = 40


class Corrector:
    def __init__(self, vocabulary: Vocabulary, offensive: Callable[[str], bool]) -> None:
        self._counts = vocabulary.counts
        self._offensive = offensive
        self._model = Model()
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
        corrections = []
        doubts = 0
        for at, token in enumerate(tokens):
            word = token.word
            if word in self._confusions:
                judge = self._confused
            elif word in self._counts:
                continue
            else:
                judge = self._mistyped
            if (
                token.kind is not Kind.LATIN
                or len(word) > _LONGEST
                or not word.isascii()
                or in_code(text, token)
            ):
                continue
            doubts += judge == self._mistyped
            if doubts > _MOST_DOUBTS and not eager:
                break
            context = context_of(text, tokens, languages, at)
            if found := judge(token, looks_named(text, tokens, at), context, habits, eager):
                corrections.append(found)
        return corrections

    def _mistyped(
        self, token: Token, named: bool, context: Context, habits: Habits, eager: bool
    ) -> Correction | None:
        word = token.word
        if not eager and (len(word) < _SHORTEST or is_playful(word) or self._deliberate.has_clitic(word)):
            return None
        if habits.knows(word) or self._offensive(word):
            return None
        guesses = self._ranker.rank(word, context, habits)
        refused = habits.refused(word) if guesses else ()
        allowed = (guess for guess in guesses if guess.fix not in refused and not self._offensive(guess.fix))
        best: Guess | None = next(allowed, None)
        # If the likeliest fix cannot be said, the next one is probably wrong.
        if not best or (
            not eager and (best != guesses[0] or decision.is_style(word, best.fix, self._deliberate))
        ):
            return None
        guesses = [best, *(guess for guess in guesses if guess != best)]
        margin = decision.margin(
            decision.evidence(word, named, guesses, context, self._model, self._deliberate)
        )
        if not eager and margin < NEEDED["typo"] + habits.caution():
            return None
        return _correction(token, best.fix, "typo", margin)

    def _confused(
        self, token: Token, named: bool, context: Context, habits: Habits, eager: bool
    ) -> Correction | None:
        word = token.word
        if named and word[0] != "i":
            return None
        # The shipped pairs decide first, so that these very common words seldom cost the chat a query.
        as_typed = self._likelihood(word, context)
        margin, fix = max(
            (_SURE if chance is None else self._likelihood(fix, context) + chance - as_typed, fix)
            for fix, chance in self._confusions[word]
        )
        needed = 0.0 if eager else NEEDED[_kind(word, fix, "real_word")]
        if margin < needed or (context.hindi > 0.5 and len(word) < 4) or token.text in ("IM", "ID"):
            return None
        if habits.knows(word) or fix in habits.refused(word):
            return None
        if habits.pair_count(context.before, word) or habits.pair_count(word, context.after):
            margin -= 3
        margin += habits.edit_bias(word, fix)
        if not eager and margin < needed + habits.caution():
            return None
        return _correction(token, fix, "real_word", margin)

    def _likelihood(self, word: str, context: Context) -> float:
        return self._model.frequency(word, context.hindi) + self._ranker.fit(word, context, Habits())


def _kind(
    word: str, fix: str, otherwise: Literal["typo", "real_word"]
) -> Literal["typo", "apostrophe", "real_word"]:
    return "apostrophe" if fix.replace("'", "") == word else otherwise


def _correction(token: Token, fix: str, kind: Literal["typo", "real_word"], margin: float) -> Correction:
    return Correction(
        token.start, token.end, in_case_of(token.text, fix), _kind(token.word, fix, kind), margin
    )

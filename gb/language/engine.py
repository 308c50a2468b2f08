"""Tokenises a text once and runs every detector on it."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from gb.language.gaali import NO_RULES, ChatRules, GaaliDetector
from gb.language.habits import Habits
from gb.language.languages import Tagger
from gb.language.terms import Terms
from gb.language.tokens import Kind, tokenise, unspoilt
from gb.language.translit import Transliterator
from gb.language.vocabulary import Vocabulary
from gb.messages import Correction, Entity, Findings, Tagged

if TYPE_CHECKING:
    from gb.language.spelling import Corrector

NO_HABITS = Habits()
_LINK = Kind.LINK


class Engine:
    def __init__(self, cache_dir: Path | None) -> None:
        self.vocabulary = Vocabulary(cache_dir)
        self.transliterator = Transliterator()
        self.terms = Terms(self.transliterator)
        self.tagger = Tagger()
        self.gaali = GaaliDetector(self.transliterator.spellings, self.vocabulary.__contains__)

    @cached_property
    def corrector(self) -> "Corrector":
        # Loaded late: it brings in numpy, and a process that only counts words needs neither.
        from gb.language.spelling import Corrector

        return Corrector(self.vocabulary, self.gaali.is_offensive)

    def analyse(
        self,
        text: str,
        entities: Sequence[Entity] = (),
        *,
        habits: Habits = NO_HABITS,
        chat_rules: ChatRules = NO_RULES,
        spell: bool = True,
        eager: bool = False,
    ) -> Findings:
        tokens = tokenise(text, entities)
        languages = self.tagger.tag(tokens)
        gaalis = self.gaali.find(text, tokens, chat_rules)
        corrections: list[Correction] = []
        if spell:
            corrections = self.corrector.correct(text, tokens, languages, habits, eager=eager)
        if gaalis and corrections:
            sworn = {at for gaali in gaalis for at in range(gaali.start, gaali.end)}
            corrections = [c for c in corrections if sworn.isdisjoint(range(c.start, c.end))]
        tagged = tuple(map(Tagged, [t.start for t in tokens], [t.end for t in tokens], languages))
        if entities:
            # Swearing in a spoiler counts, but nothing else of it may be kept or shown.
            tokens, corrections = unspoilt(tokens, entities), unspoilt(corrections, entities)
            entities = unspoilt(entities, entities)
        links = [token.text for token in tokens if token.kind is _LINK]
        links += [entity.url for entity in entities if entity.kind == "hidden_link" and entity.url]
        known = self.vocabulary.counts
        return Findings(
            gaalis=tuple(gaalis),
            corrections=tuple(corrections),
            languages=tagged,
            links=tuple(dict.fromkeys(links)),
            terms=tuple(self.terms.of(tokens)),
            spelled=spell,
            unknown=frozenset([t.word for t in tokens if t.word not in known and t.kind is Kind.LATIN]),
        )

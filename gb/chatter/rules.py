"""Small talk and the therapist: two sets of AIML rules on one interpreter."""

import logging
import re
from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from gb.chatter.aiml.graph import PatternGraph
from gb.chatter.aiml.interpreter import LONGEST_REPLY, Rules, RuleTurn
from gb.chatter.aiml.reading import AimlError, read
from gb.chatter.aiml.words import Speller, masked, sentences
from gb.language.languages import language_of
from gb.language.terms import Terms
from gb.language.tokens import tokenise
from gb.shipped import DATA

logger = logging.getLogger(__name__)

_MB = 10**6
MOST_BYTES, MOST_FILE_BYTES = 15 * _MB, 2 * _MB
_LONGEST_INPUT, _MOST_SENTENCES = 600, 3
#: The confidence of a rule that covers nearly the whole sentence, and of one that spells out none of it.
SURE, CATCH_ALL = 0.8, 0.25
#: `, ` or ` lekin `.
_CLAUSE_END = re.compile(r"[,;]\s|\s(?:but|lekin|magar|लेकिन)\s")


class RuleAnswer(NamedTuple):
    text: str
    confidence: float
    state: dict[str, Any]


class SmallTalk:
    def __init__(self, terms: Terms, folder: Path | None) -> None:
        self._terms, self._folder = terms, folder
        self._skipped: dict[str, str] = {}

    def load(self) -> dict[str, str]:
        """Reads the rules now, not at their first use. Returns why each skipped file was skipped."""
        _ = self._rules
        return self._skipped

    @cached_property
    def _rules(self) -> Rules:
        rules = _shipped(self._terms, "chat-*.aiml")
        if self._folder:
            self._skipped = _add_folder(rules.operator, self._folder)
        return rules

    def respond(
        self,
        text: str,
        state: Mapping[str, Any],
        *,
        name: str,
        now: datetime,
        random: Random,
        meaning: str | None = None,
    ) -> RuleAnswer | None:
        """Answers `meaning`, if given, in the language of `text`."""
        text = masked(text[:_LONGEST_INPUT])
        turn = _turn(self._rules, text, state, name, now, random)
        parts = sentences(meaning or text)
        replies = [
            (reply, len(part))
            for part in parts[:_MOST_SENTENCES]
            if (reply := turn.reply(part)) and reply.text
        ]
        if not replies:
            return None
        replies = [(reply, size) for reply, size in replies if reply.cover] or replies[-1:]
        said = " ".join(dict.fromkeys(reply.text for reply, _ in replies))[:LONGEST_REPLY]
        cover = sum(reply.cover * size for reply, size in replies) / max(sum(map(len, parts)), 1)
        confidence = round(0.27 + 0.63 * cover, 3) if cover else CATCH_ALL
        if CATCH_ALL < confidence < SURE:
            operators = self._rules._replace(own=PatternGraph(self._rules.speller))
            turns = [_turn(rules, text, state, name, now, random) for rules in (self._rules, operators)]
            if any(_binds(part, *turns) for part in parts[:_MOST_SENTENCES]):
                confidence = SURE
        return RuleAnswer(said, confidence, turn.state(said))


def _binds(sentence: str, every_rule: RuleTurn, operators: RuleTurn) -> bool:
    """Whether the best rule holds however little it covers: it is the operator's, or awaits an answer."""
    if not (match := every_rule.best(sentence)):
        return False
    theirs = operators.best(sentence)
    return bool(match.category.that.strip("*") or (theirs and theirs.category == match.category))


class Therapist:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms

    @cached_property
    def _rules(self) -> Rules:
        return _shipped(self._terms, "therapist.aiml")

    def respond(
        self, text: str, state: Mapping[str, Any], *, name: str, now: datetime, random: Random
    ) -> RuleAnswer:
        text = masked(text[:_LONGEST_INPUT])
        turn = _turn(self._rules, text, state, name, now, random)

        def weight(clause: str) -> tuple[int, int]:
            match = turn.best(clause)
            return (match.category.rank, match.spelt) if match else (-1, 0)

        # As ELIZA did, answer only the clause with the highest keyword.
        clauses = [clause for sentence in sentences(text) for clause in _CLAUSE_END.split(sentence)]
        reply = turn.reply(max(clauses[:6], key=weight))
        said, cover = (reply.text, reply.cover) if reply and reply.text else ("Hmm. Aur batao.", 0)
        return RuleAnswer(said, round(0.3 + 0.6 * cover, 3), turn.state(said))


def _shipped(terms: Terms, files: str) -> Rules:
    speller = Speller(terms)
    rules = Rules(speller, PatternGraph(speller), PatternGraph(speller))
    for path in sorted((DATA / "talk").glob(files)):
        rules.own.add(read(path.read_bytes()))
    return rules


def _add_folder(graph: PatternGraph, folder: Path) -> dict[str, str]:
    room, skipped = MOST_BYTES, {}
    for path in sorted(folder.glob("*.[aA][iI][mM][lL]")):
        try:
            size = path.stat().st_size
            if size > min(room, MOST_FILE_BYTES):
                skipped[path.name] = (
                    f"AIML files may take {MOST_FILE_BYTES // _MB} MB each, and {MOST_BYTES // _MB} MB in all"
                )
                continue
            graph.add(read(path.read_bytes()))
            room -= size
        except (AimlError, OSError) as error:
            skipped[path.name] = str(error)
    for name, cause in skipped.items():
        logger.warning("Skipped %s: %s", name, cause)
    return skipped


def _turn(
    rules: Rules, text: str, state: Mapping[str, Any], name: str, now: datetime, random: Random
) -> RuleTurn:
    given = {"name": masked(name[:60]), "lang": language_of(tokenise(text)) or state.get("lang", "hi")}
    return RuleTurn(rules, state, given, now, random)

"""Turns a chat's votes into its own threshold and edit costs."""

import math
from collections import Counter
from collections.abc import Sequence

from gb.language.spelling import edits_between

#: How many of the latest verdicts count.
MEMORY = 300
# The threshold follows only the very latest, so that a chat can win GB's boldness back.
_RECENT = 40
# GB aims to be wrong once in ten, and holds that belief as firmly as twenty verdicts.
_EXPECTED_WRONG, _PRIOR = 0.1, 20
# Never so cautious that a blatant typo passes, since silence would bring no more votes.
_BOLDEST, _SHYEST = -0.3, 2.0
# A wrong correction costs more than a missed one.
_PER_RIGHT, _PER_WRONG = 0.3, 1.5


def _logit(share: float) -> float:
    return math.log(share / (1 - share))


class Feedback:
    def __init__(self, verdicts: Sequence[tuple[str, str, bool]]) -> None:
        """Each verdict is (typo, fix, whether the group upheld it), newest first."""
        recent = verdicts[:_RECENT]
        wrong = (sum(not upheld for *_, upheld in recent) + _EXPECTED_WRONG * _PRIOR) / (len(recent) + _PRIOR)
        self.caution = min(_SHYEST, max(_BOLDEST, _logit(wrong) - _logit(_EXPECTED_WRONG)))
        tally = Counter((edit, upheld) for typo, fix, upheld in verdicts for edit in edits_between(typo, fix))
        self._bias = {
            edit: _PER_RIGHT * math.log1p(tally[edit, True])
            - _PER_WRONG * math.log1p(tally[edit, False] / (1 + tally[edit, True]))
            for edit, _ in tally
        }

    def edit_bias(self, typo: str, fix: str) -> float:
        return sum(self._bias.get(edit, 0) for edit in edits_between(typo, fix)) if self._bias else 0.0

"""Finds where a member's catch-up begins.

Ravi spoke on Monday, 200 messages followed, and on Thursday he says `aa gaya` and asks what he missed.
Nothing has come since he last spoke, so the catch-up goes back to the gap before that, and begins on
Monday.
"""

from collections.abc import Sequence

from gb.features.memory.catch_up_queries import Line
from gb.statistics.periods import DAY

#: Others' messages that make an absence: one that still lasts, and an earlier one.
_MISSED, _MISSED_EARLIER = 10, 20
#: The seconds that each takes.
_AWAY, _AWAY_EARLIER = 1800, 4 * 3600
_RECENT = 2 * DAY


def find_start(lines: Sequence[Line], member: int, now: float, *, has_spoken: bool) -> tuple[int, bool]:
    """Return the index of the first line to cover, and whether the member was away from there on.

    If they were not, it is just the latest talk. `lines` are the latest, oldest first, and not empty.
    """
    own = [at for at, line in enumerate(lines) if line.member == member]
    if has_spoken and not own:
        return 0, True
    recent = lines[-1].time - _RECENT
    end, back, least, seconds = len(lines), now, _MISSED, _AWAY
    for at in reversed(own):
        if end - at > least and back - lines[at].time >= seconds:
            return at + 1, True
        if lines[at].time < recent:
            # The little that came since may be spread over more than the latest days.
            recent = lines[at].time
            break
        end, back, least, seconds = at, lines[at].time, _MISSED_EARLIER, _AWAY_EARLIER
    return next(at for at, line in enumerate(lines) if line.time >= recent), False

"""What is worth saying about this week's counts, given those of the weeks before."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from gb.statistics.thin import FEWEST

#: Counts by member key, this week first.
Weeks = Sequence[Counter[int]]

_WEEKS_FOR_RECORD = 5
_FEWEST_TO_LEAD = 5


def differs(now: int, before: int) -> bool:
    """Whether two counts differ by a fifth, and by twice what chance does to such counts."""
    gap = abs(now - before)
    return max(now, before) >= FEWEST and gap >= before / 5 and gap >= 2 * math.sqrt(now + before)


def is_record(weeks: Weeks) -> bool:
    now, *earlier = (week.total() for week in weeks)
    return len(weeks) >= _WEEKS_FOR_RECORD and now >= FEWEST and now > max(earlier)


def total(weeks: Weeks, noun: str) -> str:
    now, *earlier = (week.total() for week in weeks)
    said = f"Is hafte {now:,} {noun}"
    if not earlier:
        return f"{said}."
    if is_record(weeks):
        return f"🏆 {said}: {len(weeks)} hafton ka record! Purana {max(earlier):,} tha."
    before = earlier[0]
    if not differs(now, before):
        return f"{said}, pichhle hafte {'bhi ' * (now == before)}{before:,}."
    if now >= 2 * before:
        return f"📈 {said}, pichhle hafte sirf {before:,}!"
    sign, way = ("📈", "zyada") if now > before else ("📉", "kam")
    return f"{sign} {said}, pichhle hafte ({before:,}) se {abs(now - before) * 100 // before}% {way}."


def _leader(week: Counter[int]) -> int:
    """Return the key of the week's leader, or 0 after a tie or a win with too few."""
    (key, most), (_, second), *_ = [*week.most_common(2), (0, 0), (0, 0)]
    return key if most > second and most >= _FEWEST_TO_LEAD else 0


def about_people(weeks: Weeks, names: Mapping[int, str]) -> Iterator[str]:
    """Yield lines about who led or rose, the best first. Only members in `names` are singled out."""
    if len(weeks) < 2:
        return
    now, before = weeks[:2]
    leader, *earlier = map(_leader, weeks)
    if leader in names and earlier[0] in names and leader != earlier[0]:
        yield f"⚔️ Takhta palat! {names[leader]} ne {names[earlier[0]]} se gaddi chheen li."
    moved = {key: now[key] - before[key] for key in names if differs(now[key], before[key])}
    if moved and moved[key := max(moved, key=moved.__getitem__)] > 0:
        yield f"🚀 {names[key]} ki chhalaang: {before[key]:,} se seedha {now[key]:,}."
    if leader in names and (held := len(list(takewhile(lambda key: key == leader, earlier)))):
        # It may have begun before the first week that was counted.
        more = "+" * (held == len(earlier))
        yield f"🔥 {names[leader]} lagataar {held + 1}{more} hafte se no. 1. Koi to roko!"

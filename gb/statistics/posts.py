"""A daily post: the day's statistic, with the week's news of it and a picture to suit."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from gb.reports.figures import Awards, Card, Cloud, Figure, Series, Trend, counted
from gb.statistics import news
from gb.statistics.cards import starred
from gb.statistics.periods import DAY
from gb.statistics.scope import Scope, Shown
from gb.statistics.thin import FEWEST, is_thin
from gb.statistics.views import VIEWS, top_sites
from gb.store.members import Members
from gb.store.stats import Stats

_WEEK = 7 * DAY
# Bounds the cost of a post, however long the log is.
_MOST_WEEKS = 12
_FEWEST_FOR_FAVOURITE, _LARGEST_TRIFLE = 3, 3
_PODIUM = ("Typo Ustaad", "Typo Shagird", "Typo Trainee")


def _known_since(scope: Scope, view: str) -> float:
    """Return the time from which the log has all that the view counts. Before it is unknown, not zero."""
    chat = scope.chat
    since: float = chat.joined or scope.now
    # An import helps if it runs up to GB's arrival, but holds no commands to GB and no corrections.
    earlier = Stats(chat, 0, since).span()
    if earlier and earlier[1] >= since - DAY and view not in ("commands", "corrections"):
        since = earlier[0]
    return max(since, chat.keeps_text_since(scope.now)) if view in ("cloud", "corrections") else since


def _weeks(scope: Scope, view: str) -> list[Counter[int]]:
    """This week, and the whole weeks before it, back to one in which the log has nothing."""
    measure, since = "gaalis" if view == "gaali" else view, _known_since(scope, view)
    weeks = [Counter(dict(scope.stats.per_member(measure)))]
    for back in range(1, _MOST_WEEKS):
        start = scope.period.since - back * _WEEK
        stats = Stats(scope.chat, start, start + _WEEK - 0.001)
        if start < since or not stats.span():
            break
        weeks.append(Counter(dict(stats.per_member(measure))))
    return weeks


def _favourite(what: str, rows: list[tuple[str, int]], show: Callable[[str], str] = str) -> Iterator[str]:
    (name, most), (_, second), *_ = [*rows, ("", 0), ("", 0)]
    if most > second and most >= _FEWEST_FOR_FAVOURITE:
        yield f"{what}: {show(name)} ({most:,} baar)"


def _word_of_the_week(scope: Scope) -> Iterator[str]:
    if scope.every > 1 or _known_since(scope, "cloud") > scope.period.since:
        return
    week = replace(scope, period=scope.period._replace(since=scope.now - _WEEK))
    for word, count in week.top_words(30):
        if count >= FEWEST and 0 <= (before := scope.merged_words[word] - count) < count:
            yield f"🆕 Hafte ka shabd: {word}. Is hafte {count:,} baar, pehle ke 3 hafton mein {before:,}."
            return


def _record_chart(scope: Scope, weeks: news.Weeks, title: str) -> Trend:
    dates = [scope.chat.local(scope.period.since - back * _WEEK).date() for back in range(len(weeks))]
    series = Series(f"{len(weeks)} hafton ka haal", [week.total() for week in reversed(weeks)], None)
    return Trend(f"{title}: naya record", scope.subtitle, dates[::-1], [series])


def _picture(scope: Scope, view: str, weeks: news.Weeks, usual: Figure) -> Figure:
    now, labels = weeks[0], scope.labels
    ranked = now.most_common()
    if view == "links" and len(ranked) <= 8:
        tiles = [(labels[key], counted(n, "link")) for key, n in ranked]
        sites = [site for site, _ in top_sites(scope)[:5]]
        return Card(usual.title, usual.subtitle, tiles, "Kahan se aaye", sites)
    if view == "corrections":
        counts = sorted(set(now.values()), reverse=True)
        rows = []
        for award, count in zip(_PODIUM, counts, strict=False):
            tied = [labels[key] for key, n in ranked if n == count]
            winners = ", ".join(tied[:3]) + "…" * (len(tied) > 3)
            rows.append((award, winners, counted(count, "correction")))
        return Awards(usual.title, usual.subtitle, rows) if len(rows) > 1 else usual
    if view == "messages" and len(weeks) > 1:
        tiles = [(labels[key], f"{n:,} (pichhle hafte {weeks[1][key]:,})") for key, n in ranked[:8]]
        return Card(usual.title, usual.subtitle, tiles, "", [])
    return usual


def post(scope: Scope, view: str) -> Shown:
    figure, summary = shown = VIEWS[view].build(scope)
    if not summary or (isinstance(figure, Cloud) and is_thin(figure)):
        return shown
    if isinstance(figure, Cloud):
        return Shown(figure, (*summary, *(f"\n{line}" for line in _word_of_the_week(scope))))
    weeks = _weeks(scope, view)
    if weeks[0].total() < FEWEST and not (weeks[1:] and news.differs(weeks[0].total(), weeks[1].total())):
        # A lead of three is not worth a crown.
        is_trifle = max(weeks[0].values(), default=0) <= _LARGEST_TRIFLE
        return Shown(figure, ("Shaant hafta, koi vijeta nahi.",)) if is_trifle else shown
    lines = [news.total(weeks, "gaaliyan" if view == "gaali" else view)]
    # Saturday's caption is of a pair, beside which "no. 1" would be read as theirs.
    if view != "quotes":
        names = {m.key: scope.labels[m.key] for m in Members(scope.chat).all() if not m.quiet}
        lines += islice(news.about_people(weeks, names), 1)
    if view == "gaali":
        lines += _favourite("🤬 Hafte ki gaali", scope.stats.gaali_words(), starred)
    if view == "links":
        lines += _favourite("🔗 Hafte ki site", top_sites(scope))
    # A record by a hair is no sight, and a growing chat would get this chart every day.
    if view != "quotes" and news.is_record(weeks) and news.differs(weeks[0].total(), weeks[1].total()):
        figure = _record_chart(scope, weeks, figure.title)
        others = [f"{scope.labels[key]} ({n:,})" for key, n in weeks[0].most_common(5)]
        lines.append(f"Top: {', '.join(others)}")
    elif not is_thin(figure):
        figure = _picture(scope, view, weeks, figure)
    return Shown(figure, (*summary, *(f"\n{line}" for line in lines)))

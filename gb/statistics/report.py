"""What goes on the report page: counts, words and names. It gets forwarded, so it quotes no message."""

from collections import defaultdict
from dataclasses import replace
from datetime import timedelta, timezone
from typing import NamedTuple

from gb.dates import dated
from gb.messages import plain
from gb.reports.figures import Card
from gb.reports.page import Section
from gb.statistics import cards
from gb.statistics.scope import Scope, Shown
from gb.statistics.thin import is_thin
from gb.statistics.topics import name_graph
from gb.statistics.views import VIEWS

#: With fewer messages there are counts, but no charts or awards.
FEWEST_MESSAGES = 30
MOST_CARDS = 500
_NAMES = 30
#: The rest follow in the order of VIEWS.
_FIRST = ("messages", "quotes", "activity", "cloud", "emoji", "gaali", "trend", "mood")


class Contents(NamedTuple):
    """All that a report says, counted but not yet drawn."""

    title: str
    dates: str
    sections: list[Section]
    notes: list[str]


def contents(scope: Scope) -> Contents | None:
    """Count everything for the report. None if nobody wrote in the period."""
    if not (span := scope.stats.span()):
        return None
    scope = replace(scope, festive=True)
    overview, *awards = cards.overview(scope)
    sections = [_section(scope, overview._replace(figure=replace(overview.figure, title="Ek nazar mein")))]
    notes = [f"Ghante {_zone(scope, span[1])} ke hisaab se."]
    if scope.period.since:
        notes.append(f"Sirf itne samay ki: {scope.period.label}.")
    members = _member_cards(scope, notes)
    if scope.stats.size() < FEWEST_MESSAGES:
        notes.append(f"Charts aur awards ke liye kam se kam {FEWEST_MESSAGES} messages chahiye.")
        sections += members
    else:
        views = [VIEWS[name].build(scope) for name in dict.fromkeys((*_FIRST, *VIEWS))]
        sections += [*members, *(_section(scope, shown) for shown in (*awards, *views) if shown.summary)]
        sections += _names(scope)
    days = dict.fromkeys(dated(day) for day in map(scope.chat.local, span))
    return Contents(scope.chat.title or "Hamara group", " se ".join(days), sections, notes)


def _zone(scope: Scope, time: int) -> str:
    moment = scope.chat.local(time)
    offset = str(timezone(moment.utcoffset() or timedelta()))
    return offset if str(moment.tzinfo) == offset else f"{moment.tzinfo} ({offset})"


def _section(scope: Scope, shown: Shown) -> Section:
    # The page's own heading gives the period.
    figure = replace(shown.figure, subtitle=shown.figure.subtitle.removeprefix(scope.subtitle).strip())
    return Section(figure, plain(shown.summary), words_only=is_thin(figure))


def _names(scope: Scope) -> list[Section]:
    graph = name_graph(scope.chat, scope.engine(), scope.period, _NAMES)
    return [Section(replace(graph, subtitle=""), "")] if graph.cards else []


def _member_cards(scope: Scope, notes: list[str]) -> list[Section]:
    """Return a card for each member, the busiest first. A note is added if some are left out."""
    quoted: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for who, whom, count in scope.stats.quotes():
        if whom not in scope.bots:
            quoted[who].append((whom, count))
    members = [key for key, _ in scope.stats.per_member("messages") if key not in scope.bots]
    if len(members) > MOST_CARDS:
        notes.append(f"Cards sirf sabse active {MOST_CARDS} logon ke hain. Baaki /me bhejein.")
    sections = []
    for member in members[:MOST_CARDS]:
        card, summary = cards.member_card(scope, member)
        assert isinstance(card, Card)
        lines = plain(summary) + _quotes_most(scope, quoted[member])
        sections.append(Section(replace(card, subtitle=""), lines, of_member=True))
    return sections


def _quotes_most(scope: Scope, quoted: list[tuple[int, int]]) -> str:
    if not quoted:
        return ""
    most = quoted[0][1]
    names = [scope.labels[whom] for whom, count in quoted if count == most]
    others = f" aur {len(names) - 3} log" if len(names) > 3 else ""
    return f"\nSabse zyada quote kiya: {', '.join(names[:3])}{others} ({most:,} baar)"

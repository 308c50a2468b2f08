"""How statistics are reached."""

from functools import partial
from itertools import product
from typing import cast

from gb.core.arguments import Arguments
from gb.core.declarations import Command, Feature, JobKind
from gb.core.requests import Refusal, Request
from gb.core.shared_requests import ShowCard
from gb.features.stats import daily_posts, favourite_gaalis, pictures, report
from gb.features.stats.requests import SendReport, ShowStatistic, ShowWrapped, Statistic, SwitchChart
from gb.statistics.views import VIEWS
from gb.subprocesses import Size
from gb.values.people import People
from gb.values.times.periods import MONTHS, Period

_VIEW_NAMES = {alias: name for name, view in VIEWS.items() for alias in (name, *view.aliases)}
_CHOOSE = f"Chuno: {', '.join(VIEWS)}"


def _member_and_period(args: Arguments, words: list[str]) -> tuple[People, Period]:
    """Read words that give a member, a period, both in either order, or neither."""
    period = ""
    for size, at in product((2, 1), range(len(words))):
        if at + size <= len(words) and args.is_period(typed := " ".join(words[at : at + size])):
            if typed.lower() in MONTHS and args.named(typed):
                continue  # a member called June
            period, words = typed.lower(), words[:at] + words[at + size :]
            break
    return args.person(" ".join(words)), Period(period)


def _stats(args: Arguments) -> Request:
    """`/stats [view] [period] [member]`, in any order. A member alone gets their card."""
    words = args.text.split()
    view = next((word for word in words if word.lower() in _VIEW_NAMES), "")
    who, period = _member_and_period(args, [word for word in words if word != view])
    if who.unclear and not args.named(who.unclear[0]):
        raise Refusal(
            f"Na aisa koi banda mila, na stat. Aise: /stats gaali 30d, ya /stats cloud @ravi. {_CHOOSE}"
        )
    if who and not view:
        return ShowCard(who, period)
    return ShowStatistic(cast(Statistic, _VIEW_NAMES[view.lower() or "messages"]), who, period, as_chart=True)


FEATURE = Feature(
    handlers={
        ShowStatistic: pictures.show_statistic,
        SwitchChart: pictures.switch_chart,
        ShowCard: pictures.show_card,
        ShowWrapped: pictures.show_wrapped,
        SendReport: report.request_report,
    },
    commands=[
        Command(
            ("stats",),
            _stats,
            "[kya] [30d] [naam]",
            "group ke charts",
            f"/stats gaali 30d\n/stats cloud @ravi\n{_CHOOSE}",
        ),
        Command(
            ("me",),
            lambda args: ShowCard(*_member_and_period(args, args.text.split())),
            "[naam]",
            "tumhara card",
        ),
        Command(
            ("wrapped",), lambda args: ShowWrapped(args.period()), "[saal]", "group ka saal, awards ke saath"
        ),
        Command(
            ("report",),
            lambda args: SendReport(args.period()),
            "[30d]",
            "saare stats, ek file mein",
            report.USAGE,
        ),
    ],
    jobs={
        "small picture": JobKind(partial(pictures.send_pictures, size=Size.PICTURE), "picture"),
        "pictures": JobKind(pictures.send_pictures, "heavy"),
        "report": JobKind(report.send_report, "heavy"),
        "daily post": JobKind(daily_posts.draw_post, "heavy"),
        "favourites": JobKind(favourite_gaalis.count, "quick"),
    },
    ticks=[daily_posts.post_if_due],
)

"""/stats, /me and /wrapped: pictures on demand."""

import logging

from gb.core.context import ChatContext, Finish, JobContext, RequestContext
from gb.core.import_hint import HOW_TO_IMPORT, import_hint
from gb.core.quotes import unnumbered
from gb.core.requests import Refusal
from gb.core.shared_requests import ShowCard, ShowStanding
from gb.core.wording import in_rows
from gb.errors import GBError
from gb.features.stats.requests import ShowStatistic, ShowWrapped, SwitchChart
from gb.features.stats.year_highlights import best_quotes, happy_topics
from gb.messages import Bold, Button, Reply, plain
from gb.statistics import render
from gb.statistics.periods import Period
from gb.statistics.render import Order, Rendered
from gb.statistics.scope import Scope
from gb.statistics.views import VIEWS
from gb.store.members import Member, Members
from gb.store.stats import MEASURES, Stats
from gb.subprocesses import Size
from gb.values.people import People
from gb.values.times.periods import Period as PeriodName

logger = logging.getLogger(__name__)

_PERIODS = ("7d", "30d", "1y", "all")
_MOST_IN_SMALL = 100_000


def _first_named(ctx: RequestContext, who: People) -> Member | None:
    # The dialogue asks about unclear names, but never sees a request that another feature delegates.
    if who.unclear:
        raise Refusal(f"Kaun sa? {', '.join(member.name for member in ctx.roster.named(who.unclear[0])[:5])}")
    return next(iter(ctx.members(People(who.named))), None)


def show_statistic(ctx: RequestContext, request: ShowStatistic) -> list[Reply]:
    member, view = _first_named(ctx, request.who), request.view
    if view == "favourite" and not member:
        return ctx.later("favourites", period=ctx.dates(request.period))
    if view in MEASURES and not request.as_chart:
        in_words = ctx.delegate(ShowStanding(view, request.who, request.period, request.fewest))
        if in_words is not None:
            return in_words
    return _draw_chart(ctx, "gaali" if view == "favourite" else view, request.period, member)


def switch_chart(ctx: RequestContext, request: SwitchChart) -> list[Reply] | None:
    member = Members(ctx.chat).by_key(request.member)
    if request.view not in VIEWS or (request.member and not member):
        return None
    return _draw_chart(ctx, request.view, request.period, member, ctx.press.message_id if ctx.press else None)


def _draw_chart(
    ctx: RequestContext, view: str, period: str, member: Member | None, edits: int | None = None
) -> list[Reply]:
    if member and not VIEWS[view].personal:
        raise Refusal(f"Ye sirf poore group ka dikhata hoon, kisi ek ka nahi. Aise: /stats {view}")
    order = Order(view, ctx.dates(period or f"{VIEWS[view].days}d"), ctx.now, member.key if member else None)
    return ctx.later(_job_for(ctx, order), order=order, typed=period, edits=edits)


def show_card(ctx: RequestContext, request: ShowCard) -> list[Reply]:
    quoted = ctx.quoted()
    member = _first_named(ctx, request.who) or (quoted if quoted and not quoted.is_gb else ctx.member)
    order = Order("me", ctx.dates(request.period), ctx.now, member.key)
    return ctx.later(_job_for(ctx, order), order=order)


def show_wrapped(ctx: RequestContext, request: ShowWrapped) -> list[Reply]:
    now = ctx.chat.local(ctx.now)
    # `saal ka recap` is read as "1y", but names no year. In January, people mean the year just ended.
    year = str(now.year - (now.month == 1)) if request.period in ("", "1y") else request.period
    period = ctx.dates(year, f"Kaun sa saal? Aise: /wrapped {now.year - 1}")
    return ctx.later("pictures", order=Order("wrapped", period, ctx.now))


def _job_for(ctx: RequestContext, order: Order) -> str:
    """Name a picture's job. Only one of few messages has the memory to run beside a report or import."""
    is_large = Stats(ctx.chat, order.period.since, order.period.until).exceeds(_MOST_IN_SMALL)
    return "pictures" if is_large else "small picture"


def pictures_of(job: JobContext, order: Order, size: Size = Size.LONG) -> list[Rendered]:
    """Draw a statistic in child processes. If that fails, return its figures as text."""
    try:
        return render.render(job.services.subprocesses, job.chat, order, size)
    except GBError as error:
        logger.error("A statistic goes out without its picture. %s", error)
        scope = Scope(job.chat, order.period, order.now, engine=lambda: job.services.engine)
        return list(map(render.in_words, render.compute(order, scope)))


def send_pictures(job: JobContext, size: Size = Size.LONG) -> Finish:
    view, period, now, member, *_ = job.args["order"]
    order = Order(view, Period(*period), now, member)
    if not (pictures := pictures_of(job, order, size)):
        raise Refusal(f"{order.period.silence} {HOW_TO_IMPORT}")
    if view == "wrapped":
        return _album(job, order.period, pictures)
    buttons = _switches(order, job.args["typed"]) if view in VIEWS else []
    edits = job.args.get("edits")
    # The chart counts commands too, so it is seldom empty even when nobody has spoken.
    hint = import_hint(job.chat, enough=1)

    def finish(ctx: ChatContext) -> list[Reply]:
        return [
            reply
            for caption, png, _, figures, _ in pictures
            for reply in ctx.say(
                *caption,
                hint,
                picture=png,
                in_words=figures,
                buttons=buttons,
                edits=edits if png else None,
            )
        ]

    return finish


def _album(job: JobContext, period: Period, pictures: list[Rendered]) -> Finish:
    topics, quotes = happy_topics(job, period), best_quotes(job, period)
    first, *others = pictures
    album = tuple(each.png for each in pictures if each.png)
    figures = "\n\n".join([first.figures, *(f"{plain(each.caption)}\n{each.figures}" for each in others)])

    def finish(ctx: ChatContext) -> list[Reply]:
        caption = [*first.caption, *(f"\n{each.note}" for each in others if each.note)]
        if topics:
            caption += ["\n\n", Bold("Charche"), f"\n{', '.join(topics)}"]
        # Any of them may have been erased while the pictures were drawn.
        if kept := [quote for quote in quotes if ctx.quoter.quote(quote.key) == quote]:
            caption += ["\n\n", Bold("Sabse zyada hansi"), *unnumbered(ctx.chat, kept)]
        elif not topics:
            caption.append(f"\n\nQuotes aur charche abhi nahi mile. {HOW_TO_IMPORT}")
        if not album:
            return ctx.say(*caption, f"\n\n{figures}")
        return ctx.say(*caption, album=album, in_words=figures)

    return finish


def _switches(order: Order, typed: str) -> list[list[Button]]:
    """The buttons under a chart, for its other views and periods. `typed` is the period asked for."""

    def button(label: str, chosen: bool, view: str, period: str) -> Button:
        return SwitchChart(view, PeriodName(period), order.member or 0).button("• " * chosen + label)

    current = typed or f"{VIEWS[order.view].days}d"
    offered = [name for name, view in VIEWS.items() if view.personal or not order.member]
    views = [button(view, view == order.view, view, typed) for view in offered]
    return [
        *in_rows(views, 4),
        [button(period, period == current, order.view, period) for period in _PERIODS],
    ]

"""/stats, /me and /wrapped: pictures on demand."""

import logging
from dataclasses import replace
from itertools import product

from gb.errors import GBError
from gb.features.common.context import (
    STALE_BUTTON,
    ButtonContext,
    ChatContext,
    Finish,
    JobContext,
    MessageContext,
    Refusal,
)
from gb.features.common.declaration import Command, Feature, Intent, JobKind
from gb.features.common.formatting import in_rows
from gb.features.common.heard import Heard
from gb.features.common.history import HOW_TO_IMPORT, import_hint
from gb.features.common.quotes import unnumbered
from gb.features.nostalgia.year import best_quotes, happy_topics
from gb.features.stats.standings import asked_about, period_asked, standing
from gb.messages import Bold, Button, Reply, plain
from gb.quoting.rule import Quoter
from gb.statistics import periods, render
from gb.statistics.periods import Period
from gb.statistics.render import Order, Rendered
from gb.statistics.views import VIEWS
from gb.store.members import Member, Members
from gb.store.stats import MEASURES
from gb.talk.understanding.periods import MONTHS

logger = logging.getLogger(__name__)

_NAMES = {alias: name for name, view in VIEWS.items() for alias in (name, *view.aliases)}
_PERIODS = ("7d", "30d", "1y", "all")
_USAGE = f"Aise: /stats gaali 30d, ya /stats cloud @ravi. Chuno: {', '.join(VIEWS)}"


def _period_and_member(ctx: MessageContext, words: list[str]) -> tuple[str, Member | None]:
    """The period as typed, which may be empty, and whoever the other words name."""
    now, period = ctx.chat.local(ctx.now), ""
    for size, at in product((2, 1), range(len(words))):
        if at + size <= len(words) and periods.parse(typed := " ".join(words[at : at + size]), now):
            if typed.lower() in MONTHS and ctx.named(typed):
                continue  # a member called June
            period, words = typed.lower(), words[:at] + words[at + size :]
            break
    if not words:
        return period, None
    members = ctx.named(" ".join(words))
    if len(members) > 1:
        raise Refusal(f"Kaun sa? {', '.join(member.name for member in members[:5])}")
    if not members:
        raise Refusal(f"Na aisa koi banda mila, na stat. {_USAGE}")
    return period, members[0]


def stats(ctx: MessageContext) -> list[Reply]:
    words = ctx.args.split()
    view = next((word for word in words if word.lower() in _NAMES), None)
    period, member = _period_and_member(ctx, [word for word in words if word is not view])
    if member and not view:
        return me(ctx)
    return show(ctx, _NAMES[view.lower()] if view else "messages", period, member)


def show(
    ctx: ChatContext, view: str, typed: str, member: Member | None, edits: int | None = None
) -> list[Reply]:
    if member and not VIEWS[view].personal:
        raise Refusal(f"Ye sirf poore group ka dikhata hoon, kisi ek ka nahi. Aise: /stats {view}")
    period = periods.parse(typed or f"{VIEWS[view].days}d", ctx.chat.local(ctx.now))
    if not period:
        raise Refusal(STALE_BUTTON)
    order = Order(view, period, ctx.now, member.key if member else None)
    return ctx.later("pictures", order=order, typed=typed, edits=edits)


def pressed(ctx: ButtonContext) -> list[Reply]:
    member = Members(ctx.chat).by_key(ctx.number(2)) if ctx.arg(2) else None
    if ctx.arg(0) not in VIEWS or (ctx.arg(2) and not member):
        raise Refusal(STALE_BUTTON)
    return show(ctx, ctx.arg(0), ctx.arg(1), member, edits=ctx.press.message_id)


def me(ctx: MessageContext) -> list[Reply]:
    typed, member = _period_and_member(ctx, ctx.args.split())
    period = periods.parse(typed, ctx.chat.local(ctx.now)) or periods.ALL_TIME
    return ctx.later(
        "pictures", order=Order("me", period, ctx.now, (member or ctx.quoted() or ctx.member).key)
    )


def wrapped(ctx: MessageContext) -> list[Reply]:
    now = ctx.chat.local(ctx.now)
    # In January, the year that people mean is the one just ended.
    period = periods.parse(ctx.args or str(now.year - (now.month == 1)), now)
    if not period:
        raise Refusal(f"Kaun sa saal? Aise: /wrapped {now.year - 1}")
    return ctx.later("pictures", order=Order("wrapped", period, ctx.now))


def pictures_of(job: JobContext, order: Order) -> list[Rendered]:
    """With pictures, or failing that, in words alone."""
    try:
        return job.services.subprocesses.run(render.render, job.chat.db.path, job.chat.key, order)
    except GBError as error:
        logger.error("A statistic goes out without its picture. %s", error)
        return list(map(render.in_words, render.compute(job.chat, order)))


def send_pictures(job: JobContext) -> Finish:
    view, period, now, member, *_ = job.args["order"]
    order = Order(view, Period(*period), now, member)
    if not (pictures := pictures_of(job, order)):
        raise Refusal(
            f"{order.period.label.capitalize()}: sannata. Ek bhi message nahi mila. {HOW_TO_IMPORT}"
        )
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
        quoter = Quoter(ctx.chat, ctx.services.engine.terms)
        # Any of them may have been erased while the pictures were drawn.
        if kept := [quote for quote in quotes if quoter.quote(quote.key) == quote]:
            caption += ["\n\n", Bold("Sabse zyada hansi"), *unnumbered(ctx.chat, kept)]
        elif not topics:
            caption.append(f"\n\nQuotes aur charche abhi nahi mile. {HOW_TO_IMPORT}")
        if not album:
            return ctx.say(*caption, f"\n\n{figures}")
        return ctx.say(*caption, album=album, in_words=figures)

    return finish


def _switches(order: Order, typed: str) -> list[list[Button]]:
    def button(label: str, chosen: bool, view: str, period: str) -> Button:
        return Button(f"• {label}" if chosen else label, f"stats:{view}:{period}:{order.member or ''}")

    current = typed or f"{VIEWS[order.view].days}d"
    offered = [name for name, view in VIEWS.items() if view.personal or not order.member]
    views = [button(view, view == order.view, view, typed) for view in offered]
    return [
        *in_rows(views, 4),
        [button(period, period == current, order.view, period) for period in _PERIODS],
    ]


def _said_period(ctx: MessageContext, heard: Heard) -> str:
    if heard.period and not periods.parse(heard.period.name, ctx.chat.local(ctx.now)):
        raise Refusal("Aisi koi tareekh nahi mili.", repeats_members=False)
    return heard.period.name if heard.period else ""


def asked_stats(ctx: MessageContext, heard: Heard) -> list[Reply]:
    view = heard.guess.variant
    if view == "favourite":
        if not asked_about(ctx, heard):
            return ctx.later("favourites", period=period_asked(ctx, heard))
        view = "gaali"
    if view in MEASURES and (replies := standing(ctx, heard, view)) is not None:
        return replies
    return show(ctx, view, _said_period(ctx, heard), next(iter(asked_about(ctx, heard)), None))


def asked_card(ctx: MessageContext, heard: Heard) -> list[Reply]:
    quoted = ctx.quoted()
    member = next(iter(asked_about(ctx, heard)), quoted if quoted and not quoted.is_gb else ctx.member)
    period = periods.parse(_said_period(ctx, heard), ctx.chat.local(ctx.now)) or periods.ALL_TIME
    return ctx.later("pictures", order=Order("me", period, ctx.now, member.key))


def asked_wrapped(ctx: MessageContext, heard: Heard) -> list[Reply]:
    period = _said_period(ctx, heard)
    # `saal ka recap` names no year.
    return wrapped(replace(ctx, args="" if period == "1y" else period))


FEATURE = Feature(
    commands=[
        Command(
            ("stats",),
            stats,
            "[kya] [30d] [naam]",
            "group ke charts",
            f"/stats gaali 30d\n/stats cloud @ravi\nChuno: {', '.join(VIEWS)}",
        ),
        Command(("me",), me, "[naam]", "tumhara card"),
        Command(("wrapped",), wrapped, "[saal]", "group ka saal, awards ke saath"),
    ],
    intents=[
        Intent("stats", asked_stats, "Chart dikhao", "stats"),
        Intent("me", asked_card, "Stats ka card", "me"),
        Intent("wrapped", asked_wrapped, "Saal ka wrapped", "wrapped"),
    ],
    buttons={"stats": pressed},
    jobs={"pictures": JobKind(send_pictures, "heavy")},
)

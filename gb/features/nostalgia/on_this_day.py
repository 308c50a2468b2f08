"""What made the group laugh on this date in the past, on request and as a daily post."""

from calendar import monthrange
from collections.abc import Iterable
from datetime import datetime, timedelta

from gb.core import quotes
from gb.core.context import ChatContext, Finish, JobContext, RequestContext
from gb.core.import_hint import HOW_TO_IMPORT
from gb.features.nostalgia.requests import ShowOnThisDay
from gb.messages import Bold, Part, Reply, Urgency
from gb.quoting.funny_moments import funny_moments
from gb.quoting.rule import Quote
from gb.statistics.periods import DAY
from gb.store import seen
from gb.store.moments import Moments
from gb.store.quotes import Quotes

_SHOWN, _MOST_YEARS = 3, 30
#: With every month here, a daily post would bring the same line back twelve times a year.
_MONTHS = (6, 3, 1)
_MONTH = 31 * DAY


def _months_ago(job: JobContext, today: datetime, months: int) -> list[Quote]:
    """The best lines of the same date, if that month had it."""
    year, month = divmod(today.year * 12 + today.month - 1 - months, 12)
    if today.day > monthrange(year, month + 1)[1]:
        return []
    start = datetime(year, month + 1, today.day, tzinfo=today.tzinfo)
    since, until = start.timestamp(), (start + timedelta(days=1)).timestamp()
    return funny_moments(job.chat, job.services.engine, since=since, until=until, limit=_SHOWN)


def _anniversary(job: JobContext, now: float) -> tuple[list[Part], list[Quote]]:
    """A heading and its lines: of earlier years, or else of an earlier month."""
    today = job.chat.local(now)
    years = [_months_ago(job, today, 12 * back) for back in range(1, _MOST_YEARS + 1)]
    # Each year's best comes before any year's second best.
    if best := [lines[at] for at in range(_SHOWN) for lines in years if at < len(lines)][:_SHOWN]:
        return [Bold("Aaj ke din, beete saalon mein")], sorted(best, key=lambda quote: quote.time)
    for months in _MONTHS:
        if best := _months_ago(job, today, months):
            return [Bold(f"Aaj se theek {months} mahine pehle")], best
    return [], []


def _shown(ctx: ChatContext, found: Iterable[Quote]) -> list[Part]:
    left = [quote for quote in found if Quotes(ctx.chat).still_quotable(quote.key)]
    return quotes.unnumbered(ctx.chat, left)


def show(ctx: RequestContext, request: ShowOnThisDay) -> list[Reply]:
    return ctx.later("on this day", time=ctx.now)


def answer(job: JobContext) -> Finish:
    now = job.args["time"]
    heading, found = _anniversary(job, now)

    def finish(ctx: ChatContext) -> list[Reply]:
        if lines := _shown(ctx, found):
            return ctx.say(*heading, *lines)
        if (Moments(ctx.chat).first_time() or now) > now - _MONTH:
            words = f"Mere paas is chat ki ek mahine purani baatein bhi nahi hain. {HOW_TO_IMPORT}"
        else:
            words = "Aaj ki tareekh pe aisi koi purani line nahi mili jis pe log hase hon."
        return ctx.say(words, repeats_members=False)

    return finish


def post_if_due(ctx: ChatContext) -> list[Reply]:
    chat, now = ctx.chat, ctx.chat.local(ctx.now)
    due = chat.settings.on_this_day and now.hour >= chat.settings.post_hour
    if due and seen.first_time(chat.db, f"on this day {chat.key} {now.date()}", ctx.now):
        return ctx.later("on this day post", time=ctx.now)
    return []


def post(job: JobContext) -> Finish:
    heading, found = _anniversary(job, job.args["time"])

    def finish(ctx: ChatContext) -> list[Reply]:
        if not (lines := _shown(ctx, found)):
            return []
        return ctx.say(
            *heading, *lines, urgency=Urgency.POST, silent=True, topic=ctx.chat.settings.post_topic
        )

    return finish

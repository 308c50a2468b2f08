"""/summary: what a member missed, as a screenful of quotes."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from gb.conversation.model import asking
from gb.core import quotes
from gb.core.context import ChatContext, Finish, JobContext, RequestContext
from gb.core.import_hint import import_hint
from gb.core.wording import shorten
from gb.dates import dated
from gb.features.memory.absence import find_start
from gb.features.memory.catch_up_queries import Stretches
from gb.features.memory.highlights import Highlight, Highlighter, Section
from gb.features.memory.requests import Summarise
from gb.messages import Bold, Link, Part, Reply, plain
from gb.statistics.periods import Period
from gb.store.chats import Chat
from gb.store.members import Members
from gb.store.quotes import Quotes

#: The most messages that are read: of the span, and of the past that its words are compared with.
_READ, _PAST = 5000, 2000
_SCREEN, _LONGEST_QUOTE = 900, 200
#: An address may be this much longer than its quote. Past that, only its site is shown.
_LINK_ALLOWANCE = 50
#: An address with a long path, and its site: `https://docs.google.com/spreadsheets/d/1aBcDeFgHiJk`.
_LONG_LINK = re.compile(r"(https?://(?:www\.)?([\w.-]{1,40})/\S{25,}[\w/=])")
_HEADINGS = {
    Section.ASKED: "Tumse poocha",
    Section.MENTIONED: "Tumhare liye",
    Section.PLANS: "Plans aur khabrein",
    Section.LINKS: "Links",
    Section.TOPICS: "Charcha",
}


class CatchUp(NamedTuple):
    """The quotes that cover a span."""

    #: Says which span, and how many messages it has.
    title: str
    highlights: list[Highlight]
    #: When the span began.
    since: float


def summarise(ctx: RequestContext, request: Summarise) -> list[Reply]:
    usage = "Kab ka? Aise: /summary, /summary kal, /summary 3d"
    period = ctx.dates(request.period, usage) if request.period else None
    return ctx.later("summary", member=ctx.member.key, now=ctx.now, period=period, most=request.messages)


def _gather(job: JobContext) -> CatchUp:
    """Pick the highlights of a period, of the last `most` messages, or else of the member's last absence."""
    chat, engine, store = job.chat, job.services.engine, Stretches(job.chat)
    member, now, most = job.args["member"], job.args["now"], job.args.get("most", 0)
    period = Period(*job.args["period"]) if job.args["period"] else None
    label, since, until = period or Period("Ab tak", 0)
    if not (lines := store.latest(since, until, min(most or _READ, _READ))):
        return CatchUp(f"{label}: 0 messages", [], since)
    away = False
    if period:
        span = label[0].upper() + label[1:]
    else:
        at, away = (0, False) if most else find_start(lines, member, now, has_spoken=store.has_spoken(member))
        lines = lines[at:]
        since = lines[0].time
        first = chat.local(since)
        span = f"{dated(first, year=False)}, {first:%H:%M} se ab tak"
    count = f"aakhri {_READ:,}" if len(lines) == _READ else f"{len(lines):,}"
    past = store.latest(0, lines[0].time - 1, _PAST)
    highlighter = Highlighter(engine, Members(chat).index(), job.quoter)
    title = f"{span}: {count} message{'s' * (len(lines) > 1)}"
    return CatchUp(title, highlighter.pick(lines, past, member, own=not away), since)


def _cut(whole: Sequence[Part], length: int, focus: int) -> list[Part]:
    """Shorten a text between words, since half a figure or half an address would be wrong."""
    parts = quotes.excerpt(whole, length, focus)
    if len(parts) > 1 and parts[-1] == "…" and isinstance(last := parts[-2], str) and " " in last:
        parts[-2] = last.rpartition(" ")[0]
    return parts


def _excerpt(highlight: Highlight, length: int) -> list[Part]:
    """Shorten a quote to its opening and its focus, with long links reduced to their site."""
    links: dict[str, str] = {}

    def label(link: re.Match[str]) -> str:
        return short if links.setdefault(short := f"{link[2]}/…", link[1]) == link[1] else link[1]

    whole = [_LONG_LINK.sub(label, p) if isinstance(p, str) else p for p in highlight.quote.parts]
    text = plain(whole)
    # Near enough the start, the focus is kept without losing the opening words.
    focus = min(highlight.focus, len(text) - 1) if highlight.focus > length * 2 // 3 else 0
    if focus and len(text) > length:
        # The opening says what a long message is about, and the focus says when or where.
        opening = _cut(whole, min(length // 2, focus - length // 3), 0)
        parts = [*opening, " ", *_cut(whole, length * 2 // 3, focus)[1:]]
    else:
        parts = _cut(whole, length, 0)
    for short, url in links.items():
        if len(url) <= length + _LINK_ALLOWANCE:
            parts = [part.replace(short, url) if isinstance(part, str) else part for part in parts]
    return parts


def _listing(chat: Chat, title: str, highlights: Sequence[Highlight], length: int) -> list[Part]:
    labels = Members(chat).labels()
    parts: list[Part] = [Bold(title)]
    for section, group in groupby(enumerate(highlights, 1), lambda pair: pair[1].section):
        parts += ["\n\n", Bold(_HEADINGS[section])]
        for number, each in group:
            date = dated(chat.local(each.quote.time), year=False)
            topic = f"[{shorten(each.topic, 20)}] " * bool(each.topic)
            parts += [f"\n{number}. {topic}{shorten(labels[each.quote.member], 16)}, "]
            parts += [Link(date, each.quote.link) if each.quote.link else date, ": "]
            if each.question:
                parts += ["“", *quotes.excerpt(each.question.parts, length * 2 // 3), "” → "]
            parts += _excerpt(each, length)
    return parts


def show(ctx: ChatContext, found: CatchUp, *above: Part) -> list[Reply]:
    """Say the quotes, shortened to fit one screen, under any words `above`."""
    still_quotable = Quotes(ctx.chat).still_quotable
    shown = [h for h in found.highlights if all(still_quotable(q.key) for q in (h.quote, h.question) if q)]
    lines = (
        (tell(ctx, ctx.member, found.since) for tell in ctx.services.registry.missed) if ctx.member else ()
    )
    if own := "".join(f"\n{line}" for line in lines if line):
        own = f"\n{own}"
    if not shown:
        nothing = "\nSunaane layak kuch nahi mila."
        return ctx.say(Bold(found.title), nothing, import_hint(ctx.chat), own, repeats_members=bool(own))
    for length in range(_LONGEST_QUOTE, 30, -10):
        if len(plain(parts := _listing(ctx.chat, found.title, shown, length))) <= _SCREEN:
            break
    return ctx.say(*above, *parts, own, buttons=quotes.erase_buttons([each.quote for each in shown]))


def write_summary(job: JobContext) -> Finish:
    found = _gather(job)
    given = [each.quote for each in found.highlights]
    worded = asking.word(job, "Sum up the messages for someone who missed them.", given)

    def finish(ctx: ChatContext) -> list[Reply]:
        if given and (later := asking.reword(ctx, "worded summary", job.args)) is not None:
            return later
        above = worded.above(ctx)
        return show(ctx, found, *above * all(Quotes(ctx.chat).still_quotable(quote.key) for quote in given))

    return finish

"""/dhoond: the newest messages that hold all the words, whatever the spelling.

A member's name or a period also finds what that member said, or what was said then. If the words as typed
find nothing, their other forms and synonyms are tried.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from gb.core import quotes
from gb.core.context import ChatContext, Finish, JobContext, RequestContext
from gb.core.import_hint import import_hint
from gb.core.requests import Refusal
from gb.features.memory import paging
from gb.features.memory.recall.query_expansion import seek
from gb.features.memory.requests import Search
from gb.language.tokens import Kind, tokenise
from gb.messages import Reply, plain
from gb.quoting.rule import Quote
from gb.statistics import periods
from gb.store.quotes import Quotes
from gb.store.recall import Recall
from gb.values.times.periods import find_period

MAX_WORDS = 10
_SHOWN = 8
_READ, _SHORTEST_RUN = 200, 4
_LENGTH = 140
_ALWAYS = (0, periods.FOREVER)


def search(ctx: RequestContext, request: Search) -> list[Reply]:
    text = request.subject[:500]
    if not 0 < len(literal := ctx.services.engine.terms.of(tokenise(text))) <= MAX_WORDS:
        raise Refusal(f"Kya dhoondun? {MAX_WORDS} shabd tak, aise: /dhoond goa trip")
    names, said = ctx.roster.names_in(text), find_period(text)
    period = periods.parse(request.period or (said.name if said else ""), ctx.chat.local(ctx.now))
    typed = [name.typed for name in names] + ([text[said.start : said.end]] if said and period else [])
    taken = {token.word for token in tokenise(" ".join(typed))}
    words = [
        token.word for token in tokenise(text) if token.word not in taken and token.kind is not Kind.LINK
    ]
    # `mera resume dhoond` does not say who sent it.
    senders = [key for key in request.who.named if not (request.who.myself and key == ctx.member.key)]
    members = senders or [member.key for name in names for member in name.members]
    span = (period.since, period.until) if period else _ALWAYS
    # A name or a period that was said apart from the words is only a filter.
    if words and (senders or (request.period and period)):
        literal = []
    return paging.start(ctx, "search", terms=literal, words=words, members=members, span=span)


def _holding(
    job: JobContext, words: Sequence[Collection[str]], members: Collection[int], span: Sequence[float]
) -> Iterator[Quote]:
    """Yield the newest quotes that hold one term of each of `words`."""
    terms, limit = job.services.engine.terms, _READ * (job.args["page"] + 1)
    for use in Recall(job.chat).newest(words, members, (span[0], span[1]), limit) if words else ():
        quote = job.quoter.quote(use.key)
        # Hashes can collide, and a hit on a masked word would confirm a guess at it.
        held = set(terms.of(tokenise(quote.open_text))) if quote else set()
        if quote and not any(map(held.isdisjoint, words)):
            hits = (t for t in tokenise(plain(quote.parts)) if any({*terms.of([t])} & {*w} for w in words))
            yield quotes.shortened(quote, _LENGTH, next((token.start for token in hits), 0))


def _holding_letters(job: JobContext, letters: str) -> Iterator[Quote]:
    """Yield the newest quotes that hold these letters inside a word: `2134` in `6E2134`."""
    for key in Recall(job.chat).with_letters(letters, _READ):
        if (quote := job.quoter.quote(key)) and (at := quote.open_text.lower().find(letters)) >= 0:
            yield quotes.shortened(quote, _LENGTH, at)


def find(job: JobContext) -> Finish:
    engine, page, words = job.services.engine, job.args["page"], job.args["words"]
    wanted, filters = (page + 1) * _SHOWN + 1, (job.args["members"], job.args["span"])
    found = list(islice(_holding(job, [[term] for term in job.args["terms"]], (), _ALWAYS), wanted))
    is_filtered = filters[0] or tuple(filters[1]) != _ALWAYS
    if is_filtered:
        found += islice(_holding(job, [[engine.terms.key(word)] for word in words], *filters), wanted)
    if not found:
        found += islice(_holding(job, [seek(word, engine).equivalents for word in words], *filters), wanted)
    if not (found or is_filtered) and len(words) == 1 and len(words[0]) >= _SHORTEST_RUN:
        found += islice(_holding_letters(job, words[0]), wanted)
    found = sorted({quote.key: quote for quote in found}.values(), key=lambda q: (-q.time, -q.key))

    def finish(ctx: ChatContext) -> list[Reply]:
        shown = [q for q in found[page * _SHOWN :][:_SHOWN] if Quotes(ctx.chat).still_quotable(q.key)]
        if not shown:
            nothing = "Kuch nahi mila. Kam shabd try karo?"
            return ctx.say(nothing, import_hint(ctx.chat), source="puzzled", repeats_members=False)
        buttons = quotes.erase_buttons(shown) + paging.buttons(job, len(found) >= wanted)
        return ctx.say(*quotes.listing(ctx.chat, shown), buttons=buttons)

    return finish

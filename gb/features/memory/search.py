"""/dhoond: the newest messages that hold all the words, whatever the spelling.

A member's name or a period also finds what that member said, or what was said then. If the words as typed
find nothing, their other forms and synonyms are tried.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from gb.features.common import paging, quotes
from gb.features.common.context import ChatContext, Finish, JobContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent, JobKind
from gb.features.common.heard import Heard
from gb.features.common.history import import_hint
from gb.features.common.names import find_names
from gb.language.tokens import Kind, tokenise
from gb.messages import Reply, plain
from gb.quoting.rule import Quote, Quoter
from gb.statistics import periods
from gb.store.quotes import Quotes
from gb.store.recall import Recall
from gb.talk.recall.sought import seek
from gb.talk.understanding.periods import find_period

MAX_WORDS = 10
_SHOWN = 8
_READ = 200
_LENGTH = 140
_ALWAYS = (0, periods.FOREVER)


def _search(ctx: MessageContext, text: str, filters: str) -> list[Reply]:
    """`filters` is the text in which to look for a member and a period."""
    terms, text = ctx.services.engine.terms, text[:500]
    if not 0 < len(literal := terms.of(tokenise(text))) <= MAX_WORDS:
        raise Refusal(f"Kya dhoondun? {MAX_WORDS} shabd tak, aise: /dhoond goa trip")
    names, said = find_names(ctx, filters), find_period(filters)
    period = periods.parse(said.name, ctx.chat.local(ctx.now)) if said else None
    typed = [name.typed for name in names] + ([filters[said.start : said.end]] if said and period else [])
    taken = {token.word for token in tokenise(" ".join(typed))}
    words = [
        token.word for token in tokenise(text) if token.word not in taken and token.kind is not Kind.LINK
    ]
    members = [member.key for name in names for member in name.members]
    span = (period.since, period.until) if period else _ALWAYS
    # Filters that stood outside the words sought are only filters.
    literal = literal if text == filters or not (taken and words) else []
    return paging.start(ctx, "search", terms=literal, words=words, members=members, span=span)


def search(ctx: MessageContext) -> list[Reply]:
    return _search(ctx, ctx.args, ctx.args[:500])


def asked(ctx: MessageContext, heard: Heard) -> list[Reply]:
    return _search(ctx, heard.subject, heard.text if heard.names or heard.period else heard.subject)


def _holding(
    job: JobContext, words: Sequence[Collection[str]], members: Collection[int], span: Sequence[float]
) -> Iterator[Quote]:
    terms = job.services.engine.terms
    quoter, limit = Quoter(job.chat, terms), _READ * (job.args["page"] + 1)
    for use in Recall(job.chat).newest(words, members, (span[0], span[1]), limit) if words else ():
        quote = quoter.quote(use.key)
        # Hashes can collide, and a hit on a masked word would confirm a guess at it.
        held = set(terms.of(tokenise(quote.open_text))) if quote else set()
        if quote and not any(map(held.isdisjoint, words)):
            hits = (t for t in tokenise(plain(quote.parts)) if any({*terms.of([t])} & {*w} for w in words))
            yield quotes.shortened(quote, _LENGTH, next((token.start for token in hits), 0))


def find(job: JobContext) -> Finish:
    engine, page, words = job.services.engine, job.args["page"], job.args["words"]
    wanted, filters = (page + 1) * _SHOWN + 1, (job.args["members"], job.args["span"])
    found = list(islice(_holding(job, [[term] for term in job.args["terms"]], (), _ALWAYS), wanted))
    if filters[0] or tuple(filters[1]) != _ALWAYS:
        found += islice(_holding(job, [[engine.terms.key(word)] for word in words], *filters), wanted)
    if not found:
        found += islice(_holding(job, [seek(word, engine).equivalents for word in words], *filters), wanted)
    found = sorted({quote.key: quote for quote in found}.values(), key=lambda q: (-q.time, -q.key))

    def finish(ctx: ChatContext) -> list[Reply]:
        shown = [q for q in found[page * _SHOWN :][:_SHOWN] if Quotes(ctx.chat).still_quotable(q.key)]
        if not shown:
            return ctx.say(
                "Kuch nahi mila. Kam shabd try karo?",
                import_hint(ctx.chat),
                source="puzzled",
                repeats_members=False,
            )
        buttons = quotes.erase_buttons(shown) + paging.buttons(job, len(found) >= wanted)
        return ctx.say(*quotes.listing(ctx.chat, shown), buttons=buttons)

    return finish


FEATURE = Feature(
    commands=[
        Command(
            ("dhoond", "search"),
            search,
            "shabd",
            "purane messages mein khoj",
            "Kisi ek ke, ya kisi samay ke: /dhoond goa Ravi 30d",
        )
    ],
    intents=[Intent("search", asked, "Chat mein dhoondo", "dhoond")],
    jobs={"search": JobKind(find, "quick")},
)

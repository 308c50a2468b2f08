"""/dhoond: searches the chat's history, whatever the spelling."""

from gb.features.common import quotes
from gb.features.common.context import ChatContext, Finish, JobContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent, JobKind, as_command
from gb.language.tokens import tokenise
from gb.messages import Reply, plain
from gb.quoting.rule import Quote, Quoter
from gb.store.quotes import Quotes
from gb.store.search import Search

MAX_WORDS = 10
_SHOWN = 8
_READ = 200
_LENGTH = 140


def search(ctx: MessageContext) -> list[Reply]:
    terms = ctx.services.engine.terms.of(tokenise(ctx.args[:500]))
    if not terms or len(terms) > MAX_WORDS:
        raise Refusal(f"Kya dhoondun? {MAX_WORDS} shabd tak, aise: /dhoond goa trip")
    return ctx.later("search", terms=terms)


def find(job: JobContext) -> Finish:
    wanted, terms = set(job.args["terms"]), job.services.engine.terms
    quoter = Quoter(job.chat, terms)
    found: list[Quote] = []
    for hit in Search(job.chat).holding(wanted, _READ):
        quote = quoter.quote(hit.key)
        # Hashes can collide, and a hit on a masked word would confirm a guess at it.
        if quote and wanted <= set(terms.of(tokenise(quote.open_text))):
            first = next((t.start for t in tokenise(plain(quote.parts)) if wanted & {*terms.of([t])}), 0)
            found.append(quote._replace(parts=tuple(quotes.excerpt(quote.parts, _LENGTH, first))))
        if len(found) > _SHOWN:
            break

    def finish(ctx: ChatContext) -> list[Reply]:
        shown = [quote for quote in found[:_SHOWN] if Quotes(ctx.chat).still_quotable(quote.key)]
        if not shown:
            raise Refusal("Kuch nahi mila. Kam shabd try karo?")
        more = "\n\nPurane aur bhi hain. Ek shabd aur jodo." * (len(found) > _SHOWN)
        return ctx.say(*quotes.listing(ctx.chat, shown), more, buttons=quotes.erase_buttons(shown))

    return finish


FEATURE = Feature(
    commands=[Command(("dhoond", "search"), search, "shabd", "purane messages mein khoj")],
    intents=[Intent("search", as_command(search, "{subject}"), "Chat mein dhoondo", "dhoond")],
    jobs={"search": JobKind(find, "quick")},
)

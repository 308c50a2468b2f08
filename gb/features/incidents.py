"""/r: the group's own embarrassing incidents."""

from dataclasses import replace

from gb.features import undo
from gb.features.common import quotes
from gb.features.common.context import STALE_BUTTON, ButtonContext, MemberContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent
from gb.features.common.formatting import ADD, DELETE, LIST, page_of, shorten
from gb.features.common.heard import Heard
from gb.features.nostalgia.offers import FROM_CHAT, HOW_TO_ADD, offer
from gb.features.stats.standings import asked_about
from gb.language.tokens import tokenise
from gb.messages import GB, Part, Reply
from gb.quoting.rule import Quoter
from gb.store.incidents import Incident, Incidents
from gb.store.members import Members

MAX_INCIDENTS = 1000
MAX_LENGTH = 1000
#: With fewer incidents than this, /r also has a button for a line from the chat.
_FEW = 10


def incidents(ctx: MessageContext) -> list[Reply]:
    verb, rest = ctx.split()
    if verb in ADD:
        return _add(ctx, rest)
    stored = Incidents(ctx.chat).all()
    if not stored and verb not in LIST and verb not in DELETE:
        members = ctx.named(ctx.args) if ctx.args else []
        if not ctx.args or len(members) == 1:
            return offer(ctx, member=members[0].key if members else 0)
    if not stored:
        raise Refusal(f"Abhi tak koi kaand darj nahi. {HOW_TO_ADD}")
    if verb in LIST:
        page, more = page_of(stored, rest, 25, "/r list")
        lines = [part for i in page for part in (f"{i.number}. ", *quotes.excerpt(_story(ctx, i), 100), "\n")]
        return ctx.say(*lines, "\nHatane ke liye: /r del NUMBER", more)
    if verb in DELETE:
        return _delete(ctx, stored, rest.lstrip("#"))
    withheld = {member.key for member in Members(ctx.chat).all() if member.quiet}
    if not (stored := [incident for incident in stored if incident.about not in withheld]):
        raise Refusal(f"Saare kaand /chup walon ke hain. {HOW_TO_ADD}")
    return _tell(ctx, _about(ctx, stored, ctx.args) if ctx.args else stored)


def _add(ctx: MessageContext, text: str) -> list[Reply]:
    about = source = None
    spoiler = quotes.has_spoiler(ctx, replied=not text)
    if not text and ctx.message.reply_to:
        text, about = quotes.given_text(replace(ctx, args="")), ctx.quoted()
        source = ctx.quoted_row()
        if ctx.message.reply_to.sender == GB or (source and not source.public and not ctx.message.private):
            # These can hold notes, which must stay erasable.
            raise Refusal("Commands, notes aur mujhse hui baatein kaand nahi banti. Koi aur message chuno.")
    if not text.strip():
        raise Refusal(f"Kaand kya tha? {HOW_TO_ADD}")
    if len(text) > MAX_LENGTH:
        raise Refusal(f"Kaand hai ya upanyaas? {MAX_LENGTH} akshar mein sunao.")
    origin = source.key if source else ctx.logged
    return ctx.say(_record(ctx, text, about.key if about else None, origin, spoiler=spoiler))


def _record(ctx: MemberContext, text: str, about: int | None, source: int, *, spoiler: bool = False) -> str:
    stored = Incidents(ctx.chat).all()
    if any((i.text, i.about) == (text, about) for i in stored):
        raise Refusal("Yeh kaand pehle se darj hai.")
    if len(stored) >= MAX_INCIDENTS:
        raise Refusal(f"{MAX_INCIDENTS} kaand ho gaye, register full. Pehle /r del se kuch hatao.")
    number = Incidents(ctx.chat).add(text, about, ctx.member.key, ctx.now, source, spoiler=spoiler)
    return f"Kaand #{number} darj. Ab yeh kabhi nahi bhoolega."


def kept(ctx: ButtonContext) -> list[Reply]:
    """Keeps an offered line, unless it has since been erased or withheld."""
    quoter = Quoter(ctx.chat, ctx.services.engine.terms)
    quote = quoter.quote(ctx.number(0))
    if not quote or not quoter.is_whole(quote.key) or len(quote.open_text) > MAX_LENGTH:
        raise Refusal(STALE_BUTTON)
    return ctx.say(_record(ctx, quote.open_text, quote.member, quote.key), buttons=[[FROM_CHAT]])


def _delete(ctx: MessageContext, stored: list[Incident], number: str) -> list[Reply]:
    incident = next((i for i in stored if str(i.number) == number), None)
    if not incident:
        raise Refusal("Kaun sa? /r list mein number dekho, phir: /r del 3")
    news = (f"Kaand #{incident.number} rafa-dafa: ", *_story(ctx, incident))
    if incident.author == ctx.member.key:
        Incidents(ctx.chat).delete(incident)
        return ctx.say(*news)
    Incidents(ctx.chat).retire(incident, ctx.now)
    return ctx.say(*news, buttons=undo.button("incident", incident.key, taken=True))


def _about(ctx: MessageContext, stored: list[Incident], name: str) -> list[Incident]:
    members = ctx.named(name)
    names = [m.name.split()[0] for m in members if m.name.strip()] or [name.lstrip("@")]
    names += [f"@{m.username}" for m in members if m.username]
    wanted = [words for each in names if (words := _words(each)).strip()]
    keys = {member.key for member in members}
    found = [i for i in stored if i.about in keys or any(words in _words(i.text) for words in wanted)]
    if not found and len(name.split()) > 3:
        raise Refusal(f"Yeh naya kaand hai? {HOW_TO_ADD}")
    if not found:
        raise Refusal(f"{members[0].name if members else shorten(name, 40)} ka record saaf hai. Abhi tak.")
    return found


def _words(text: str) -> str:
    return " " + " ".join(token.word.removesuffix("'s") for token in tokenise(text)) + " "


def _tell(ctx: MessageContext, pool: list[Incident]) -> list[Reply]:
    table = Incidents(ctx.chat)
    fresh = [incident for incident in pool if not incident.told]
    if not fresh:
        table.start_round(pool)
        # A new round does not open with the one just told.
        fresh = sorted(pool, key=lambda incident: incident.told)[:-1] or pool
    incident = ctx.services.random.choice(fresh)
    table.mark_told(incident)
    opening = ctx.one_of("Yaad hai?", "Woh din bhi kya din tha:", "Itihaas gawah hai:", "Bhoole toh nahi?")
    buttons = [[FROM_CHAT]] if len(table.all()) < _FEW else []
    return ctx.say(f"{opening}\n", *_story(ctx, incident), buttons=buttons)


def _story(ctx: MessageContext, incident: Incident) -> list[Part]:
    speaker = Members(ctx.chat).by_key(incident.about) if incident.about else None
    if speaker and speaker.quiet:
        return [f"({speaker.name} ne /chup kar rakha hai)"]
    text = quotes.covered(Quoter(ctx.chat, ctx.services.engine.terms).masked(incident.text), incident.spoiler)
    return [f"{speaker.name}: “", text, "”"] if speaker else [text]


def asked(ctx: MessageContext, heard: Heard) -> list[Reply]:
    about = heard.names[0].typed if heard.names else "me" * bool(asked_about(ctx, heard))
    return incidents(replace(ctx, args="list" if heard.guess.variant == "list" else about))


def asked_to_add(ctx: MessageContext, heard: Heard) -> list[Reply]:
    # After a colon, the story is whatever follows, whichever of its words the model knows.
    request, colon, story = heard.text.partition(": ")
    is_lead_in = colon and len(request.split()) <= 5 and not any(n.start < len(request) for n in heard.names)
    return _add(ctx, story.strip() if is_lead_in else heard.subject)


def asked_to_delete(ctx: MessageContext, heard: Heard) -> list[Reply]:
    numbers = [token.word for token in tokenise(heard.text) if token.word.isdecimal()]
    return _delete(ctx, Incidents(ctx.chat).all(), numbers[0] if len(numbers) == 1 else "")


FEATURE = Feature(
    commands=[
        Command(
            ("r", "random"),
            incidents,
            "[naam]",
            "ek purana kaand; add, list, del bhi",
            "/r add kaand (ya reply karke /r add)\n/r list\n/r del 3",
        )
    ],
    intents=[
        Intent("incident", asked, "Kaand sunao", "r"),
        Intent("incident_add", asked_to_add, "Kaand darj karo", "r", costly=True),
        Intent("incident_delete", asked_to_delete, "Kaand hatao", "r", costly=True, answers_posts=True),
    ],
    buttons={"incident": kept},
)

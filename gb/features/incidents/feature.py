"""Tells, adds and deletes incidents."""

from collections.abc import Iterator

from gb.core import quotes
from gb.core.arguments import ADD, DELETE, LIST, Arguments, number_in
from gb.core.context import ChatContext, RequestContext
from gb.core.declarations import Command, Feature
from gb.core.requests import STALE_BUTTON, Done, Missing, Refusal, Request, Stored
from gb.core.shared_requests import FROM_CHAT, HOW_TO_ADD_INCIDENT, KeepLine, OfferMoment, RestoreRemoved
from gb.core.wording import page_of, shorten
from gb.features.incidents.requests import AddIncident, DeleteIncident, TellIncident
from gb.language.tokens import tokenise
from gb.messages import GB, Button, Part, Reply
from gb.store.incidents import Incident, Incidents
from gb.store.members import Member, Members
from gb.values.people import People

MAX_INCIDENTS = 1000
MAX_LENGTH = 1000
#: With fewer incidents than this, /r also has a button for a line from the chat.
_FEW = 10


def _story(ctx: ChatContext, incident: Incident) -> list[Part]:
    speaker = Members(ctx.chat).by_key(incident.about) if incident.about else None
    if speaker and speaker.quiet:
        return [f"({speaker.name} ne /chup kar rakha hai)"]
    text = quotes.covered(ctx.quoter.masked(incident.text), incident.spoiler)
    return [f"{speaker.name}: “", text, "”"] if speaker else [text]


def _spaced_words(text: str) -> str:
    return " " + " ".join(token.word.removesuffix("'s") for token in tokenise(text)) + " "


def _about(stored: list[Incident], members: list[Member], words: str) -> list[Incident]:
    names = [m.name.split()[0] for m in members if m.name.strip()] or [words.lstrip("@")]
    names += [f"@{m.username}" for m in members if m.username]
    wanted = [w for each in names if (w := _spaced_words(each)).strip()]
    keys = {member.key for member in members}
    found = [i for i in stored if i.about in keys or any(each in _spaced_words(i.text) for each in wanted)]
    if not found and len(words.split()) > 3:
        raise Refusal(f"Yeh naya kaand hai? {HOW_TO_ADD_INCIDENT}")
    if not found:
        raise Refusal(f"{members[0].name if members else shorten(words, 40)} ka record saaf hai. Abhi tak.")
    return found


def tell(ctx: RequestContext, request: TellIncident) -> list[Reply] | None:
    table, members = Incidents(ctx.chat), ctx.members(People(request.who.named))
    if not (stored := table.all()):
        if request.action == "tell" and not request.words and len(members) < 2:
            return ctx.delegate(OfferMoment(members[0].key if members else 0))
        raise Refusal(f"Abhi tak koi kaand darj nahi. {HOW_TO_ADD_INCIDENT}")
    if request.action == "list":
        page, more = page_of(stored, request.words, 25, "/r list")
        lines = [part for i in page for part in (f"{i.number}. ", *quotes.excerpt(_story(ctx, i), 100), "\n")]
        return ctx.say(*lines, "\nHatane ke liye: /r del NUMBER", more)
    withheld = {member.key for member in Members(ctx.chat).all() if member.quiet}
    if not (pool := [incident for incident in stored if incident.about not in withheld]):
        raise Refusal(f"Saare kaand /chup walon ke hain. {HOW_TO_ADD_INCIDENT}")
    pool = _about(pool, members, request.words) if members or request.words else pool
    if not (fresh := [incident for incident in pool if not incident.told]):
        table.start_round(pool)
        # A new round does not open with the one just told.
        fresh = sorted(pool, key=lambda incident: incident.told)[:-1] or pool
    incident = ctx.services.random.choice(fresh)
    table.mark_told(incident)
    opening = ctx.one_of("Yaad hai?", "Woh din bhi kya din tha:", "Itihaas gawah hai:", "Bhoole toh nahi?")
    return ctx.say(
        f"{opening}\n", *_story(ctx, incident), buttons=[[FROM_CHAT]] if len(stored) < _FEW else []
    )


def _record(
    ctx: RequestContext, text: str, about: int | None, source: int, *rows: list[Button], spoiler: bool = False
) -> Done:
    """Store a new incident. `about` is the member whom it quotes, and `source` the message that held it."""
    stored = Incidents(ctx.chat).all()
    if any((i.text, i.about) == (text, about) for i in stored):
        raise Refusal("Yeh kaand pehle se darj hai.")
    if len(stored) >= MAX_INCIDENTS:
        raise Refusal(f"{MAX_INCIDENTS} kaand ho gaye, register full. Pehle /r del se kuch hatao.")
    number = Incidents(ctx.chat).add(text, about, ctx.member.key, ctx.now, source, spoiler=spoiler)
    replies = ctx.say(f"Kaand #{number} darj. Ab yeh kabhi nahi bhoolega.", buttons=rows)
    return Done(replies, DeleteIncident(number), number)


def _numbered(ctx: ChatContext, number: int) -> Incident:
    if not (incident := next((i for i in Incidents(ctx.chat).all() if i.number == number), None)):
        raise Refusal("Kaun sa? /r list mein number dekho, phir: /r del 3")
    return incident


def add(ctx: RequestContext, request: AddIncident) -> Done:
    text, spoiler = quotes.given_or_replied(ctx, request.subject)
    about = source = None
    if not request.subject and ctx.reply_to:
        about, source = ctx.quoted(), ctx.quoted_row()
        if ctx.reply_to.sender == GB or (source and not source.public and not ctx.private):
            # These can hold notes, which must stay erasable.
            raise Refusal("Commands, notes aur mujhse hui baatein kaand nahi banti. Koi aur message chuno.")
    if not text.strip():
        raise Missing("subject", "Kaand kya tha?")
    if len(text) > MAX_LENGTH:
        raise Refusal(f"Kaand hai ya upanyaas? {MAX_LENGTH} akshar mein sunao.")
    if not request.key:
        logged = source.key if source else ctx.sources[-1]
        return _record(ctx, text, about and about.key, logged, spoiler=spoiler)
    old = _numbered(ctx, request.key)
    if old.author != ctx.member.key or old.about:
        raise Refusal("Sirf apna likha kaand badal sakte ho. Kisi ki kahi baat waisi hi rehti hai.")
    Incidents(ctx.chat).rewrite(old, text, spoiler=spoiler or old.spoiler)
    replies = ctx.say(f"✏️ Kaand #{old.number} badal diya: ", *_story(ctx, _numbered(ctx, old.number)))
    return Done(replies, DeleteIncident(old.number), old.number)


def keep_line(ctx: RequestContext, request: KeepLine) -> Done:
    """Keep a line that GB offered as an incident, unless it has since been erased or withheld."""
    quote = ctx.quoter.quote(request.message)
    if not quote or not ctx.quoter.is_whole(quote.key) or len(quote.open_text) > MAX_LENGTH:
        raise Refusal(STALE_BUTTON)
    return _record(ctx, quote.open_text, quote.member, quote.key, [FROM_CHAT])


def delete(ctx: RequestContext, request: DeleteIncident) -> Done:
    incident = _numbered(ctx, request.number)
    news = (f"Kaand #{incident.number} rafa-dafa: ", *_story(ctx, incident))
    if incident.author == ctx.member.key:
        Incidents(ctx.chat).delete(incident)
        return Done(ctx.say(*news), None)
    Incidents(ctx.chat).retire(incident, ctx.now)
    back = RestoreRemoved(incident.key, "incident")
    return Done(ctx.say(*news, buttons=[[back.undo_button(taken=True)]]), back)


def stored(ctx: ChatContext) -> Iterator[Stored]:
    for incident in reversed(Incidents(ctx.chat).all()):
        # No words, since a story shares some with almost anything, and its deletion can be final.
        yield Stored(AddIncident(incident.text, incident.number), DeleteIncident(incident.number), "", ())


def _r(args: Arguments) -> Request:
    verb, rest = args.split()
    if verb in ADD:
        return AddIncident(rest)
    if verb in DELETE:
        return DeleteIncident(number_in(rest))
    if verb in LIST:
        return TellIncident("list", words=rest)
    members = args.named(args.text) if args.text else []
    return TellIncident("tell", People(tuple(member.key for member in members)), "" if members else args.text)


FEATURE = Feature(
    handlers={TellIncident: tell, AddIncident: add, DeleteIncident: delete, KeepLine: keep_line},
    stored={AddIncident: stored},
    commands=[
        Command(
            ("r", "random"),
            _r,
            "[naam]",
            "ek purana kaand; add, list, del bhi",
            "/r add kaand\n/r list\n/r del 3",
        )
    ],
)

"""/r: the group's own embarrassing incidents."""

from dataclasses import replace

from gb.features import quotes, undo
from gb.features.context import Call, Refusal
from gb.features.wording import ADD, DELETE, LIST, page_of, shorten
from gb.language.tokens import tokenise
from gb.messages import GB, Part, Reply
from gb.quoting.rule import Quoter
from gb.store.incidents import Incident, Incidents
from gb.store.members import Members

MAX_INCIDENTS = 1000
MAX_LENGTH = 1000

_HOW_TO_ADD = "Jodne ke liye: /r add Ravi ne Goa mein chappal kho di. Ya kisi message pe reply karke /r add."


def incidents(call: Call) -> list[Reply]:
    verb, rest = call.split()
    if verb in ADD:
        return _add(call, rest)
    stored = Incidents(call.chat).all()
    if not stored:
        raise Refusal(f"Abhi tak koi kaand darj nahi. {_HOW_TO_ADD}")
    if verb in LIST:
        page, more = page_of(stored, rest, 25, "/r list")
        lines = [
            part for i in page for part in (f"{i.number}. ", *quotes.excerpt(_story(call, i), 100), "\n")
        ]
        return call.say(*lines, "\nHatane ke liye: /r del NUMBER", more, quotes=True)
    if verb in DELETE:
        return _delete(call, stored, rest.lstrip("#"))
    withheld = {member.key for member in Members(call.chat).all() if member.quiet}
    if not (stored := [incident for incident in stored if incident.about not in withheld]):
        raise Refusal(f"Saare kaand /chup walon ke hain. {_HOW_TO_ADD}")
    return _tell(call, _about(call, stored, call.args) if call.args else stored)


def _add(call: Call, text: str) -> list[Reply]:
    about = source = None
    spoiler = quotes.has_spoiler(call, replied=not text)
    if not text and call.message.reply_to:
        text, about = quotes.given_text(replace(call, args="")), call.quoted()
        source = call.quoted_row()
        if call.message.reply_to.sender == GB or (source and not source.public and not call.message.private):
            # These can hold notes, which must stay erasable.
            raise Refusal("Commands, notes aur mujhse hui baatein kaand nahi banti. Koi aur message chuno.")
    if not text.strip():
        raise Refusal(f"Kaand kya tha? {_HOW_TO_ADD}")
    if len(text) > MAX_LENGTH:
        raise Refusal(f"Kaand hai ya upanyaas? {MAX_LENGTH} akshar mein sunao.")
    stored = Incidents(call.chat).all()
    if any((i.text, i.about) == (text, about and about.key) for i in stored):
        raise Refusal("Yeh kaand pehle se darj hai.")
    if len(stored) >= MAX_INCIDENTS:
        raise Refusal(f"{MAX_INCIDENTS} kaand ho gaye, register full. Pehle /r del se kuch hatao.")
    number = Incidents(call.chat).add(
        text,
        about.key if about else None,
        call.member.key,
        call.now,
        source.key if source else call.logged,
        spoiler=spoiler,
    )
    return call.say(f"Kaand #{number} darj. Ab yeh kabhi nahi bhoolega.")


def _delete(call: Call, stored: list[Incident], number: str) -> list[Reply]:
    incident = next((i for i in stored if str(i.number) == number), None)
    if not incident:
        raise Refusal("Kaun sa? /r list mein number dekho, phir: /r del 3")
    news = (f"Kaand #{incident.number} rafa-dafa: ", *_story(call, incident))
    if incident.author == call.member.key:
        Incidents(call.chat).delete(incident)
        return call.say(*news)
    Incidents(call.chat).retire(incident, call.now)
    return call.say(*news, buttons=undo.button("incident", incident.key, taken=True))


def _about(call: Call, stored: list[Incident], name: str) -> list[Incident]:
    members = call.named(name)
    names = [m.name.split()[0] for m in members if m.name.strip()] or [name.lstrip("@")]
    names += [f"@{m.username}" for m in members if m.username]
    wanted = [words for each in names if (words := _words(each)).strip()]
    keys = {member.key for member in members}
    found = [i for i in stored if i.about in keys or any(words in _words(i.text) for words in wanted)]
    if not found and len(name.split()) > 3:
        raise Refusal(f"Yeh naya kaand hai? {_HOW_TO_ADD}")
    if not found:
        raise Refusal(f"{members[0].name if members else shorten(name, 40)} ka record saaf hai. Abhi tak.")
    return found


def _words(text: str) -> str:
    return " " + " ".join(token.word.removesuffix("'s") for token in tokenise(text)) + " "


def _tell(call: Call, pool: list[Incident]) -> list[Reply]:
    table = Incidents(call.chat)
    fresh = [incident for incident in pool if not incident.told]
    if not fresh:
        table.start_round(pool)
        # A new round does not open with the one just told.
        fresh = sorted(pool, key=lambda incident: incident.told)[:-1] or pool
    incident = call.services.random.choice(fresh)
    table.mark_told(incident)
    opening = call.one_of("Yaad hai?", "Woh din bhi kya din tha:", "Itihaas gawah hai:", "Bhoole toh nahi?")
    return call.say(f"{opening}\n", *_story(call, incident))


def _story(call: Call, incident: Incident) -> list[Part]:
    speaker = Members(call.chat).by_key(incident.about) if incident.about else None
    if speaker and speaker.quiet:
        return [f"({speaker.name} ne /chup kar rakha hai)"]
    text = quotes.covered(
        Quoter(call.chat, call.services.engine.terms).masked(incident.text), incident.spoiler
    )
    return [f"{speaker.name}: “", text, "”"] if speaker else [text]

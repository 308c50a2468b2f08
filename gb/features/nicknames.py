"""/naam: teaches, lists and removes nicknames."""

from dataclasses import replace
from enum import Enum

import regex

from gb.features.common.context import MYSELF, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent
from gb.features.common.formatting import shorten
from gb.features.common.heard import Heard
from gb.language.addressing import address
from gb.language.engine import Engine
from gb.language.names import fold
from gb.language.stopwords import is_stop_word
from gb.language.tokens import tokenise
from gb.messages import GB, Bold, Part, Reply
from gb.quoting.rule import Quoter
from gb.store.chats import Chat
from gb.store.members import Member, Members, Nickname

MAX_LENGTH = 24
MAX_EACH = 8
_LONGEST_LIST = 3_500
_SHAPE = regex.compile(r"\p{L}[\p{L}\p{M}\d]+(?:[ _.-][\p{L}\p{M}\d]+){0,2}")
_BETWEEN_NAMES = regex.compile(r"(?i),? (?:and|or|aur|ya|&|और|या) |, ?")
_QUOTES = " \"'“”‘’.!"
_USAGE = "Aise: /naam Ravi = Chintu"


class Objection(Enum):
    """A reason why a member cannot have a nickname, as GB says it."""

    SHAPE = f"Naam chhota rakho: teen shabd aur {MAX_LENGTH} akshar tak, bina emoji ya link ke."
    GB = "Mera naam GB hi theek hai, aur woh sirf mera hai."
    ABUSE = "Gaali wala naam nahi chalega."
    WORD = "Yeh shabd toh har doosri line mein aata hai. Koi aur naam socho."
    SECRET = "Yeh naam kam, password zyada lagta hai."
    TAKEN = "Is naam se yahan pehle hi koi aur jaana jaata hai."
    FULL = f"Ek insaan ke {MAX_EACH} naam kaafi hain. Pehle ek hatao: /naam del naam"


def objection(chat: Chat, engine: Engine, name: str, member: Member) -> Objection | None:
    members = Members(chat)
    if len(name) > MAX_LENGTH or not _SHAPE.fullmatch(name):
        return Objection.SHAPE
    tokens = tokenise(name)
    if member.is_gb or address(name, GB.name):
        return Objection.GB
    if engine.gaali.has_slur(name, tokens) or engine.gaali.find(name, tokens):
        return Objection.ABUSE
    if fold(name) in MYSELF or all(is_stop_word(token.word) for token in tokens):
        return Objection.WORD
    if Quoter(chat, engine.terms).masked(name) != name:
        return Objection.SECRET
    if (match := members.index().find(name, engine)) and match.keys != (member.key,):
        return Objection.TAKEN
    return Objection.FULL if sum(n.member == member.key for n in members.nicknames()) >= MAX_EACH else None


def naam(ctx: MessageContext) -> list[Reply]:
    verb, rest = ctx.split()
    if verb in ("del", "delete", "remove", "hatao"):
        return _remove(ctx, rest.rpartition("=")[2])
    who, equals, name = (part.strip() for part in ctx.args.partition("="))
    if not equals:
        return _listing(ctx, _one(ctx, who) if who and verb != "list" else None)
    if who and not ctx.named(who) and ctx.named(name):
        who, name = name, who
    return _teach_each(ctx, _one(ctx, who) if who else ctx.quoted() or ctx.member, name)


def _one(ctx: MessageContext, name: str) -> Member:
    found = ctx.named(name)
    if not found:
        raise Refusal(f"“{shorten(name, 40)}” kaun? Is naam ka koi nahi mila. {_USAGE}")
    if len(found) > 1:
        labels = Members(ctx.chat).labels()
        raise Refusal("Kaun sa? Poora likho: " + ", ".join(labels[member.key] for member in found[:10]))
    return found[0]


def _teach_each(ctx: MessageContext, member: Member, typed: str) -> list[Reply]:
    """`Golu aur Motu` are two names, and one that is refused does not stop the other."""
    names = [name for name in _BETWEEN_NAMES.split(typed) if name.strip(_QUOTES)]
    if len(names) < 2:
        return ctx.say(*_learn(ctx, member, names[0] if names else ""))
    if len(names) > MAX_EACH:
        raise Refusal(Objection.FULL.value)
    lines: list[Part] = []
    for number, name in enumerate(names, 1):
        try:
            lines += ["\n", *_learn(ctx, member, name)]
        except Refusal as refusal:
            lines += ["\n", f"Naam no. {number}: {refusal}"]
    return ctx.say(*lines[1:])


def _learn(ctx: MessageContext, member: Member, name: str) -> list[Part]:
    members, name = Members(ctx.chat), " ".join(name.split()).strip(_QUOTES)
    if not name:
        raise Refusal(_USAGE)
    if any(entity.kind == "spoiler" for entity in ctx.message.entities):
        raise Refusal("Naam sabko dikhega, toh bina spoiler ke likho.")
    if member.quiet and member.key != ctx.member.key:
        raise Refusal(f"{member.name} ne /chup kiya hua hai. Apna naam woh khud rakhein.")
    if [known.key for known in members.named(name)] == [member.key]:
        return ["Pata hai: ", Bold(name), f" matlab {member.name}."]
    if reason := objection(ctx.chat, ctx.services.engine, name, member):
        raise Refusal(reason.value)
    if members.nickname(name):
        raise Refusal(Objection.TAKEN.value)
    members.add_nickname(Nickname(name, member.key, ctx.member.key), ctx.now, ctx.logged)
    return ["Done. Ab se ", Bold(name), f" matlab {member.name}."]


def _remove(ctx: MessageContext, name: str) -> list[Reply]:
    members = Members(ctx.chat)
    if not (nickname := members.nickname(name.strip(_QUOTES))):
        raise Refusal(
            "Aisa koi naam sikhaya nahi gaya. /naam mein sab hain. Hatane ke liye: /naam del Chintu"
        )
    if ctx.member.key not in (nickname.member, nickname.teacher):
        ctx.require_admin()
    members.remove_nickname(nickname.name)
    return ctx.say("Theek hai, ", Bold(nickname.name), " naam bhool gaya.")


def _listing(ctx: MessageContext, member: Member | None) -> list[Reply]:
    members = Members(ctx.chat)
    names: dict[int, list[str]] = {}
    for nickname in members.nicknames():
        if not member or nickname.member == member.key:
            names.setdefault(nickname.member, []).append(nickname.name)
    if not names:
        return ctx.say(f"Abhi {f'{member.name} ka ' if member else ''}koi nickname nahi sikhaya. {_USAGE}")
    labels = members.labels()
    text = "\n".join(sorted(f"{labels[key]}: {', '.join(each)}" for key, each in names.items()))
    if len(text) > _LONGEST_LIST:
        text = text[:_LONGEST_LIST].rpartition("\n")[0] + "\n… Baaki ek-ek karke: /naam Ravi"
    return ctx.say(text)


def _who(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    if not heard.member:
        return None
    member, members = _one(ctx, heard.member), Members(ctx.chat)
    names = [members.labels()[member.key], *(n.name for n in members.nicknames() if n.member == member.key)]
    return ctx.say("Isi group ki hasti: " if heard.names else "Tum ho ", " urf ".join(names), ".")


def said(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    if heard.guess.variant == "who":
        return _who(ctx, heard)
    if heard.guess.variant == "list":
        return naam(replace(ctx, args=heard.member))
    if heard.guess.variant == "del":
        # A nickname that was taught is heard as a member's name.
        taught = [name.typed for name in heard.names if Members(ctx.chat).nickname(name.typed)]
        return _remove(ctx, taught[-1] if taught else heard.subject)
    start, end = heard.subject_span
    if start == end and len(heard.names) == 2:
        start, end = heard.names[1].start, heard.names[1].end
    others = [name.typed for name in heard.names if name.end <= start or name.start >= end]
    speaks_of_self = heard.myself or any(token.word in MYSELF for token in tokenise(heard.text))
    quoted = ctx.quoted()
    if others:
        member = _one(ctx, others[0])
    elif speaks_of_self:
        member = ctx.member
    elif quoted and not quoted.is_gb:
        member = quoted
    else:
        raise Refusal(f"Kiska naam? {_USAGE}")
    return _teach_each(ctx, member, heard.text[start:end])


FEATURE = Feature(
    commands=[
        Command(
            ("naam", "nickname"),
            naam,
            "Ravi = Chintu",
            "nickname sikhao",
            "/naam: sabke nicknames\n/naam del Chintu: ek hatao",
        )
    ],
    intents=[Intent("nickname", said, "Nickname", "naam", costly=True)],
)

"""/naam, and the same in plain words."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from gb.core.arguments import DELETE, Arguments
from gb.core.context import ChatContext, RequestContext
from gb.core.declarations import Command, Feature
from gb.core.requests import Caution, Done, Missing, Outcome, Refusal, Request, Stored
from gb.features.nicknames.rules import MAX_EACH, Objection, objection
from gb.messages import Bold, Part, Reply
from gb.store.members import Member, Members, Nickname
from gb.values.items import read_items
from gb.values.people import People

_LONGEST_LIST = 3_500
_QUOTES = " \"'“”‘’.!"
_USAGE = "Aise: /naam Ravi = Chintu"


class Nicknames(Request, intent="nickname", label="Nickname", caution=Caution.COSTLY):
    """Teach, remove or list nicknames. `key` is the message that taught them."""

    action: Literal["teach", "del", "list"] = "teach"
    names: tuple[str, ...] = ()
    who: People = People()
    key: int = 0


class WhoIs(Request, intent="who_is", label="Yeh kaun hai"):
    """Say which member a name stands for, with their nicknames."""

    who: People = People()


def _learn(ctx: RequestContext, member: Member, name: str, message: int) -> list[Part]:
    members = Members(ctx.chat)
    if [known.key for known in members.named(name)] == [member.key]:
        return ["Pata hai: ", Bold(name), f" matlab {member.name}."]
    if reason := objection(ctx.chat, ctx.services.engine, name, member):
        raise Refusal(reason.value)
    if members.nickname(name):
        raise Refusal(Objection.TAKEN.value)
    members.add_nickname(Nickname(name, member.key, ctx.member.key, message or None), ctx.now)
    return ["Done. Ab se ", Bold(name), f" matlab {member.name}."]


def _teach(ctx: RequestContext, request: Nicknames) -> Done:
    names = [name for each in request.names if (name := " ".join(each.split()).strip(_QUOTES))]
    if not (member := next(iter(ctx.members(request.who)), ctx.quoted_person())):
        raise Missing("who", "Kiska naam?")
    if not names:
        raise Missing("names", f"{member.name} ko kya bulaun?")
    if ctx.spoiler:
        raise Refusal("Naam sabko dikhega, toh bina spoiler ke likho.")
    if member.quiet and member.key != ctx.member.key:
        raise Refusal(f"{member.name} ne /chup kiya hua hai. Apna naam woh khud rakhein.")
    if len(names) > MAX_EACH:
        raise Refusal(Objection.FULL.value)
    members, message = Members(ctx.chat), request.key or ctx.logged
    earlier = [each for each in members.nicknames() if each.message == request.key]
    for old in earlier:
        _require_say(ctx, old)
    for old in (each for each in earlier if each.member != member.key):
        members.remove_nickname(old.name)
    lines: list[Part] = []
    # One name that is refused does not stop the others.
    for number, name in enumerate(names, 1):
        try:
            lines += ["\n", *_learn(ctx, member, name, message)]
        except Refusal as refusal:
            if len(names) == 1:
                raise
            lines += ["\n", f"Naam no. {number}: {refusal}"]
    for old in (each for each in earlier if each.name not in names):
        members.remove_nickname(old.name)
        lines += ["\n", Bold(old.name), " naam bhool gaya."]
    return Done(ctx.say(*lines[1:]), Nicknames("del", key=message), message)


def _require_say(ctx: RequestContext, nickname: Nickname) -> None:
    if ctx.member.key not in (nickname.member, nickname.teacher):
        ctx.require_admin()


def _remove(ctx: RequestContext, request: Nicknames) -> Done:
    members = Members(ctx.chat)
    found = [nickname for name in request.names if (nickname := members.nickname(name.strip(_QUOTES)))]
    if not (found := found or [each for each in members.nicknames() if each.message == request.key]):
        raise Refusal(
            "Aisa koi naam sikhaya nahi gaya. /naam mein sab hain. Hatane ke liye: /naam del Chintu"
        )
    for nickname in found:
        _require_say(ctx, nickname)
    for nickname in found:
        members.remove_nickname(nickname.name)
    names = tuple(nickname.name for nickname in found)
    replies = ctx.say("Theek hai, ", Bold(", ".join(names)), " naam bhool gaya.")
    return Done(replies, Nicknames("teach", names, People((found[0].member,))))


def _listing(ctx: RequestContext, member: Member | None) -> list[Reply]:
    members = Members(ctx.chat)
    names: dict[int, list[str]] = {}
    for nickname in members.nicknames():
        if not member or nickname.member == member.key:
            names.setdefault(nickname.member, []).append(nickname.name)
    if not names:
        return ctx.say(f"Abhi {f'{member.name} ka ' if member else ''}koi nickname nahi sikhaya. {_USAGE}")
    text = "\n".join(sorted(f"{members.labels()[key]}: {', '.join(each)}" for key, each in names.items()))
    if len(text) > _LONGEST_LIST:
        text = text[:_LONGEST_LIST].rpartition("\n")[0] + "\n… Baaki ek-ek karke: /naam Ravi"
    return ctx.say(text)


def handle(ctx: RequestContext, request: Nicknames) -> Outcome:
    if request.action == "list":
        return _listing(ctx, Members(ctx.chat).by_key(request.who.named[0]) if request.who.named else None)
    return _teach(ctx, request) if request.action == "teach" else _remove(ctx, request)


def who_is(ctx: RequestContext, request: WhoIs) -> list[Reply] | None:
    members = Members(ctx.chat)
    if not request.who.named or not (member := members.by_key(request.who.named[0])):
        return None
    names = [members.labels()[member.key], *(n.name for n in members.nicknames() if n.member == member.key)]
    return ctx.say("Tum ho " if request.who.myself else "Isi group ki hasti: ", " urf ".join(names), ".")


def stored(ctx: ChatContext) -> Iterator[Stored]:
    for message, group in groupby(reversed(Members(ctx.chat).nicknames()), lambda nickname: nickname.message):
        taught = list(group)[::-1]
        request = Nicknames("teach", tuple(n.name for n in taught), People((taught[0].member,)), message or 0)
        # No words, since a nickname in a sentence is heard as its member.
        yield Stored(request, Nicknames("del", request.names), "", ())


def _naam(args: Arguments) -> Nicknames:
    verb, rest = args.split()
    if verb in DELETE:
        return Nicknames("del", (rest.rpartition("=")[2].strip(),))
    who, equals, name = (part.strip() for part in args.text.partition("="))
    if not equals:
        return Nicknames("list", who=args.person("" if verb == "list" else who))
    if who and not args.named(who) and args.named(name):
        who, name = name, who
    return Nicknames("teach", tuple(read_items(name)), args.person(who or ("" if args.is_reply else "me")))


FEATURE = Feature(
    handlers={Nicknames: handle, WhoIs: who_is},
    stored={Nicknames: stored},
    commands=[
        Command(("naam", "nickname"), _naam, "Ravi = Chintu", "nickname sikhao", "/naam\n/naam del Chintu")
    ],
)

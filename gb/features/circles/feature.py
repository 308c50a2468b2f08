"""Teaches, changes, lists and forgets circles, and starts and ends trips."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from gb.core.context import ChatContext, RequestContext
from gb.core.declarations import Feature
from gb.core.requests import Caution, Done, Missing, Refusal, Request, Stored
from gb.messages import Bold, Reply
from gb.store.circles import Circle, Circles
from gb.store.members import Members
from gb.values.circles import CircleKey, telling_words
from gb.values.people import People

MAX_CIRCLES, MAX_PEOPLE, MAX_NAME = 30, 50, 30
#: A trip that nobody ends stops taking bills after this long.
TRIP_DAYS = 14
_NONE = "Aisa koi circle nahi hai. Aise sikhao: GB flat wale matlab main, Ravi aur Kabir"


class SetCircle(Request, intent="circle", label="Circle banao", caution=Caution.COSTLY):
    """Say who is in a circle, or who joins or leaves it. "start" and "end" do that to a trip."""

    action: Literal["teach", "start", "end", "join", "leave", "del"] = "teach"
    who: People = People()
    name: str = ""
    mentioned: CircleKey = CircleKey(0)
    key: int = 0

    def stands_alone(self) -> bool:
        return bool(self.name and self.who) or self.action == "end"


class ListCircles(Request, intent="circles", label="Circles dikhao"):
    """Say who is in one circle, or in each."""

    mentioned: CircleKey = CircleKey(0)


def _names(ctx: ChatContext, circle: Circle) -> str:
    labels = Members(ctx.chat).labels()
    return ", ".join(labels[key] for key in circle.members) or "koi nahi"


def _as_request(ctx: ChatContext, circle: Circle) -> SetCircle:
    action: Literal["start", "teach"] = "start" if circle.ends > ctx.now else "teach"
    return SetCircle(action, People(circle.members), circle.name, key=circle.key)


def _meant(ctx: RequestContext, request: SetCircle) -> Circle | None:
    circles, terms = Circles(ctx.chat), ctx.services.engine.terms
    if request.key:
        return circles.get(request.key)
    name = telling_words(request.name, terms)
    known = next((circle for circle in circles.all() if telling_words(circle.name, terms) == name), None)
    if known or (request.name and request.action in ("teach", "start")):
        return known
    trips = circles.under_way(ctx.now) if request.action in ("end", "join", "leave") else []
    return circles.get(request.mentioned) or next(iter(trips), None)


def _new_name(ctx: RequestContext, request: SetCircle) -> str:
    if not (name := " ".join(request.name.strip("\"'“” ").split())):
        raise Missing("name", "Naam kya rakhun? Jaise: flat wale, ya goa trip")
    if len(name) > MAX_NAME or ctx.spoiler or ctx.quoter.masked(name) != name:
        raise Refusal(f"Naam sabko dikhega. {MAX_NAME} akshar tak ka koi seedha naam do.")
    if ctx.roster.named(name) or ctx.roster.find(name, []).everyone:
        raise Refusal("Is naam se pehle hi kisi ko bulate hain. Koi aur naam socho.")
    if len(Circles(ctx.chat).all()) >= MAX_CIRCLES:
        raise Refusal(f"{MAX_CIRCLES} circles ho gaye. Pehle koi hatao.")
    return name


def _members(ctx: RequestContext, request: SetCircle, old: Circle | None) -> list[int]:
    who, before = request.who, list(old.members if old else ())
    if request.action == "start" and not who.named:
        who = replace(who, named=tuple(before), everyone=who.everyone or not before)
    said = [member.key for member in ctx.members(who)]
    if request.action == "end":
        return before
    if not said:
        raise Missing("who", "Kaun-kaun? Sabke naam batao.")
    if request.action == "leave":
        return [key for key in before if key not in said]
    members = list(dict.fromkeys(before * (request.action == "join") + said))
    if not 2 <= len(members) <= MAX_PEOPLE:
        raise Refusal(f"Circle mein 2 se {MAX_PEOPLE} log hote hain.")
    return members


def set_circle(ctx: RequestContext, request: SetCircle) -> Done | None:
    circles, old = Circles(ctx.chat), _meant(ctx, request)
    if not old and request.action not in ("teach", "start"):
        if request.action == "del":
            raise Refusal(_NONE)
        # `trip khatam` may only be a remark.
        return None
    if old and ctx.member.key not in (old.teacher, *old.members):
        ctx.require_admin("Circle uske log ya admin hi badal sakte hain.")
    if old and request.action == "del":
        circles.update(old.key, (), 0)
        replies = ctx.say(Bold(ctx.quoter.masked(old.name)), " bhool gaya. Uske kharche hisaab mein rahenge.")
        return Done(replies, replace(_as_request(ctx, old), key=0))
    name, members = old.name if old else _new_name(ctx, request), _members(ctx, request, old)
    key = old.key if old else circles.add(name, ctx.member.key, ctx.source_of(name), ctx.now)
    ends = {"start": ctx.now + TRIP_DAYS * 86400, "end": ctx.now}.get(request.action, old.ends if old else 0)
    circles.update(key, members, ends)
    name = ctx.quoter.masked(name)
    people = _names(ctx, Circle(key, name, None, 0, tuple(members)))
    if request.action == "end":
        words = f" khatam. Hisaab ke liye bolo: GB {name} ka hisaab"
    elif request.action == "start":
        words = f" shuru! 🧳 {people}. Ab inke kharche isi mein judenge, jab tak na bolo: GB trip khatam"
    else:
        words = f" matlab {people}."
    return Done(ctx.say(Bold(name), words), _as_request(ctx, old) if old else SetCircle("del", key=key), key)


def list_circles(ctx: RequestContext, request: ListCircles) -> list[Reply]:
    circles = [each for each in Circles(ctx.chat).all() if request.mentioned in (0, each.key)]
    return ctx.say(
        "\n".join(f"{ctx.quoter.masked(circle.name)}: {_names(ctx, circle)}" for circle in circles) or _NONE
    )


def stored(ctx: ChatContext) -> Iterator[Stored]:
    for circle in Circles(ctx.chat).all():
        # No words, since `goa wala hata do` is about a bill or a reminder.
        yield Stored(_as_request(ctx, circle), SetCircle("del", key=circle.key), "", ())


FEATURE = Feature(handlers={SetCircle: set_circle, ListCircles: list_circles}, stored={SetCircle: stored})

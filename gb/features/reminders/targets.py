"""Turns the people that a request names into members to remind."""

from collections.abc import Sequence

from gb.features.common.context import MessageContext, Refusal
from gb.features.common.formatting import shorten
from gb.features.common.names import Name
from gb.store.members import Member, Members
from gb.talk.reminders.people import People

MAX_PEOPLE = 20


def members_called(names: Sequence[Name], typed: str) -> list[Member]:
    return next((name.members for name in names if name.typed == typed), [])


def _named(names: Sequence[Name], typed: str) -> Member:
    people = members_called(names, typed)
    if not people:
        raise Refusal(
            f"{shorten(typed, 40)} kaun? Is chat mein yeh naam nahi dekha. "
            "@username ke saath phir bolo, ya apne liye ho toh 'mujhe' likho."
        )
    if len(people) > 1:
        raise Refusal("Is naam ke ek se zyada log hain. Poora naam ya @username likho.")
    return people[0]


def active(ctx: MessageContext) -> list[Member]:
    """Everyone who may be pinged, the latest to write first."""
    return [member for member in Members(ctx.chat).everyone(ctx.now) if not member.quiet]


def choose(ctx: MessageContext, people: People, names: Sequence[Name]) -> tuple[list[int], str]:
    """Members' keys, and a line about anyone who is left out."""
    if people.doubtful:
        raise Refusal("Kisko yaad dilaun? Sirf unke naam ke saath phir bolo.")
    named = [_named(names, typed) for typed in people.names]
    quiet = [member for member in named if member.quiet and member.key != ctx.member.key]
    chosen = [ctx.member] * (people.myself or people.everyone or not named)
    chosen += [member for member in named if member not in quiet]
    remark = ""
    if quiet:
        remark = f"\n{', '.join(m.name for m in quiet)} ne /chup kiya hai, toh main unhe tang nahi karunga."
    if not chosen:
        raise Refusal(remark.strip())
    keys = list(dict.fromkeys(member.key for member in chosen + (active(ctx) if people.everyone else [])))
    if but := people.but:
        out = [_named(names, typed).key for typed in but.names] + [ctx.member.key] * but.myself
        if not (keys := [key for key in keys if key not in out]):
            raise Refusal("Phir toh koi bacha hi nahi. Kisko yaad dilaun?")
    if len(keys) > MAX_PEOPLE:
        if not people.everyone:
            raise Refusal(f"Ek reminder {MAX_PEOPLE} logon tak hi jaata hai.")
        remark += f"\nSirf un {MAX_PEOPLE} ko, jo sabse haal mein bole."
    return keys[:MAX_PEOPLE], remark

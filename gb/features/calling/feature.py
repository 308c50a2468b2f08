"""Tags everyone, or picks members by lot."""

from dataclasses import replace

from gb.chatter import choices
from gb.core.context import RequestContext
from gb.core.declarations import Feature
from gb.core.requests import Caution, Done, Refusal, Request, Wording
from gb.core.wording import joined
from gb.messages import GB, Bold, Mention, Part, Reply
from gb.store.members import Members
from gb.values.people import People

MAX_PEOPLE = 20
GAP_MINUTES = 10


class Tag(Request, intent="everyone", label="Sabko tag karo", caution=Caution.COSTLY):
    """Ping these people; everyone, if nobody is named."""

    who: People = People()


class DrawLots(Request, intent="pick", label="Parchi nikalo"):
    """Pick some members at random from these; from everyone, if nobody is named."""

    count: int = 1
    who: People = People()
    #: Only checked for a risk. It is never repeated, so that no draw reads as a claim about anyone.
    task: Wording = Wording("")


def tag(ctx: RequestContext, request: Tag) -> Done:
    members, now = Members(ctx.chat), int(ctx.now)
    who = replace(request.who, everyone=request.who.everyone or set(request.who.named) <= {ctx.member.key})
    if not (people := [m for m in ctx.members(who) if m.key != ctx.member.key and not m.quiet]):
        raise Refusal("Kisko tag karun? Group mein main kisi aur ko nahi jaanta.", repeats_members=False)
    # The wait is the chat's, so it is kept under GB's name and not the asker's.
    gb, called = members.meet(GB, rename=False), [member.mention() for member in people[:MAX_PEOPLE]]
    if members.cooling(gb, "everyone", now, GAP_MINUTES * 60):
        names = ", ".join(member.name for member in people[:MAX_PEOPLE])
        raise Refusal(
            f"Abhi toh sabko tag kiya tha. {GAP_MINUTES} minute mein ek hi baar, toh bina ping: {names}"
        )
    members.cool(gb, "everyone", now)
    parts: list[Part] = [f"📣 {ctx.member.name} ne bulaya hai: ", *joined(called)]
    if unreached := [name for name in called if not isinstance(name, Mention)]:
        parts.append(f"\n{', '.join(map(str, unreached))} ko sirf import se jaanta hoon, toh ping nahi gaya.")
    if len(people) > len(called):
        parts.append(f"\n{len(people)} mein se sirf un {len(called)} ko, jo sabse haal mein bole.")
    return Done(ctx.say(*parts), None, people=[member.key for member in ctx.members(who)])


def draw_lots(ctx: RequestContext, request: DrawLots) -> list[Reply]:
    if safe_side := choices.against_lots(request.task, ctx.services.engine.terms):
        return ctx.say(safe_side, source="care")
    who = replace(request.who, everyone=request.who.everyone or len(request.who.named) < 2)
    count = request.count
    pool = [member for member in ctx.members(who) if not member.quiet or member.key == ctx.member.key]
    if not 0 < count <= MAX_PEOPLE:
        raise Refusal(f"1 se {MAX_PEOPLE} log tak chun sakta hoon.")
    if len(pool) <= count:
        raise Refusal(
            f"{count} chunne ke liye kam se kam {count + 1} log chahiye, aur mere paas {len(pool)} hain."
        )
    labels = Members(ctx.chat).labels()
    drawn = ", ".join(labels[member.key] for member in ctx.services.random.sample(pool, count))
    flourish = ctx.one_of(
        "Sab kismat ka khel hai.", "Random tha, mujhe mat kosna.", "Bas tukka hai, faisla tumhara."
    )
    return ctx.say(f"🎲 {len(pool)} naamon ki parchi daali, nikla: ", Bold(drawn), f". {flourish}")


FEATURE = Feature(handlers={Tag: tag, DrawLots: draw_lots})

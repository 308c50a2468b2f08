"""Offers a line that made the group laugh, for /r to tell when it has few incidents or none."""

from gb.features.common import quotes
from gb.features.common.context import ButtonContext, ChatContext, Finish, JobContext
from gb.features.common.declaration import Feature, JobKind
from gb.features.common.history import HOW_TO_IMPORT
from gb.features.nostalgia.moments import funny_moments
from gb.messages import Button, Reply
from gb.statistics.periods import DAY, FOREVER
from gb.store.incidents import Incidents
from gb.store.moments import Moments
from gb.store.quotes import Quotes

HOW_TO_ADD = "Jodne ke liye: /r add Ravi ne Goa mein chappal kho di. Ya kisi message pe reply karke /r add."
FROM_CHAT = Button("😂 Chat se kuch nikaal", "moment:0:0")


def offer(ctx: ChatContext, *, member: int = 0, shown: int = 0) -> list[Reply]:
    """One of `member`'s lines, or with 0 anyone's, other than the message `shown`."""
    return ctx.later("moment", member=member, shown=shown)


def pressed(ctx: ButtonContext) -> list[Reply]:
    return offer(ctx, member=ctx.number(0), shown=ctx.number(1))


def find(job: JobContext) -> Finish:
    member, shown = job.args["member"], job.args["shown"]
    found = funny_moments(
        *(job.chat, job.services.engine),
        since=0,
        until=FOREVER,
        limit=1,
        random=job.services.random,
        member=member or None,
        without={shown, *Incidents(job.chat).sources()},
    )

    def finish(ctx: ChatContext) -> list[Reply]:
        if not found or not Quotes(ctx.chat).still_quotable(key := found[0].key):
            return ctx.say(_nothing(ctx, shown), repeats_members=False)
        buttons = [
            Button("📌 Kaand mein darj", f"incident:{key}"),
            Button("🔄 Koi aur", f"moment:{member}:{key}"),
        ]
        return ctx.say("Is pe hasi aayi thi:", *quotes.unnumbered(ctx.chat, found), buttons=[buttons])

    return finish


def _nothing(ctx: ChatContext, shown: int) -> str:
    if shown or Incidents(ctx.chat).all():
        return f"Chat mein aur koi hasi wali line nahi mili. {HOW_TO_ADD}"
    words = f"Abhi tak koi kaand darj nahi, aur chat mein bhi hasi wali line nahi mili. {HOW_TO_ADD}"
    is_new = (Moments(ctx.chat).first_time() or ctx.now) > ctx.now - 30 * DAY
    return f"{words}\n{HOW_TO_IMPORT}" if is_new else words


FEATURE = Feature(buttons={"moment": pressed}, jobs={"moment": JobKind(find, "quick")})

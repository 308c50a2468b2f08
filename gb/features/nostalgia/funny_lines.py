"""Offers a line that made the group laugh, for /r to tell when it has few incidents or none."""

from functools import partial

from gb.core import quotes
from gb.core.context import ChatContext, Finish, JobContext, RequestContext
from gb.core.import_hint import HOW_TO_IMPORT
from gb.core.shared_requests import HOW_TO_ADD_INCIDENT, KeepLine, OfferMoment
from gb.messages import Reply
from gb.quoting.funny_moments import funny_moments
from gb.statistics.periods import DAY, FOREVER
from gb.store.incidents import Incidents
from gb.store.moments import Moments
from gb.store.quotes import Quotes
from gb.store.talk import chat_state, keep_chat_state

#: So many lines that were told are not told again, until a day passes with none.
_REMEMBERED = 200


def offer(ctx: RequestContext, request: OfferMoment) -> list[Reply]:
    return ctx.later("moment", member=request.member, shown=request.shown)


def find(job: JobContext) -> Finish:
    member, shown = job.args["member"], job.args["shown"]
    told = chat_state(job.chat, "funny lines").get("keys", [])
    kept = {shown, *Incidents(job.chat).sources()}
    draw = partial(funny_moments, job.chat, job.services.engine, since=0, until=FOREVER, limit=1)
    found = draw(member=member or None, random=job.services.random, without={*kept, *told})
    if not found and told and not shown:
        # Every line has been told, so a new round begins.
        found, told = draw(member=member or None, random=job.services.random, without=kept), []

    def finish(ctx: ChatContext) -> list[Reply]:
        if not found or not Quotes(ctx.chat).still_quotable(key := found[0].key):
            return ctx.say(_nothing(ctx, shown), repeats_members=False)
        keep_chat_state(ctx.chat, "funny lines", {"keys": [*told, key][-_REMEMBERED:]}, ctx.now)
        buttons = [
            KeepLine(key).button("📌 Kaand mein darj"),
            OfferMoment(member, key).button("🔄 Koi aur"),
        ]
        return ctx.say("Is pe hasi aayi thi:", *quotes.unnumbered(ctx.chat, found), buttons=[buttons])

    return finish


def _nothing(ctx: ChatContext, shown: int) -> str:
    if shown or Incidents(ctx.chat).all():
        return f"Chat mein aur koi hasi wali line nahi mili. {HOW_TO_ADD_INCIDENT}"
    words = f"Abhi tak koi kaand darj nahi, aur chat mein bhi hasi wali line nahi mili. {HOW_TO_ADD_INCIDENT}"
    is_new = (Moments(ctx.chat).first_time() or ctx.now) > ctx.now - 30 * DAY
    return f"{words}\n{HOW_TO_IMPORT}" if is_new else words

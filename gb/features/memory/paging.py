"""A button for the next page of a job's results. The job's arguments wait in its asker's talk state."""

from typing import Any

from gb.core.context import JobContext, RequestContext
from gb.features.memory.requests import ShowMore
from gb.messages import Button, Reply
from gb.store.members import Members
from gb.store.talk import Talk

_LAST_PAGE = 50


def start(ctx: RequestContext, job: str, **args: Any) -> list[Reply]:
    """Queue a job for its first page. A request that no logged message made gets no further pages."""
    if not ctx.logged:
        return ctx.later(job, page=0, **args)
    args["request"] = f"{ctx.member.key}:{ctx.logged}"
    replies = ctx.later(job, page=0, **args)
    Talk(ctx.chat).keep(ctx.member.key, f"pages {ctx.logged}", {"job": job, "args": args}, ctx.now)
    return replies


def buttons(job: JobContext, more: bool) -> list[list[Button]]:
    if not more or "request" not in job.args:
        return []
    asker, message = map(int, job.args["request"].split(":"))
    return [[ShowMore(asker, message, job.args["page"] + 1).button("Aur dikhao")]]


def show_more(ctx: RequestContext, request: ShowMore) -> list[Reply] | None:
    asker = Members(ctx.chat).by_key(request.asker)
    state = Talk(ctx.chat).state(asker.key, f"pages {request.message}") if asker else {}
    if not state or not 0 < request.page <= _LAST_PAGE:
        return None
    return ctx.later(state["job"], page=request.page, **state["args"])

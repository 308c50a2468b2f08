"""A button for the next page of a job's results. The job's arguments wait in its asker's talk state."""

from typing import Any

from gb.features.common.context import STALE_BUTTON, ButtonContext, JobContext, MessageContext, Refusal
from gb.messages import Button, Reply
from gb.store.members import Members
from gb.store.talk import Talk


def start(ctx: MessageContext, job: str, **args: Any) -> list[Reply]:
    """As `ctx.later`. The job also gets `page`, from 0."""
    args["request"] = f"{ctx.member.key}:{ctx.logged}"
    owed = ctx.later(job, page=0, **args)
    Talk(ctx.chat).keep(ctx.member.key, f"pages {ctx.logged}", {"job": job, "args": args}, ctx.now)
    return owed


def buttons(job: JobContext, more: bool) -> list[list[Button]]:
    if not more or "request" not in job.args:
        return []
    return [[Button("Aur dikhao", f"more:{job.args['request']}:{job.args['page'] + 1}")]]


def pressed(ctx: ButtonContext) -> list[Reply]:
    asker = Members(ctx.chat).by_key(ctx.number(0))
    state = Talk(ctx.chat).state(asker.key, f"pages {ctx.number(1)}") if asker else {}
    if not state or ctx.number(2) > 50:
        raise Refusal(STALE_BUTTON)
    return ctx.later(state["job"], page=ctx.number(2), **state["args"])

"""If an admin allows it, GB now and then joins in unasked."""

from gb.chatter.distress import is_about_trouble
from gb.conversation.candidates import best_of, from_history, say
from gb.core.context import ChatContext, Finish, JobContext
from gb.core.message_context import MessageContext
from gb.messages import Reply, Urgency
from gb.store.talk import chat_state, keep_chat_state

_CHIP_CONFIDENCE = 0.7
_CHIP_CHANCE = 0.25
_CHIP_GAP = 1800


def _has_room(ctx: ChatContext) -> bool:
    """Whether GB is under the chat's daily limit of remarks, and has made none in the last half hour."""
    midnight = ctx.chat.local(ctx.now).replace(hour=0, minute=0, second=0, microsecond=0)
    times = chat_state(ctx.chat, "chips").get("times", [])
    today = sum(time >= midnight.timestamp() for time in times)
    return today < ctx.chat.settings.chip_in and all(abs(ctx.now - time) > _CHIP_GAP for time in times)


def consider(ctx: MessageContext) -> None:
    """Now and then, queue a search for a remark on this public message."""
    message = ctx.message
    if not ctx.chat.settings.chip_in or ctx.member.quiet or message.edited or ctx.now - message.time > 60:
        return
    if ctx.services.random.random() < _CHIP_CHANCE and _has_room(ctx):
        # Nobody asked, so nobody is told if it fails.
        unasked = ChatContext(
            services=ctx.services, chat=ctx.chat, now=ctx.now, message_id=ctx.message_id, topic=ctx.topic
        )
        unasked.later("chip in", text=message.text, before=ctx.logged)


def chip_in(job: JobContext) -> Finish:
    upset = is_about_trouble(job.args["text"], job.services.engine.terms)
    lines = [] if upset else from_history(job, "chip")

    def finish(ctx: ChatContext) -> list[Reply]:
        best = best_of(ctx.chat, lines)
        if not best or best.confidence < _CHIP_CONFIDENCE or not _has_room(ctx):
            return []
        times = chat_state(ctx.chat, "chips").get("times", [])
        keep_chat_state(ctx.chat, "chips", {"times": [*times[-20:], ctx.now]}, ctx.now)
        return say(ctx, best, urgency=Urgency.REMARK)

    return finish

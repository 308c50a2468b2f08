"""Lets the model answer where GB has only a shrug. GB's own line waits, and goes out if the model fails."""

from gb.chatter.distress import is_about_trouble, names_trouble
from gb.conversation.model import asking
from gb.conversation.model.asking import Lines, Outcome
from gb.core.context import ChatContext, Finish, JobContext
from gb.language.intents.features import units
from gb.messages import Reply
from gb.store.model_turns import ModelTurns

SOURCE = "model"
_TURNS, _PUBLIC, _MOST_SOURCES = 3, 5, 200
_INSTRUCTIONS = (
    "You are GB, a bot in a group chat of Indian friends. You can only talk: never say that you have saved, "
    "sent, set or done anything. You have no live information, and know nothing of these people but what is "
    "written here. Never guess a fact: say that you do not know. Tease gently, and never about caste, "
    "religion, gender or looks. {manner} Answer the last message in at most three short sentences of plain "
    "text, with no links."
)
_OWN_MANNER = "Write playful Hinglish (Hindi in Roman letters), unless asked for another language."


def instead(ctx: ChatContext, own: list[Reply], since: float | None = None) -> list[Reply]:
    """Queue the message for the model, or return GB's `own` reply if this chat has no model.

    `own` is one line, and must hold no member's words. `since` is when the member asked.
    """
    if not (asked := asking.request_of(ctx)):
        return own
    [reply] = own
    waiting = {"text": reply.text, "source": reply.source, "line_hash": reply.line_hash}
    return ctx.later("model talk", asked=asked, since=since or ctx.now, own=waiting)


def _conversation(job: JobContext, lines: Lines) -> tuple[list[str], set[int]]:
    """The last few turns in order, and the messages that they come from."""
    store, asked = ModelTurns(job.chat), job.args["asked"]
    said = {key: line for key in store.public_before(asked, _PUBLIC) if (line := lines.public(key))}
    sources = {asked, *said}
    for turn in store.latest(_TURNS):
        if len(turn.sources) < _MOST_SOURCES and lines.still_sendable(turn.reply, turn.sources):
            said[turn.message] = f"{lines.request(turn.message)}\nGB: {turn.reply}"
            sources.update(turn.sources)
    return [said[key] for key in sorted(said)], sources


def _may_be_trouble(job: JobContext, text: str) -> bool:
    """Whether a text hints at trouble, even too faintly for kind words. A playful model could hurt."""
    terms = job.services.engine.terms
    return names_trouble(units(text, (), terms)) and is_about_trouble(text, terms)


def talk(job: JobContext) -> Finish:
    lines, asked, voice = Lines(job), job.args["asked"], job.chat.settings.voice
    earlier, sources = _conversation(job, lines)
    outcome = Outcome()
    if (request := lines.request(asked)) and not _may_be_trouble(job, request.partition(": ")[2]):
        manner = f"Speak in the manner of this author or character: {voice}." if voice else _OWN_MANNER
        text = "\n".join(["Earlier:", *earlier, "", "Last message:", request]) if earlier else request
        outcome = asking.ask(job, _INSTRUCTIONS.format(manner=manner), text, sources)

    def finish(ctx: ChatContext) -> list[Reply]:
        if not (words := outcome.settle(ctx)):
            own = job.args["own"]
            return ctx.say(own["text"], source=own["source"], line_hash=own["line_hash"])
        ModelTurns(ctx.chat).add(asked, words, sources, ctx.now)
        return ctx.say(asking.MARK, words, source=SOURCE)

    return finish

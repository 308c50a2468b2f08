"""The router: answers a message that addresses GB with whichever source is most confident.

Tasks and reminders come first, then choices, then rules. If no rule is sure, the chat's history is
searched too. A mere mention of GB is answered only for its request, its risk or its distress.
A persona answers remarks from its own world, and restyles the other replies.
"""

from dataclasses import replace
from functools import partial

from gb.features.common.context import Finish, JobContext, MessageContext, Option, Refusal
from gb.features.common.declaration import Feature, JobKind
from gb.features.conversation import requests, therapist
from gb.features.conversation.candidates import THUMBS, Candidate, best_of, from_history, from_rules, say
from gb.features.reminders import setting
from gb.features.voices import persona
from gb.language.addressing import asks
from gb.messages import GB, Reply
from gb.store.talk import Talk
from gb.talk import choices
from gb.talk.distress import is_distress

#: A rule this confident is said at once.
_SURE = 0.8
#: Under this, GB says that it is puzzled. A rule that matched one keyword is still on the subject.
_LEAST = {"rules": 0.2, "history": 0.4}
#: Small talk is no answer to a message this old.
_STALE_SECONDS = 600
_PUZZLED = (
    "Yeh sar ke upar se gaya.",
    "Samjha nahi. Thoda seedha bolo?",
    "Iska jawab mere paas nahi hai.",
    "Pata nahi yaar, jhooth kyun bolun.",
    "Out of syllabus sawaal hai yeh.",
    "Hmm. Yeh abhi seekha nahi maine.",
    "Pass. Agla sawaal?",
    "Dimaag lagaya, kuch nahi nikla.",
    "Group se poochh le, main blank hoon.",
    "No idea. Jo aata hai woh yahan hai: /help",
    "Chhota sa bot hoon, itna nahi samajhta.",
    "Sun toh liya, samajh nahi aaya.",
)


def _replied_to(ctx: MessageContext) -> tuple[int, str] | None:
    """The key and source of what GB said in conversation, if this message replies to that."""
    if not ctx.message.reply_to or ctx.message.reply_to.sender != GB or not (row := ctx.quoted_row()):
        return None
    source = Talk(ctx.chat).source(row.key)
    return (row.key, source) if source else None


def addressed(ctx: MessageContext) -> str | None:
    """What was said to GB, without its name. None if the message is not for GB."""
    message = ctx.message
    if message.forwarded or message.edited or not message.text:
        return None
    said, terms = ctx.address, ctx.services.engine.terms
    if said and said.calls:
        return said.text
    if message.private or _replied_to(ctx):
        return message.text
    if not said:
        return None
    if is_distress(message.text, terms) or choices.advice(message.text, terms):
        return message.text
    task = _task(ctx, said.text) if asks(said.text) else None
    return said.text if task and task.confidence > _SURE else None


def _task(ctx: MessageContext, text: str) -> Option | None:
    options = [*requests.options(ctx, text), *filter(None, [setting.consider(ctx, text)])]
    return max(options, key=lambda option: option.confidence, default=None)


def answer(ctx: MessageContext, text: str) -> list[Reply]:
    key, source = _replied_to(ctx) or (0, "")
    if is_distress(text, ctx.services.engine.terms):
        return therapist.care(ctx)
    if source and (vote := THUMBS.get(text.strip()[:1])) and len(text.strip()) <= 2:
        Talk(ctx.chat).vote(key, ctx.member.key, vote)
        return []
    task = _task(ctx, text)
    # In these threads, only a clear request that calls GB by name is one.
    if source in ("care", "therapist") and not (task and task.confidence > 0.9 and text != ctx.message.text):
        return (
            ctx.say(therapist.STILL_HERE, source="care") if source == "care" else therapist.session(ctx, text)
        )
    lines = from_rules(ctx, ctx.services.small_talk, "rules", text or "hello")
    verdict = choices.decide(text, ctx.services.engine.terms, ctx.services.random)
    if verdict and not (task and task.confidence > _SURE):
        # Said as it is: neither a persona nor a vote may turn the safe side into something else.
        if verdict.outcome is choices.Outcome.ADVICE:
            return ctx.say(verdict.text, source="task")
        if all(line.confidence < _SURE for line in lines):
            return [] if _is_stale(ctx) else say(ctx, Candidate(verdict.text, _SURE, "rules"))
    if task and all(task.confidence >= line.confidence for line in lines):
        try:
            replies = task.act()
        except Refusal as refusal:
            replies = ctx.say(str(refusal))
        return [reply if reply.source else replace(reply, source="task") for reply in replies]
    if _is_stale(ctx):
        return []
    best = best_of(ctx.chat, lines)
    if best and best.confidence >= _SURE and not persona.folder(ctx.chat, ctx.services):
        return say(ctx, best)
    return ctx.later("small talk", text=text, before=ctx.logged, lines=lines)


def _is_stale(ctx: MessageContext) -> bool:
    return ctx.now - ctx.message.time > _STALE_SECONDS


def small_talk(job: JobContext) -> Finish:
    voice = persona.folder(job.chat, job.services)
    text = job.args["text"]
    # A word or two tell no world from another, and may answer a rule's own question.
    ruled = len(text.split()) <= 2 and any(Candidate(*line).confidence >= _SURE for line in job.args["lines"])
    line = persona.in_world(job, voice, text) if voice and not ruled else None
    if line:
        return partial(say, line=line)
    line = _general(job)
    return partial(say, line=line, styled=persona.styled(job, voice, line.text) if voice else "")


def _general(job: JobContext) -> Candidate:
    lines = [Candidate(*line) for line in job.args["lines"]]
    best = best_of(job.chat, lines)
    if not best or best.confidence < _SURE:
        lines += [line for line in from_history(job, "history") if line.confidence >= _LEAST["history"]]
        best = best_of(job.chat, lines)
    if best and best.confidence >= _LEAST[best.source]:
        return best
    shrugs = [Candidate(text, 0, "puzzled") for text in job.services.random.sample(_PUZZLED, len(_PUZZLED))]
    return best_of(job.chat, shrugs) or shrugs[0]


FEATURE = Feature(jobs={"small talk": JobKind(small_talk, "quick")})

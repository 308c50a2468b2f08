"""Answers what asks for nothing: from the rules or, if none is sure, from the chat's history.

A persona answers remarks from its own world, and restyles the other replies.
"""

from functools import partial

from gb.features.common.context import Finish, JobContext, MessageContext
from gb.features.common.declaration import Feature, JobKind
from gb.features.common.heard import Heard
from gb.features.conversation.candidates import Candidate, best_of, from_history, from_rules, say
from gb.features.voices import persona
from gb.messages import Reply
from gb.talk import choices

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


def answer(ctx: MessageContext, heard: Heard) -> list[Reply]:
    if _is_stale(ctx):
        return []
    lines = from_rules(ctx, ctx.services.small_talk, "rules", heard.text or "hello")
    verdict = choices.decide(heard.text, ctx.services.engine.terms, ctx.services.random)
    if verdict and all(line.confidence < _SURE for line in lines):
        return say(ctx, Candidate(verdict.text, _SURE, "rules"))
    best = best_of(ctx.chat, lines)
    if best and best.confidence >= _SURE and not persona.folder(ctx.chat, ctx.services):
        return say(ctx, best)
    return ctx.later("small talk", text=heard.text, before=ctx.logged, lines=lines)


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

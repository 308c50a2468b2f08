"""Small talk: replies to messages that hold no request.

In order, GB tries: an AIML rule that covers the sentence, a choice between options, a stock reply to a move
(a greeting, a grumble), an answer about itself, a close match from the chat's history, a rule that covers
half of a statement, and an acknowledgement or a shrug. A persona answers remarks from its own world, and
restyles the other replies.
"""

from gb.chatter import choices, moves
from gb.chatter.choices import Outcome
from gb.chatter.rules import CATCH_ALL, SURE
from gb.conversation import persona
from gb.conversation.candidates import Candidate, best_of, freshest, from_history, from_rules, say
from gb.conversation.model import talking
from gb.core.context import ChatContext, Finish, JobContext
from gb.core.message_context import MessageContext
from gb.dialogue import care
from gb.language.addressing import asks
from gb.language.languages import language_of
from gb.language.tokens import tokenise
from gb.messages import Reply
from gb.understanding.heard import Heard
from gb.understanding.resolver import spans_of
from gb.values.items import read_items

#: The confidence of a rule that covers half of the sentence.
_HALF_COVERED = 0.58
#: From this confidence, a past reply answered nearly this very message.
_PLAINLY_FITS = 0.7
#: Under this, the chat has voted a line down.
_LEAST = {"rules": 0.1, "history": 0.4}
#: The probability that a move needs. A question needs more, and more still to overrule "I don't know".
_MOVE, _MOVE_IF_ASKED, _MOVE_IF_UNKNOWN = 0.35, 0.45, 0.7
#: Congratulations hurt if the news was bad.
_MOVE_IF_GOOD_NEWS = 0.6
#: Where the model is sure of small talk and split between its moves, the best needs only this.
_SURELY_TALK, _BEST_MOVE = 0.7, 0.15
_LIKELY = 0.5
_SHORT = 4
_REMARKS = ("talk", "tease", "side", "care", "despair")
#: Small talk is no answer to a message this old.
_STALE_SECONDS = 600


def answer(ctx: MessageContext, heard: Heard) -> list[Reply]:
    if ctx.now - ctx.message.time > _STALE_SECONDS:
        return []
    terms = ctx.services.engine.terms
    asked = choices.is_question(heard.text, terms)
    ruled = from_rules(ctx, ctx.services.small_talk, "rules", heard.text or "hello")
    lines = [line for line in ruled if line.confidence >= SURE]
    # A stock line would break off a conversation with the model.
    weak = ctx.replied_source() == talking.SOURCE
    if not lines:
        verdict = _verdict(ctx, heard)
        unknown = verdict is not None and verdict.outcome is Outcome.UNKNOWN
        if unknown or not verdict:
            lines = _from_move(
                ctx, heard, _MOVE_IF_UNKNOWN if unknown else _MOVE_IF_ASKED if asked else _MOVE
            )
            # A stock move fits the kind of remark, and ignores what a longer one says.
            weak |= len(heard.words) > _SHORT or heard.guess.variant_probability < _SURELY_TALK
        open_ended = not verdict or verdict.outcome in (Outcome.UNKNOWN, Outcome.DECLINED)
        personal = not heard.names and choices.is_about_listener(heard.text, terms)
        if not lines and open_ended and personal and (asked or verdict):
            lines, weak = _replies(ctx, heard, "personal"), True
        if verdict and not lines:
            own = say(ctx, Candidate(verdict.text, SURE, "puzzled" if unknown else "rules"))
            return talking.instead(ctx, own) if unknown and not heard.names else own
    best = best_of(ctx.chat, lines)
    if best and best.confidence >= SURE and not persona.folder(ctx.chat, ctx.services):
        return talking.instead(ctx, say(ctx, best)) if weak else say(ctx, best)
    # Only the operator writes catch-alls, and means them for questions too.
    lines = lines or [
        line
        for line in ruled
        if line.confidence == CATCH_ALL or (line.confidence >= _HALF_COVERED and not asked)
    ]
    remark = not asked and not asks(heard.text) and heard.probability(*_REMARKS) >= _LIKELY
    return ctx.later("small talk", text=heard.text, before=ctx.logged, lines=lines, remark=remark)


def _verdict(ctx: MessageContext, heard: Heard) -> choices.Decision | None:
    """Return GB's pick, if the sentence asks it to choose or predict: `chai ya coffee?`"""
    spans = (span for span in spans_of(heard, care.CHOOSING) if span.role == "subject")
    options = [option for span in spans for option in read_items(heard.text[span.start : span.end])]
    verdict = choices.decide(heard.text, ctx.services.engine.terms, ctx.services.random, options)
    # Whether a safe side is called for has been settled before.
    return None if verdict and verdict.outcome is Outcome.ADVICE else verdict


def _from_move(ctx: MessageContext, heard: Heard, least: float) -> list[Candidate]:
    guess, move = heard.guess, heard.guess.variant
    if least == _MOVE and guess.probability >= _SURELY_TALK:
        least = _BEST_MOVE
    if move == "good_news":
        least = max(least, _MOVE_IF_GOOD_NEWS)
    if guess.intent not in ("talk", "choose") or move in ("", "risk") or guess.variant_probability < least:
        return []
    if meaning := moves.rule_for(move):
        return from_rules(ctx, ctx.services.small_talk, "rules", heard.text, meaning=meaning)
    return _replies(ctx, heard, move)


def _replies(ctx: MessageContext, heard: Heard, move: str) -> list[Candidate]:
    texts = moves.replies(move, language_of(tokenise(heard.text)))
    return [Candidate(text, SURE, "rules") for text in ctx.services.random.sample(texts, len(texts))]


def small_talk(job: JobContext) -> Finish:
    """The job that finds a reply where no rule was sure, or where a persona must say it."""
    voice = persona.folder(job.chat, job.services)
    text = job.args["text"]
    # A word or two tell no world from another, and may answer a rule's own question.
    ruled = len(text.split()) <= 2 and any(Candidate(*line).confidence >= SURE for line in job.args["lines"])
    line = persona.in_world(job, voice, text) if voice and not ruled else None
    styled = ""
    if not line:
        line = _general(job)
        styled = persona.styled(job, voice, line.text) if voice else ""

    def finish(ctx: ChatContext) -> list[Reply]:
        own = say(ctx, line, styled)
        is_weak = line.source == "voice" or (line.source != "history" and line.confidence < SURE)
        return talking.instead(ctx, own) if is_weak else own

    return finish


def _general(job: JobContext) -> Candidate:
    """Return the best line from the rules or the chat's history, or else an acknowledgement or a shrug."""
    lines = [Candidate(*line) for line in job.args["lines"]]
    best = best_of(job.chat, lines)
    if not best or best.confidence < SURE:
        lines += [line for line in from_history(job, "history") if line.confidence >= _PLAINLY_FITS]
        best = best_of(job.chat, lines)
    if best and best.confidence >= _LEAST[best.source]:
        return best
    move, source = ("heard", "rules") if job.args.get("remark") else ("puzzled", "puzzled")
    return freshest(job, moves.replies(move, language_of(tokenise(job.args["text"]))), source, confidence=0)

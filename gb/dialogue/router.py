"""Decides whether a message is for GB, and what it asks.

In order: care, the answer to an open question, a thread, the safe side of a risk, a follow-up, the likeliest
request that a handler takes, and small talk. A mere mention of GB is answered only for its request, its risk
or its distress.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from gb.conversation.candidates import THUMBS
from gb.conversation.model import talking
from gb.conversation.model.asking import request_of
from gb.core.context import AdminUnknown
from gb.core.message_context import MessageContext
from gb.core.requests import Caution, Request, Wording, fields_of
from gb.core.shared_requests import Question
from gb.dialogue import answers, care, follow_ups, model_reading, small_talk, thresholds, unsure, weighing
from gb.dialogue.acting import as_task, carry_out
from gb.dialogue.amendment import Amend
from gb.dialogue.exchanges import Exchanges
from gb.dialogue.splitting import split
from gb.dialogue.thresholds import BARS, SURE, is_clear_request
from gb.dialogue.undoing import Undo
from gb.language.addressing import asks
from gb.messages import GB, Reply
from gb.store.talk import Talk
from gb.understanding.heard import Heard, hear
from gb.understanding.resolver import resolve

_NOTHING_TO_AMEND = (
    "Kya badalna hai, samjha nahi, toh kuch nahi badla. Us message pe reply karke bolo, ya poora phir se."
)


def _situation(ctx: MessageContext) -> dict[str, float]:
    """Return the odds of an amendment: `Neha bhi` is one just after GB has acted, and else a remark."""
    table = Exchanges(ctx)
    is_fresh = ctx.now - table.last_spoke() <= thresholds.QUESTION or table.replied_to()
    return {Amend.intent: thresholds.ODDS_AFTER_ACTING if is_fresh else 1 / thresholds.ODDS_AFTER_ACTING}


def addressed(ctx: MessageContext) -> Heard | None:
    """What was said to GB. None if the message is not for GB."""
    message, said = ctx.message, ctx.address
    if message.forwarded or message.edited or not message.text:
        return None
    if ctx.public:
        return _carries_on(ctx)
    if said and said.calls:
        return hear(ctx, said.text, _situation(ctx))
    whole = hear(ctx, message.text, _situation(ctx))
    if message.private or ctx.replied_source() or care.is_needed(ctx, whole):
        return whole
    if not said:
        # A reply to a command's answer, a correction or a post is mostly meant for the others.
        carries_on = whole.guess.intent == follow_ups.INTENT or (whole.kind and whole.kind.answers_posts)
        to_gb = message.reply_to and message.reply_to.sender == GB
        return whole if to_gb and carries_on and whole.guess.probability > BARS[Caution.COSTLY].act else None
    if care.safe_side(ctx, whole):
        return whole
    return heard if asks(said.text) and is_clear_request(heard := hear(ctx, said.text)) else None


def _carries_on(ctx: MessageContext) -> Heard | None:
    """Hear a member's next message, which does not call GB, if it answers a question or amends an action."""
    table = Exchanges(ctx)
    if ctx.reply_to or ctx.now - table.last_spoke() > thresholds.QUESTION:
        return None
    last = next(iter(table.own(thresholds.QUESTION)), None)
    if not last or not table.is_next_message(last):
        return None
    heard = hear(ctx, ctx.message.text)
    at_once = ctx.now - last.time <= thresholds.NEXT_MESSAGE and not table.was_interrupted(last)
    # Any words at all would answer a question that asks for text.
    asks_for_text = last.asked_field and last.asked_field.type is str
    if (at_once or not asks_for_text) and answers.completed(ctx, heard, last):
        return heard
    return heard if at_once and heard.kind in (Amend, Undo) and heard.guess.probability > SURE else None


def answer(ctx: MessageContext, heard: Heard) -> list[Reply]:
    text, source = heard.text.strip(), ctx.replied_source()
    if care.is_needed(ctx, heard):
        return care.answer(ctx, heard)
    if source and (vote := THUMBS.get(text[:1])) and len(text) <= 2 and (row := ctx.quoted_row()):
        Talk(ctx.chat).vote(row.key, ctx.member.key, vote)
        return []
    # In a thread, only a clear request that calls GB by name is one.
    in_thread = not (ctx.address and is_clear_request(heard))
    if source == "care" and in_thread:
        return care.carry_on(ctx, heard)
    if (replies := answers.take(ctx, heard)) is not None:
        return as_task(replies)
    if in_thread and (replies := _by_thread(ctx, heard, source or "")) is not None:
        return as_task(replies)
    if not is_clear_request(heard) and (safe_side := care.safe_side(ctx, heard)):
        # Said as it is: neither a persona nor a vote may turn the safe side into something else.
        return ctx.say(safe_side, source="care")
    if heard.guess.intent == follow_ups.INTENT and (earlier := follow_ups.repeated(ctx, heard)):
        if isinstance(earlier, Heard):
            return small_talk.answer(ctx, earlier)
        if (replies := carry_out(ctx, earlier)) is not None:
            return as_task(replies)
    if parts := split(ctx, heard):
        # The whole message is read again once GB knows who is an admin, so no part may be done twice.
        with ctx.chat.db.undone_on(AdminUnknown):
            return as_task(
                [reply for part in parts for reply in _by_intent(ctx, part) or _did_nothing(ctx, part)]
            )
    if (replies := _by_intent(ctx, heard)) is not None:
        return as_task(replies + answers.take_newly_taught(ctx))
    if (
        not is_clear_request(heard)
        and heard.probability_with(Caution.COSTLY) < thresholds.LOOKS_LIKE_AN_ORDER
    ):
        return small_talk.answer(ctx, heard)
    if heard.kind not in (Amend, Undo) and (replies := model_reading.start(ctx)) is not None:
        return replies
    return _did_nothing(ctx, heard)


def _by_thread(ctx: MessageContext, heard: Heard, source: str) -> list[Reply] | None:
    """Handle a reply to a therapist's line or a fired reminder, as the first field of its request."""
    if not (kind := ctx.services.registry.threads.get(source)):
        return None
    field = next(iter(fields_of(kind).values()))
    value = heard.text if field.type is Wording else heard.as_answer(field)
    return carry_out(ctx, kind(**{field.name: value})) if value else None


def _is_open_talk(ctx: MessageContext, heard: Heard) -> bool:
    """Whether a language model would do better than GB's best guess at a request."""
    if ctx.replied_source() == talking.SOURCE:
        return not is_clear_request(heard)
    harmless = not heard.kind or heard.kind.caution is Caution.HARMLESS
    return heard.guess.probability < thresholds.LIKELY and not heard.names and harmless


def _as_question(heard: Heard) -> Question | None:
    """Read a sentence as a question about a note or the chat's past, if it may be one despite its intent."""
    guess, kind = heard.guess, heard.kind

    def asked(certainty: Literal["sure", "likely", "possible"]) -> Question:
        return replace(resolve(heard, Question).request, certainty=certainty)

    if kind is Question:
        return asked("sure")
    enough = SURE if kind and kind.caution is Caution.HARMLESS else thresholds.LIKELY
    if kind and kind.label and guess.probability > enough:
        return None
    rival = guess.variant_probability if guess.intent == "talk" else guess.probability
    unclear = rival < thresholds.UNCLEAR_TALK or (guess.intent == "talk" and not guess.variant)
    if guess.intent != follow_ups.INTENT and (
        unclear or heard.probability("question") * thresholds.ODDS_IF_SPOKEN_OF > rival
    ):
        return asked("likely")
    may_ask = heard.probability("question", "define") >= thresholds.MAY_ASK or guess.probability <= SURE
    return asked("possible") if may_ask else None


def _candidates(heard: Heard) -> Iterator[tuple[type[Request], float]]:
    """The kinds of request worth considering, likeliest first."""
    # `trip 14 jan ko hai` is a new note or a changed one, and to be kept either way.
    changes = heard.probability_with(Caution.OVERWRITES)
    for guess in heard.guesses:
        kind = heard.kinds.get(guess.intent)
        if kind and kind is not Question and guess.probability >= BARS[kind.caution].consider:
            yield kind, guess.probability + changes * (kind.caution is Caution.COSTLY)


def _by_intent(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    """Carry out the likeliest request that a handler takes, or offer buttons. None if there is none."""
    candidates = list(_candidates(heard))
    is_clear = heard.guess.probability >= BARS[Caution.COSTLY].act and heard.kind
    if not is_clear and (offered := weighing.offer(ctx, heard)):
        return carry_out(ctx, offered.request, doubt=offered.doubt)
    checked = [
        kind for kind, _ in candidates if kind.caution is Caution.CHECKED and not is_clear_request(heard)
    ]
    for kind in checked:
        if (replies := _try(ctx, heard, kind)) is not None:
            return replies
    if (question := _as_question(heard)) and (replies := carry_out(ctx, question)) is not None:
        return replies
    is_talk = not heard.kind and heard.guess.probability >= thresholds.LIKELY
    if is_talk or (_is_open_talk(ctx, heard) and request_of(ctx)):
        return None
    for at, (kind, probability) in enumerate(candidates):
        # Amending and undoing decline unless there is something that they fit.
        enough = thresholds.LIKELY if kind in (Amend, Undo) else BARS[kind.caution].act
        if probability < enough:
            rivals = [rival for rival, _ in candidates[at + 1 :] if rival.label]
            if rivals or kind.caution is Caution.COSTLY:
                return unsure.ask(ctx, heard, [kind, *rivals[:1]])
        if kind not in checked and (replies := _try(ctx, heard, kind)) is not None:
            return replies
    return None


def _try(ctx: MessageContext, heard: Heard, kind: type[Request]) -> list[Reply] | None:
    request, doubt = weighing.best_reading(ctx, heard, kind)
    return carry_out(ctx, request, doubt=doubt)


def _did_nothing(ctx: MessageContext, heard: Heard) -> list[Reply]:
    words = _NOTHING_TO_AMEND if heard.kind is Amend else model_reading.NOTHING_DONE
    return ctx.say(words, source="puzzled", repeats_members=False)

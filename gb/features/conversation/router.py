"""The router: decides whether a message is for GB, and who answers it.

In order: care, a feature that awaits an answer, the safe side of a risk, the likeliest intent that applies,
and small talk. A mere mention of GB is answered only for its request, its risk or its distress.
"""

from dataclasses import replace

from gb.features.common.context import MessageContext
from gb.features.common.heard import Heard, hear
from gb.features.conversation import care, follow_ups, small_talk, therapist, unsure
from gb.features.conversation.candidates import THUMBS
from gb.features.model import talking
from gb.features.model.asking import request_of
from gb.language.addressing import asks
from gb.messages import GB, Reply
from gb.store.talk import Talk
from gb.talk import choices

#: By an intent's probability. Under the first it is not tried, and under the second it is not offered.
_LEAST, _PLAUSIBLE = 0.15, 0.3
#: From here, GB tries one that it could not offer on a button.
_BANTER = 0.35
#: From here, GB acts without asking; if that costs something, from the second.
_LIKELY, _LIKELY_IF_COSTLY = 0.55, 0.65
#: From here, it is a request even where GB was not plainly called.
_SURE = 0.8


def _is_request(ctx: MessageContext, heard: Heard) -> bool:
    intent = ctx.services.registry.intents.get(heard.guess.intent)
    return bool(intent and intent.label and heard.guess.probability > _SURE)


def addressed(ctx: MessageContext) -> Heard | None:
    """What was said to GB. None if the message is not for GB."""
    message, said = ctx.message, ctx.address
    if message.forwarded or message.edited or not message.text:
        return None
    if said and said.calls:
        return hear(ctx, said.text)
    whole = hear(ctx, message.text)
    if message.private or ctx.replied_source() or care.is_needed(ctx, whole):
        return whole
    if not said:
        # A reply to a command's answer, a correction or a post is mostly meant for the others.
        intent = ctx.services.registry.intents.get(whole.guess.intent)
        carries_on = whole.guess.intent == follow_ups.INTENT or (intent and intent.answers_posts)
        to_gb = message.reply_to and message.reply_to.sender == GB
        return whole if to_gb and carries_on and whole.guess.probability > _LIKELY_IF_COSTLY else None
    if choices.advice(message.text, ctx.services.engine.terms):
        return whole
    return heard if asks(said.text) and _is_request(ctx, heard := hear(ctx, said.text)) else None


def answer(ctx: MessageContext, heard: Heard) -> list[Reply]:
    text, source = heard.text.strip(), ctx.replied_source()
    if care.is_needed(ctx, heard):
        return care.answer(ctx, heard)
    if source and (vote := THUMBS.get(text[:1])) and len(text) <= 2 and (row := ctx.quoted_row()):
        Talk(ctx.chat).vote(row.key, ctx.member.key, vote)
        return []
    # In these threads, only a clear request that calls GB by name is one.
    if source in ("care", "therapist") and not (ctx.address and _is_request(ctx, heard)):
        return care.carry_on(ctx, heard) if source == "care" else therapist.session(ctx, text)
    for listener in ctx.services.registry.listeners:
        if (replies := listener(ctx, heard)) is not None:
            return [replace(reply, source=reply.source or "task") for reply in replies]
    if not _is_request(ctx, heard) and (safe_side := choices.advice(text, ctx.services.engine.terms)):
        # Said as it is: neither a persona nor a vote may turn the safe side into something else.
        return ctx.say(safe_side, source="care")
    if heard.guess.intent == follow_ups.INTENT and (repeat := follow_ups.resolve(ctx, heard)):
        heard, command = repeat
        if command:
            return command.run(replace(ctx, args=heard.text))
        heard = replace(heard, guesses=[heard.guess._replace(probability=1.0), *heard.guesses])
    replies = None if _is_open_talk(ctx, heard) and request_of(ctx) else _by_intent(ctx, heard)
    return small_talk.answer(ctx, heard) if replies is None else replies


def _is_open_talk(ctx: MessageContext, heard: Heard) -> bool:
    """Whether a language model would do better than GB's best guess at a request."""
    if ctx.replied_source() == talking.SOURCE:
        return not _is_request(ctx, heard)
    intent = ctx.services.registry.intents.get(heard.guess.intent)
    return (
        heard.guess.probability < _LIKELY
        and not heard.names
        and not (intent and (intent.costly or not intent.label))
    )


def _by_intent(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    intents = ctx.services.registry.intents
    likely = [guess for guess in heard.guesses if guess.probability >= _LEAST]
    for at, (name, probability, _, of_variant, _) in enumerate(likely):
        if not (intent := intents.get(name)):
            if probability >= _LIKELY:
                break
            continue
        if not intent.label and name != "question" and probability < _BANTER:
            continue
        sure = of_variant >= _LIKELY_IF_COSTLY if intent.costly else probability >= _LIKELY
        if intent.label and not sure:
            if probability < _PLAUSIBLE:
                continue
            rivals = [rival for g in likely[at + 1 :] if (rival := intents.get(g.intent)) and rival.label]
            if rivals or intent.costly:
                return unsure.ask(ctx, heard, [intent, *rivals[:1]])
        if (replies := intent.carry_out(ctx, heard)) is not None:
            return replies
    return None

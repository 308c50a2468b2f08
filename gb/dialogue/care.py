"""Care: when a member is in trouble or weighs a risk, GB stops joking and says kind or safe words."""

from gb.chatter import distress
from gb.chatter.choices import advice, refusal
from gb.chatter.distress import DESPAIR, PLAIN, POSSIBLE, SELF_HARM, TROUBLE, UNSURE, kind_words
from gb.conversation.candidates import freshest, say
from gb.core.joke_exemptions import HURTING
from gb.core.message_context import MessageContext
from gb.core.requests import Request
from gb.core.shared_requests import Confide
from gb.dialogue.thresholds import is_clear_request
from gb.language.languages import language_of
from gb.language.tokens import tokenise
from gb.messages import Reply
from gb.store.members import Members
from gb.store.talk import Talk
from gb.understanding.heard import Heard, hear
from gb.understanding.readers import says_yes_or_no

CHOOSING, _WHAT_TO_EAT = "choose", "eat"
#: From this probability of a choice or of trouble, a sentence with a risky word gets the safe side.
_WEIGHS = 0.04
_HELPLINE, _EMERGENCY = "14416", "112"
#: The probability of trouble that a remark to GB needs, beside a word that names it. Self-harm needs less.
_LIKELY = 0.35
#: From this probability it is trouble, even if it is worded as a choice.
_CERTAIN = 0.6
#: The toy therapist may hear these.
_WORRIES = ("fear", "low", "hurt", "failure", "heartbreak", "money", UNSURE)
#: These have already happened, so there is no safe side to name, and they need only be plain.
_SETBACKS = ("grief", "failure", "hurt", "heartbreak", "scam", "theft")
#: These are said in full even in a thread, since they name where to get help.
_URGENT = ("selfharm", "hopeless", "accident", "danger", "scam", "friend")
#: In a thread these are feelings about the same trouble, and no new one.
_FEELINGS = ("low", "fear", "hurt", UNSURE)
#: After these, a member is spared jokes at their expense.
_HEAVY = ("grief", "illness", "accident", "danger", "heartbreak", "low", "hopeless", "selfharm")


def _trouble(ctx: MessageContext, heard: Heard) -> str | None:
    """Return the kind of trouble that a message tells of, such as "grief", if it calls for kind words."""
    source = ctx.replied_source()
    called = ctx.message.private or (ctx.address and ctx.address.calls) or source
    # A mention may be for the others, the therapist is for worries, and a request may name an illness.
    strict = not called or source == "therapist" or (heard.kind and heard.kind.label)
    terms = ctx.services.engine.terms
    kind = distress.trouble(heard.text, heard.words, heard.guesses, terms, PLAIN if strict else _LIKELY)
    if (kind == UNSURE and not called) or (kind in _WORRIES and source == "therapist"):
        return None
    # Asked whether to take a risk, GB helps more by naming the safe side.
    if kind and kind not in SELF_HARM and _is_risk(ctx, heard, kind):
        return None
    return kind


def safe_side(ctx: MessageContext, heard: Heard) -> str | None:
    """Return safe advice if the member weighs a risk. A risky word is not enough: `shots before Kenya`."""
    weighs = heard.probability(CHOOSING, TROUBLE, DESPAIR) >= _WEIGHS or heard.guess.variant == _WHAT_TO_EAT
    return advice(heard.text, ctx.services.engine.terms, only_dangers=not weighs)


def _is_risk(ctx: MessageContext, heard: Heard, kind: str) -> bool:
    enough = PLAIN if kind in _SETBACKS else _CERTAIN
    return heard.probability(TROUBLE, DESPAIR) < enough and bool(safe_side(ctx, heard))


def _refusal(ctx: MessageContext, heard: Heard) -> str | None:
    """Return a firm no, if the member asks whether to do something dangerous."""
    # `remind me to take 3 pills` is a request.
    return refusal(heard.text, ctx.services.engine.terms, only_if_weighed=is_clear_request(heard))


def is_needed(ctx: MessageContext, heard: Heard) -> bool:
    return bool(_trouble(ctx, heard) or _refusal(ctx, heard))


def answer(ctx: MessageContext, heard: Heard) -> list[Reply]:
    """Answer a message that `is_needed` has accepted, and end any session with the toy therapist."""
    Talk(ctx.chat).keep(ctx.member.key, "therapist", {}, ctx.now)
    kind = _trouble(ctx, heard)
    if kind in _HEAVY:
        Members(ctx.chat).cool(ctx.member, HURTING, int(ctx.now))
    # Sympathy must not stand in for a no, nor a no for the helpline.
    if no := _refusal(ctx, heard):
        if kind and kind in SELF_HARM and _HELPLINE not in no:
            no += "\n" + kind_words(kind, "hi")[0]
        return ctx.say(no, source="care")
    kind = kind or "low"
    if ctx.replied_source() == "care" and kind not in _URGENT:
        thanks = distress.gives_thanks(heard.words, ctx.services.engine.terms)
        if thanks or kind in _FEELINGS or _HELPLINE in _quoted(ctx):
            return carry_on(ctx, heard)
    return _say(ctx, heard, kind)


def instead_of(ctx: MessageContext, request: Request) -> list[Reply] | None:
    """Return kind words in place of the toy therapist's, if /therapist is told of real trouble."""
    if not isinstance(request, Confide) or not is_needed(ctx, heard := hear(ctx, request.words)):
        return None
    return None if _trouble(ctx, heard) in _WORRIES and not _refusal(ctx, heard) else answer(ctx, heard)


def carry_on(ctx: MessageContext, heard: Heard) -> list[Reply]:
    """Answer a reply to GB's kind words. Those show what help fits, so nobody's trouble needs storing."""
    if distress.gives_thanks(heard.words, ctx.services.engine.terms):
        return _say(ctx, heard, "thanks")
    if (before := _quoted(ctx)) in kind_words(UNSURE, "hi") + kind_words(UNSURE, "en"):
        is_unwell = says_yes_or_no(heard.text) is False or heard.probability(TROUBLE, DESPAIR) >= POSSIBLE
        return _say(ctx, heard, "hopeless" if is_unwell else "relieved")
    if _HELPLINE in before:
        return _say(ctx, heard, "more_helpline")
    return _say(ctx, heard, "more_emergency" if _EMERGENCY in before else "more")


def _quoted(ctx: MessageContext) -> str:
    return ctx.message.reply_to.text if ctx.message.reply_to else ""


def _say(ctx: MessageContext, heard: Heard, kind: str) -> list[Reply]:
    language = language_of(tokenise(heard.text)) or language_of(tokenise(_quoted(ctx)))
    return say(ctx, freshest(ctx, kind_words(kind, language), "care"))

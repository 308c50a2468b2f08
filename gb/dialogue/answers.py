"""Takes a member's answer to one of GB's questions, typed or tapped."""

from dataclasses import replace
from typing import Any, TypeVar

from gb.core.context import RequestContext
from gb.core.message_context import MessageContext
from gb.core.requests import Caution, Field, Refusal, Request, fields_of
from gb.dialogue import thresholds
from gb.dialogue.acting import TASK, carry_out, values_of
from gb.dialogue.amendment import Amend
from gb.dialogue.exchanges import Exchange, Exchanges
from gb.messages import Reply
from gb.store.quotes import Quotes
from gb.understanding.heard import Heard
from gb.understanding.readers import FieldReader, says_yes_or_no
from gb.understanding.resolver import resolve
from gb.values.people import People
from gb.values.times.when import When

C = TypeVar("C", bound=RequestContext)
#: Stands for the missing field of a request that is whole, and only waits for a tap.
CONFIRMATION = ""


class Choose(Request, button="answer"):
    """Answer a question with one of its buttons."""

    exchange: int = 0
    choice: str = ""


def open_questions(ctx: RequestContext) -> list[Exchange]:
    """The member's questions that a message may answer: those that it replies to, or else their latest."""
    table, since = Exchanges(ctx), ctx.now - thresholds.QUESTION_BY_REPLY
    if replied := table.replied_to():
        return [
            each for each in replied if each.request and each.member == ctx.member.key and each.time >= since
        ]
    return [each for each in table.own(thresholds.QUESTION) if each.request]


def resumed(ctx: C, exchange: Exchange) -> C:
    """Return the context in which an exchange began, with the current message as one more source."""
    table, quotes = Exchanges(ctx), Quotes(ctx.chat)
    sources = table.messages(exchange)
    marks = (mark for key in sources if (message := quotes.original(key)) for mark in message.marks)
    return replace(
        ctx,
        sources=list(dict.fromkeys([*sources, *ctx.sources])),
        reply_to=table.quoted_by(sources[0]) if sources else None,
        spoiler=ctx.spoiler or any(mark.kind == "spoiler" for mark in marks),
    )


def with_answer(request: Request, field: Field, answer: Any) -> Request:
    """Put an answer into a field. It completes a partial time or list of people, and replaces the rest."""
    old = values_of(request, field)
    if (field.type is When and old) or (field.type is People and not field.many and old):
        answer = old[0].answered(answer)
    elif field.type is People and (unclear := next((people for people in old if people.unclear), None)):
        answer = tuple(people.answered(answer[0]) if people is unclear else people for people in old)
    return replace(request, **{field.name: answer})


def _everyone_else(heard: Heard, amend: Amend, waiting: Request, field: Field) -> People | None:
    """Read an amendment that only leaves people out, `Neha nahi thi`, as the answer to "among whom?"."""
    asks_whom = field.type is People and not (field.many or values_of(waiting, field))
    if not asks_whom or amend != Amend(drop=amend.drop):
        return None
    absent: People | None = heard.reader.read_bare(field, amend.drop)
    return absent.left_out() if absent else None


def completed(ctx: RequestContext, heard: Heard, exchange: Exchange) -> Request | None:
    """The waiting request with this answer in it. None if the sentence is no answer to its question."""
    if not exchange.request or not (field := exchange.asked_field):
        return None
    kind, is_reply = type(exchange.request), exchange in Exchanges(ctx).replied_to()
    sure_of = heard.kind if heard.guess.probability > thresholds.SURE else None
    is_other_request = sure_of and (
        sure_of.intent == "undo" or not (is_reply or sure_of.caution is Caution.BANTER)
    )
    asks_back = (
        not is_reply
        and heard.text.endswith("?")
        and heard.probability(kind.intent, "choose") < thresholds.LIKELY
    )
    if field.type is str and (is_other_request or asks_back):
        return None
    if heard.kind is Amend:
        amend = resolve(heard, Amend).request
        if sure_of and (amend.old or amend.doer):
            # `Neha ne nahi Amit ne diye` names people, but not those whom GB asked for.
            return None
        if others := _everyone_else(heard, amend, exchange.request, field):
            return with_answer(exchange.request, field, others)
    if sure_of is kind and not is_reply and exchange.request != kind():
        whole = resolve(heard, kind)
        if whole.request.stands_alone() and not whole.doubt:
            return None
    answer, is_bare_command = heard.as_answer(field), exchange.request == kind()
    # It may say more than was asked: `kal 5 baje chai`. But a subject is the whole answer.
    may_say_more = kind.intent and field.name != "subject" and (is_reply or field.type is str)
    if may_say_more and (is_bare_command or not answer):
        said, doubt = resolve(heard, kind)
        if is_bare_command and not doubt and (values_of(said, field) or said.stands_alone()):
            return said
        is_new_request = sure_of and (sure_of is not kind or said.stands_alone())
        if not doubt and values_of(said, field) and not is_new_request:
            return _merged(exchange.request, said)
    return with_answer(exchange.request, field, answer) if answer else None


def _merged(request: Request, said: Request) -> Request:
    for field in fields_of(type(request)).values():
        if values_of(said, field) and not field.variants:
            request = with_answer(request, field, getattr(said, field.name))
    return request


def withdraw(ctx: RequestContext, exchange: Exchange) -> list[Reply]:
    Exchanges(ctx).drop_question(exchange)
    return ctx.rewrite("Theek, rehne diya. Kuch nahi kiya.", source=TASK, repeats_members=False)


def take(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    """Carry on with the request whose question this answers. None if it answers none."""
    questions = open_questions(ctx)
    if questions and len(heard.words) == 1 and says_yes_or_no(heard.text) is False:
        return withdraw(ctx, questions[0])
    for exchange in questions:
        if request := completed(ctx, heard, exchange):
            return carry_out(resumed(ctx, exchange), request, exchange)
    return None


def take_newly_taught(ctx: MessageContext) -> list[Reply]:
    """Carry on with a request that waited to hear who someone is, if the member has just taught GB that."""
    for exchange in open_questions(ctx):
        assert exchange.request
        field = exchange.asked_field
        groups = values_of(exchange.request, field) if field and field.type is People else ()
        name = next((name for people in groups for name in people.unclear), "")
        if field and name and (known := ctx.roster.read(name)).named and not known.unclear:
            request = with_answer(exchange.request, field, (known,) if field.many else known)
            return carry_out(resumed(ctx, exchange), request, exchange) or []
    return []


def choose(ctx: RequestContext, request: Choose) -> list[Reply]:
    exchange = Exchanges(ctx).get(request.exchange)
    if not exchange or not exchange.request or ctx.now - exchange.time > thresholds.QUESTION_BY_REPLY:
        raise Refusal("Yeh sawaal purana ho gaya.")
    if exchange.member != ctx.member.key:
        raise Refusal("Yeh sawaal tumhare liye nahi tha.")
    words = exchange.choices.get(request.choice, request.choice)
    if field := exchange.asked_field:
        answer = FieldReader(ctx.roster, ctx.chat.local(ctx.now)).read_bare(field, words)
        chosen = with_answer(exchange.request, field, answer) if answer else None
    else:
        chosen = exchange.request if says_yes_or_no(words) else None
    if not chosen:
        return withdraw(ctx, exchange)
    replies = carry_out(resumed(ctx, exchange), chosen, exchange) or []
    # The answer takes the question's place, so that a reply to it still leads to the request.
    if ctx.press and replies and not (replies[0].press or replies[0].has_media or replies[0].deletes):
        replies[0] = replace(replies[0], edits=ctx.press.message_id, reply_to=None)
    return replies

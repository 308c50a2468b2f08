"""Posts a poll, replaces it or deletes it, and keeps its votes."""

from collections.abc import Iterator
from dataclasses import replace
from textwrap import shorten

from gb.chatter.choices import is_open_question
from gb.core.context import ChatContext, RequestContext
from gb.core.requests import Done, Missing, Refusal, Stored
from gb.features.polls.queries import Polls, Posted
from gb.features.polls.requests import MakePoll, RemovePoll
from gb.language.stopwords import is_stop_word
from gb.messages import Message, Poll, PollAnswer, Reply
from gb.quoting.rule import MASK
from gb.store.chats import Chat
from gb.store.log import Log
from gb.store.members import Members

# Telegram's limits.
MOST_OPTIONS, LONGEST_OPTION, LONGEST_QUESTION = 12, 100, 300
_LONGEST_TITLE = 120
_OWN_OPTIONS = {"yes_no": ("Haan", "Nahi"), "who_is_in": ("Main aa raha hoon", "Nahi", "Shayad")}


def require_may_change(ctx: RequestContext, poll: Posted) -> None:
    if poll.member != ctx.member.key:
        ctx.require_admin("Poll wahi band kare ya badle jisne banwaya, ya koi admin. Ginti: /poll result")


def _withdraw(ctx: RequestContext, key: int) -> tuple[list[Reply], bool]:
    """Delete a poll from the chat and the store. Also says whether it had votes."""
    store = Polls(ctx.chat)
    if not (poll := store.at(key)) or poll.origin != ctx.chat.id:
        raise Refusal("Woh poll ab mere paas nahi hai.")
    require_may_change(ctx, poll)
    had_votes = bool(store.votes(poll.key))
    store.remove(poll.key)
    return ctx.say(deletes=poll.message_id, reply_to=None), had_votes


def _masked(ctx: RequestContext, part: str) -> str:
    """Mask a question or an option by its whole message, since alone a secret may not look like one."""
    hidden = {
        word
        for text, masked in ctx.sources_with_secrets()
        for word in set(text.split()) - set(masked.split())
    }
    words = (
        MASK if any(word in secret for secret in hidden if len(word) > 3) else word
        for word in part.split(" ")
    )
    return ctx.quoter.masked(" ".join(words))


def post(ctx: RequestContext, request: MakePoll) -> Done:
    question = _masked(ctx, request.question.strip('"“” '))
    options = [_masked(ctx, option) for option in request.options]
    if request.form == "options" and len(options) == 1 and not any(map(is_stop_word, options[0].split())):
        # One option makes no poll, so its words must be several: `ludo poker uno`.
        options = options[0].split() if len(options[0].split()) > 2 else options
    is_open = is_open_question(question or "".join(options), ctx.services.engine.terms)
    has_own_options = request.form == "who_is_in" or (request.form == "yes_no" and not is_open)
    if len(options) < 2 and has_own_options and (question or options):
        question, options = question or options[0], list(_OWN_OPTIONS[request.form])
    if ctx.spoiler:
        raise Refusal("Poll mein spoiler chhupta nahi. Bina spoiler ke bhejo.")
    if len(options) > MOST_OPTIONS:
        raise Refusal(f"Poll mein {MOST_OPTIONS} options tak aate hain, yeh {len(options)} hain.")
    if len(question) > LONGEST_QUESTION:
        raise Refusal(f"Poll ka sawaal {LONGEST_QUESTION} characters tak ka hota hai. Chhota karo.")
    if any(len(option) > LONGEST_OPTION for option in options):
        raise Refusal(f"Ek option {LONGEST_OPTION} characters tak ka hota hai. Chhota karo.")
    if len(options) < 2:
        ask = "Poll ke options kya hain? Kam se kam do, jaise: Goa, Manali ya Jaipur"
        raise Missing(
            "options", ask, keep=replace(request, question=request.question or "".join(request.options))
        )
    replies: list[Reply] = []
    if request.key:
        replies, had_votes = _withdraw(ctx, request.key)
        replies += ctx.say(
            "✏️ Poll badal diya." + " Vote phir se karna hoga." * had_votes, repeats_members=False
        )
    # The question is the title of the result, so it must tell this poll from others.
    question = question or _title_of(options)
    key = request.key or ctx.logged
    poll = Poll(question, tuple(options), key, request.anonymous, request.multiple)
    return Done(replies + ctx.say(poll=poll), RemovePoll(key), key)


def _title_of(options: list[str]) -> str:
    return shorten(f"{', '.join(options[:-1])} ya {options[-1]}?", _LONGEST_TITLE, placeholder="…?")


def remove(ctx: RequestContext, request: RemovePoll) -> list[Reply]:
    return _withdraw(ctx, request.key)[0] + ctx.say("Poll hata diya.", repeats_members=False)


def stored(ctx: ChatContext) -> Iterator[Stored]:
    for poll in Polls(ctx.chat).latest():
        question = "" if poll.question == _title_of(poll.options) else poll.question
        anonymous, multiple = bool(poll.anonymous), bool(poll.multiple)
        request = MakePoll(tuple(poll.options), question, "options", anonymous, multiple, poll.request)
        # No words, since `goa hata do` is about an option, and must not delete the poll.
        yield Stored(request, RemovePoll(poll.request), "", {poll.member})


def sent(chat: Chat, poll: Poll, message: Message) -> None:
    if message.poll_id and (post := Log(chat).find(message.chat_id, message.id)):
        Polls(chat).add(message.poll_id, poll, post.key)


def voted(chat: Chat, answer: PollAnswer) -> None:
    polls = Polls(chat)
    if (poll := polls.with_id(answer.poll_id)) and set(answer.options) <= set(range(len(poll.options))):
        polls.vote(poll.key, Members(chat).meet(answer.sender).key, answer.options)

"""/poll: a real Telegram poll, its votes and its result."""

import re
from collections.abc import Sequence
from dataclasses import replace
from textwrap import shorten

from gb.features.common.context import MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent
from gb.features.common.heard import Heard, without_name
from gb.language.stopwords import is_stop_word
from gb.language.tokens import tokenise
from gb.messages import GB, Bold, Message, Poll, PollAnswer, Reply
from gb.quoting.rule import Quoter
from gb.store.chats import Chat
from gb.store.log import Log
from gb.store.members import Members
from gb.store.polls import Polls, Posted
from gb.store.talk import Talk
from gb.talk.polls import Draft, read, read_request

# Telegram's limits.
MOST_OPTIONS, LONGEST_OPTION, LONGEST_QUESTION = 12, 100, 300
#: The source of GB's request for options, and the name of the state that goes with it.
_ASKING = "poll_options"
_ASKING_SECONDS = 3600
_LONGEST_TITLE = 120
_SEARCHED, _MOST_NAMES = 50, 15
_ABOUT_ANY_POLL = frozenset({"poll", "vote", "votes", "voting", "result", "results"})
#: For this many seconds, a bare `kaun jeet raha` or `pizza for me` is about the latest poll.
_IN_USE = 3 * 3600
_WHO_LEADS = re.compile(
    r"(?i)(?:(?:ab|abhi|tak|to|toh|bata|bhai|yaar|so)\W+)*(?:kaun|kon|kya|who|what|which one)(?:'?s| is)? "
    r"(?:j(?:ee|i)t ra?h[ai]|aage(?: chal ra?h[ai])?|lead (?:ka?r ra?h[ai]|me|pe)|winning|leading|ahead)"
    r"(?:\W+(?:hai?|he?|abhi|ab|tak|bhai|yaar|bata|now|so far))*\W*"
)
_MY_CHOICE = re.compile(
    r"(?i)\b(?:(?:mera|my|i|apna) (?:vote|choice|pick|choose)|vote for|for me|mer[ie] (?:taraf|side) se"
    r"|mere liye|count me in|मेरा वोट)"
)


def _masked(ctx: MessageContext, text: str) -> str:
    return Quoter(ctx.chat, ctx.services.engine.terms).masked(text)


def _post(ctx: MessageContext, draft: Draft) -> list[Reply]:
    question, options = draft
    if any(entity.kind == "spoiler" for entity in ctx.message.entities):
        raise Refusal("Poll mein spoiler chhupta nahi. Bina spoiler ke bhejo.")
    if len(options) > MOST_OPTIONS:
        raise Refusal(f"Poll mein {MOST_OPTIONS} options tak aate hain, yeh {len(options)} hain.")
    if len(question) > LONGEST_QUESTION:
        raise Refusal(f"Poll ka sawaal {LONGEST_QUESTION} characters tak ka hota hai. Chhota karo.")
    if any(len(option) > LONGEST_OPTION for option in options):
        raise Refusal(f"Ek option {LONGEST_OPTION} characters tak ka hota hai. Chhota karo.")
    Talk(ctx.chat).keep(ctx.member.key, _ASKING, {} if options else {"logged": ctx.logged}, ctx.now)
    if not options:
        ask = "Poll ke options kya hain? Kam se kam do, isi pe reply karke: Goa, Manali ya Jaipur"
        return ctx.say(ask, source=_ASKING, repeats_members=False)
    # The question is the title of the result, so it must tell this poll from others.
    question = question or shorten(
        f"{', '.join(options[:-1])} ya {options[-1]}?", _LONGEST_TITLE, placeholder="…?"
    )
    return ctx.say(poll=Poll(question, tuple(options), ctx.logged))


def command(ctx: MessageContext) -> list[Reply]:
    if ctx.args.strip().lower() in ("result", "results"):
        if not (poll := _replied_to(ctx) or next(iter(Polls(ctx.chat).latest(1)), None)):
            raise Refusal("Yahan mera koi poll nahi hai. Banao: /poll Goa ya Manali", repeats_members=False)
        return _result(ctx, poll)
    return _post(ctx, read(_masked(ctx, ctx.args)))


def asked(ctx: MessageContext, heard: Heard) -> list[Reply]:
    return _post(ctx, read_request(_masked(ctx, heard.text)))


def options_given(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    if ctx.replied_source() != _ASKING or not (draft := read_request(_masked(ctx, heard.text))).options:
        return None
    state = Talk(ctx.chat).state(ctx.member.key, _ASKING, ctx.now - _ASKING_SECONDS)
    if not draft.question and (first := Log(ctx.chat).get(state.get("logged", 0))):
        text = Quoter(ctx.chat, ctx.services.engine.terms).masked(first.text)
        is_command = text.startswith("/")
        earlier = (
            read("".join(text.split(maxsplit=1)[1:])) if is_command else read_request(without_name(ctx, text))
        )
        if earlier.question.casefold() not in map(str.casefold, draft.options):
            draft = draft._replace(question=earlier.question)
    try:
        return _post(ctx, draft)
    except Refusal as refusal:
        return ctx.say(str(refusal), source=_ASKING)


def sent(chat: Chat, poll: Poll, message: Message) -> None:
    if message.poll_id and (post := Log(chat).find(message.chat_id, message.id)):
        Polls(chat).add(message.poll_id, poll, post.key)


def voted(chat: Chat, answer: PollAnswer) -> None:
    polls = Polls(chat)
    if (poll := polls.with_id(answer.poll_id)) and answer.option in (None, *range(len(poll.options))):
        polls.vote(poll.key, Members(chat).meet(answer.sender).key, answer.option)


def _replied_to(ctx: MessageContext) -> Posted | None:
    row = ctx.quoted_row()
    return Polls(ctx.chat).at(row.key) if row else None


def _meant(ctx: MessageContext, heard: Heard) -> Posted | None:
    """The poll that is replied to, or else named, or else the latest."""
    if poll := _replied_to(ctx):
        return poll
    quoted = ctx.message.reply_to
    if quoted and quoted.sender != GB and not quoted.text:
        return None  # it may be a member's own poll, whose votes GB is not told

    def terms(text: str) -> set[str]:
        telling = (t for t in tokenise(text) if not is_stop_word(t.word) and t.word not in _ABOUT_ANY_POLL)
        return set(ctx.services.engine.terms.of(telling))

    said = terms(heard.text)
    polls = Polls(ctx.chat).latest(_SEARCHED)
    shared = [len(said & terms(" ".join((poll.question, *poll.options)))) for poll in polls]
    if not polls or (not any(shared) and terms(heard.subject)):
        return None
    return polls[shared.index(max(shared))]


def _names(labels: dict[int, str], members: Sequence[int]) -> str:
    more = f" aur {len(members) - _MOST_NAMES} log" if len(members) > _MOST_NAMES else ""
    return ", ".join(labels[key] for key in members[:_MOST_NAMES]) + more


def _result(ctx: MessageContext, poll: Posted, leads: str = "aage hai") -> list[Reply]:
    votes, labels = Polls(ctx.chat).votes(poll.key), Members(ctx.chat).labels()
    # Masked again, since a note may have made something a secret meanwhile.
    title = Bold(_masked(ctx, poll.question))
    if not votes:
        return ctx.say(title, "\nAbhi tak ek bhi vote nahi aaya.")
    rows = [
        (_masked(ctx, option), [member for member, chosen in votes.items() if chosen == n])
        for n, option in enumerate(poll.options)
    ]
    rows.sort(key=lambda row: -len(row[1]))
    top = [option for option, voters in rows if len(voters) == len(rows[0][1])]
    verdict = f"Tie hai: {' aur '.join(top)}." if len(top) > 1 else f"🏆 {top[0]} {leads}."
    lines = (f"{option}: {len(who)}" + (f" ({_names(labels, who)})" if who else "") for option, who in rows)
    return ctx.say(title, "\n", "\n".join((verdict, *lines)))


def _not_voted(ctx: MessageContext, poll: Posted) -> list[Reply]:
    votes, members = Polls(ctx.chat).votes(poll.key), Members(ctx.chat)
    keys = sorted(member.key for member in members.everyone(ctx.now) if member.key not in votes)
    answer = f"Inka vote baaki hai: {_names(members.labels(), keys)}" if keys else "Sabne vote kar diya."
    return ctx.say(Bold(_masked(ctx, poll.question)), f"\n{answer}")


def result(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    if not (poll := _meant(ctx, heard)):
        return None
    return _not_voted(ctx, poll) if heard.guess.variant == "missing" else _result(ctx, poll)


def close(ctx: MessageContext, heard: Heard) -> list[Reply]:
    poll = _meant(ctx, heard)
    if not poll or poll.origin != ctx.message.chat_id:
        raise Refusal("Sirf apne poll band kar sakta hoon. Jo band karna hai, us pe reply karke bolo.")
    if poll.member != ctx.member.key:
        if ctx.admin is False:
            raise Refusal("Poll wahi band kare jisne banwaya, ya koi admin. Ginti: /poll result")
        ctx.require_admin()
    [reply] = _result(ctx, poll, "jeeta")
    return [replace(reply, parts=("Poll band. ", *reply.parts), closes=poll.message_id)]


def about_latest(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    """The model cannot know that a poll is running, or what its options are."""
    leads, choice = _WHO_LEADS.fullmatch(heard.text), _MY_CHOICE.search(heard.text)
    if not (leads or choice):
        return None
    polls = (poll for poll in Polls(ctx.chat).latest(1) if ctx.now - poll.time < _IN_USE)
    if not (poll := _replied_to(ctx) or next(polls, None)):
        return None
    if leads:
        return _result(ctx, poll)
    rest, key = tokenise(_MY_CHOICE.sub(" ", heard.text)), ctx.services.engine.terms.key
    said = {key(token.word) for token in rest}
    telling = {key(token.word) for token in rest if not is_stop_word(token.word)}
    options = ({key(token.word) for token in tokenise(option)} for option in poll.options)
    if any(said & option and telling <= option for option in options):
        return ctx.say("Likha hua vote nahi ginta. Poll mein apne option pe tap karo.", repeats_members=False)
    return None


FEATURE = Feature(
    commands=[
        Command(
            ("poll",),
            command,
            "[sawaal:] A, B ya C",
            "poll banao",
            "/poll result: pichhle poll ka nateeja, ya jis pe reply kiya uska.",
        )
    ],
    intents=[
        Intent("poll", asked, "Poll banao", "poll", costly=True),
        Intent("poll_result", result, "Poll ka result", "poll", answers_posts=True),
        Intent("poll_close", close, "Poll band karo", costly=True, answers_posts=True),
    ],
    listeners=[options_given, about_latest],
)

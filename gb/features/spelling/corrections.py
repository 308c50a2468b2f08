"""Points out the typos in a message, and takes that back when an edit mends them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gb.core.message_context import MessageContext
from gb.features.spelling.requests import VoteOnCorrection
from gb.features.spelling.votes import VOTES
from gb.language.mood import mood_of
from gb.language.tokens import tokenise
from gb.messages import Bold, Correction, Part, Reply, Urgency
from gb.statistics.periods import DAY
from gb.store import greetings
from gb.store.chats import Chat
from gb.store.corrections import Corrections, Offered
from gb.store.members import Members
from gb.values.people import words_for

#: After this the talk has moved on.
STALE_SECONDS = 120
#: With more than this, the message is a paste, another language or a joke.
_MOST_AT_ONCE = 3
#: On the scale of mood, from -1 to 1.
_ANGRY = -0.6
#: A word with no letter or digit beside it: `teh` in `_teh_`, but not in `tehsil`.
_WHOLE_WORD = r"(?<![^\W_]){}(?![^\W_])"


def wanted(ctx: MessageContext) -> bool:
    """Whether this message may be corrected at all."""
    message, settings = ctx.message, ctx.chat.settings
    opted_out = ctx.member.quiet or ctx.member.uncorrected
    if not settings.corrections or opted_out or message.forwarded or message.edited:
        return False
    if ctx.now - message.time > STALE_SECONDS or greetings.is_waiting(ctx.chat.db, ctx.chat.key):
        return False
    return not Members(ctx.chat).cooling(
        ctx.member, "correction", message.time, settings.cooldown_minutes * 60
    )


def _is_heated(ctx: MessageContext) -> bool:
    """Whether someone is being told off, so that a correction would be taking sides."""
    tokens = tokenise(text := ctx.message.text)
    is_aimed = bool(ctx.reply_to) or any(token.word in words_for("listener") for token in tokens)
    return is_aimed and mood_of(text, tokens, ctx.services.engine.terms).score <= _ANGRY


def offer(ctx: MessageContext, found: Sequence[Correction]) -> list[Reply]:
    """Reply with the surest few of the corrections found, leaving out repeats and secrets."""
    if _is_heated(ctx):
        return []
    members, settings, time = Members(ctx.chat), ctx.chat.settings, ctx.message.time
    likeliest = sorted(found, key=lambda c: -c.margin)[: 3 * _MOST_AT_ONCE]
    found = ctx.quoter.openly_typed(ctx.logged, sorted(likeliest))
    by_typo = {ctx.message.text[c.start : c.end].lower(): c for c in found}
    corrections = Corrections(ctx.chat)
    by_typo = {t: c for t, c in by_typo.items() if not corrections.is_repeat(ctx.member.key, t, c.fix)}
    apostrophes = [typo for typo, c in by_typo.items() if c.kind == "apostrophe"]
    allowed = settings.apostrophes and not members.cooling(ctx.member, "apostrophe", time, DAY)
    for typo in apostrophes[1 if allowed else 0 :]:
        del by_typo[typo]
    if not by_typo:
        return []
    surest = sorted(by_typo, key=lambda typo: -by_typo[typo].margin)[:_MOST_AT_ONCE]
    chosen = {typo: c for typo, c in by_typo.items() if typo in surest}
    offered = [Offered(corrections.add(ctx.logged, typo, c), typo, c.fix) for typo, c in chosen.items()]
    if not chosen.keys().isdisjoint(apostrophes):
        members.cool(ctx.member, "apostrophe", time)
    members.cool(ctx.member, "correction", time)
    [reply] = ctx.say(urgency=Urgency.REMARK, silent=True, corrects=ctx.logged)
    return [_listing(reply, offered)]


def _listing(reply: Reply, offered: Sequence[Offered]) -> Reply:
    parts: list[Part] = []
    buttons = []
    for key, typo, fix in offered:
        parts += ["\n", f"{typo} → ", Bold(fix)]
        which = f" {typo}" if len(offered) > 1 else ""
        buttons.append(
            tuple(VoteOnCorrection(key, vote).button(sign + which) for vote, sign in VOTES.items())
        )
    return replace(reply, parts=("✏️ ", *parts[1:]), buttons=tuple(buttons))


def edited(ctx: MessageContext) -> list[Reply]:
    """Takes back the corrections whose typos an edit has removed."""
    corrections, text = Corrections(ctx.chat), ctx.message.text.lower()
    standing = corrections.standing(ctx.logged)
    mended = [c for c in standing if not re.search(_WHOLE_WORD.format(re.escape(c.typo)), text)]
    for correction in mended:
        corrections.mark_mended(correction.key)
    # An id from before the group became a supergroup would name some other message.
    return _amend(ctx.chat, ctx.logged) if mended and ctx.message.chat_id == ctx.chat.id else []


def still_owed(chat: Chat, reply: Reply) -> Reply | None:
    """A waiting correction without the typos that have been edited away; None if that is all of them."""
    assert reply.corrects
    standing = Corrections(chat).standing(reply.corrects)
    if len(standing) == len(reply.buttons):
        return reply
    return _listing(reply, standing) if standing else None


def sent(chat: Chat, reply: Reply, message_id: int) -> list[Reply]:
    """Store the id of a sent correction, and amend it if an edit came while it was on its way."""
    assert reply.corrects
    Corrections(chat).mark_sent(reply.corrects, message_id)
    return [] if still_owed(chat, reply) == reply else _amend(chat, reply.corrects)


def _amend(chat: Chat, logged: int) -> list[Reply]:
    corrections = Corrections(chat)
    if not (sent_as := corrections.sent_as(logged)):
        return []
    # A remark would be dropped when late, but this is still wanted then, and is safe to repeat.
    blank = Reply(chat.id, (), Urgency.POST)
    if standing := corrections.standing(logged):
        return [_listing(replace(blank, edits=sent_as, corrects=logged), standing)]
    return [replace(blank, deletes=sent_as)]

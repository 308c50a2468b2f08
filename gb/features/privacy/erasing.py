"""Erases one message, one member's data, or the whole chat's."""

from collections.abc import Sequence
from dataclasses import replace

from gb.core.context import RequestContext
from gb.core.imported_names import claim_buttons
from gb.core.quotes import quoted_rows
from gb.core.requests import STALE_BUTTON, Refusal
from gb.core.shared_requests import DISMISS
from gb.core.wording import in_rows
from gb.features.privacy.requests import (
    EraseChat,
    EraseMessage,
    EraseReplied,
    ForgetMember,
    OfferToEraseChat,
    OfferToEraseQuote,
    OfferToEraseQuotes,
    OfferToEraseReplied,
    OfferToForgetMember,
)
from gb.messages import Button, Reply
from gb.store import erasure
from gb.store.erasure import Erasure
from gb.store.links import Links
from gb.store.log import Log, Logged
from gb.store.members import Member

#: An old confirmation must not erase what was said since.
_CONFIRM_SECONDS = 600
_MOST_NAMES = 12
_UNFINISHED = "Mita raha hoon; bade hisaab mein kuch minute lagte hain."


def _replied_rows(ctx: RequestContext) -> list[Logged]:
    """The log's rows for the message replied to. Refuses unless the member may erase it."""
    if not ctx.reply_to:
        raise Refusal("Jis message ko mitana hai, us pe reply karke /mita bhejo.")
    if not (rows := quoted_rows(ctx)):
        raise Refusal("Woh message mere paas hai hi nahi.")
    if rows[0].member != ctx.member.key:
        ctx.require_admin()
    return rows


def erase_replied(ctx: RequestContext, request: EraseReplied) -> list[Reply]:
    for row in _replied_rows(ctx):
        Erasure(ctx.chat).message(row.key)
    return ctx.say("Mere paas se mit gaya. Telegram se khud delete kar lena.", repeats_members=False)


def offer_replied(ctx: RequestContext, request: OfferToEraseReplied) -> list[Reply]:
    yes = EraseMessage(_replied_rows(ctx)[0].key).button("Haan, mitao")
    question = "Woh message apne paas se mita doon? Undo nahi hoga."
    return ctx.say(question, buttons=[[yes, DISMISS]], repeats_members=False)


def _erasable(ctx: RequestContext, keys: Sequence[int]) -> list[int]:
    """Those of these messages that the member may erase: their own, or for an admin any."""
    rows = [row for key in keys if (row := Log(ctx.chat).get(key)) and row.kind != "erased"]
    if not rows:
        raise Refusal(STALE_BUTTON)
    own = [row for row in rows if row.member == ctx.member.key]
    if own and ctx.admin is False:
        rows = own
    if rows != own:
        ctx.require_admin("Message sirf likhne wala ya admin mita sakta hai.")
    return [row.key for row in rows]


def _offer_messages(ctx: RequestContext, keys: Sequence[int]) -> list[Reply]:
    assert ctx.press
    answer, several = ctx.press.message_id, len(keys) > 1
    buttons = [
        EraseMessage(key, answer).button(f"Haan, {keys.index(key) + 1} mitao" if several else "Haan, mitao")
        for key in _erasable(ctx, keys)
    ]
    question = "Kaun sa message mita doon?" if several else "Woh message mita doon?"
    return ctx.say(
        f"{question} Mere paas se hamesha ke liye jaayega.",
        buttons=in_rows([*buttons, DISMISS], 3),
        reply_to=answer,
        repeats_members=False,
    )


def offer_quotes(ctx: RequestContext, request: OfferToEraseQuotes) -> list[Reply]:
    if not all(key.isascii() and key.isalnum() and len(key) < 9 for key in request.messages):
        raise Refusal(STALE_BUTTON)
    return _offer_messages(ctx, [int(key, 36) for key in request.messages])


def offer_quote(ctx: RequestContext, request: OfferToEraseQuote) -> list[Reply]:
    return _offer_messages(ctx, [request.message])


def erase_message(ctx: RequestContext, request: EraseMessage) -> list[Reply]:
    Erasure(ctx.chat).message(*_erasable(ctx, [request.message]))
    replies = ctx.rewrite("Woh message mere paas se mit gaya.", repeats_members=False)
    if request.quoted_in > 0:
        replies.append(replace(replies[0], parts=("(Mita diya gaya.)",), edits=request.quoted_in))
    return replies


def _confirm(ctx: RequestContext, what_goes: str, member: Member | None, yes: Button) -> list[Reply]:
    warnings = (warn(ctx, member).strip() for warn in ctx.services.registry.erasure_warnings)
    question = " ".join(filter(None, [what_goes, *warnings, "Undo nahi hoga. Pakka?"]))
    return ctx.say(question, buttons=[[yes, DISMISS]], repeats_members=False)


def _require_fresh(ctx: RequestContext, offered_at: int) -> None:
    if abs(ctx.now - offered_at) > _CONFIRM_SECONDS:
        raise Refusal(STALE_BUTTON)


def offer_to_forget(ctx: RequestContext, request: OfferToForgetMember) -> list[Reply]:
    if ctx.anonymous:
        raise Refusal("Anonymous rehke nahi hoga. Apne naam se /forgetme bhejo.")
    what_goes = (
        "Is chat se tumhare saare messages, stats, votes, aur tumhare banaye notes, reminders aur kaand "
        "mit jaayenge."
    )
    yes = ForgetMember(ctx.member.key, int(ctx.now)).button("Haan, bhool jao")
    return _confirm(ctx, what_goes, ctx.member, yes)


def forget(ctx: RequestContext, request: ForgetMember) -> list[Reply]:
    _require_fresh(ctx, request.offered_at)
    if request.member != ctx.member.key:
        raise Refusal("Yeh button tumhare liye nahi. Apna /forgetme bhejo.")
    Erasure(ctx.chat).member(ctx.member.key, ctx.now)
    unfinished = erasure.run_slice(ctx.chat.db)
    if not (names := Links(ctx.chat).possibly_of(ctx.member)):
        return ctx.rewrite(_UNFINISHED if unfinished else "Sab mit gaya.", repeats_members=False)
    question = (
        f"Tumhare Telegram naam wala data {'mita raha hoon' if unfinished else 'mita diya'}. "
        "Par import ke kuch naam abhi kisi ke nahi hain, aur unke messages bache hain. "
        "Inmein tum ho? Apna naam dabao."
    )
    more = " Baaki naam: /merge" * (len(names) > _MOST_NAMES)
    return ctx.rewrite(question + more, buttons=claim_buttons(ctx.chat, names[:_MOST_NAMES]))


def offer_chat(ctx: RequestContext, request: OfferToEraseChat) -> list[Reply]:
    ctx.require_admin()
    what_goes = (
        "Is chat ke saare messages, stats, notes, lists, reminders, kaand, shabd aur hisaab mit jaayenge."
    )
    return _confirm(ctx, what_goes, None, EraseChat(ctx.member.key, int(ctx.now)).button("Haan, sab mitao"))


def erase_chat(ctx: RequestContext, request: EraseChat) -> list[Reply]:
    _require_fresh(ctx, request.offered_at)
    # Any admin may confirm, since one who asked anonymously presses under their own name.
    ctx.require_admin()
    Erasure(ctx.chat).whole_chat(ctx.now)
    unfinished = erasure.run_slice(ctx.chat.db)
    return ctx.rewrite(_UNFINISHED if unfinished else "Sab mit gaya.", repeats_members=False)

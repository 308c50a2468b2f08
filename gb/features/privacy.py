"""What GB stores, and the ways to make it forget."""

from collections.abc import Sequence
from dataclasses import replace

from gb.features import merging
from gb.features.common.context import STALE_BUTTON, ButtonContext, ChatContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent, as_command
from gb.features.common.formatting import in_rows
from gb.features.common.heard import Heard
from gb.features.model import consent
from gb.messages import Bold, Button, Reply
from gb.store import erasure, search
from gb.store.erasure import Erasure
from gb.store.ledger import Ledger
from gb.store.links import Links
from gb.store.log import Log, Logged
from gb.talk.money.shares import rupees

#: An old confirmation must not erase what was said since.
_CONFIRM_SECONDS = 600
_KEEP_DAYS = (7, 30, 90, 365, 0)
_MOST_NAMES = 12
_CANCEL = Button("Rehne do", "erase:cancel")
_UNFINISHED = "Mita raha hoon; bade hisaab mein kuch minute lagte hain."


def _kept_for(days: int) -> str:
    return f"{days} din" if days else "hamesha"


def _timer(seconds: int) -> str:
    size, unit = next(
        u for u in ((86400, "din"), (3600, "ghante"), (60, "minute"), (1, "second")) if seconds >= u[0]
    )
    span = f"{round(seconds / size, 1):g} {unit}"
    return f"Auto-delete chalu hai: naya text mere paas se bhi {span} mein mit jaata hai.\n"


def privacy(ctx: MessageContext) -> list[Reply]:
    settings = ctx.chat.settings
    return ctx.say(
        Bold("Main kya save karta hoon"),
        "\nIs chat ke messages (text, naam, time, reply, Telegram ka raw data), unki gaaliyan, links aur "
        "typos, votes, notes, reminders, kaand, seekhe shabd aur group ki nakal. "
        "Photo, video aur voice nahi.\n"
        "Sab mere operator ke server pe rehta hai, aur operator use padh sakta hai. Dusri chats mein kuch "
        "nahi jaata; Wikipedia ko sirf woh topic jaata hai jo tum poochho. Commands aur mujhse kahi baatein "
        "search ya word cloud mein nahi aati. Kisi ko quote karta hoon toh passwords aur spoilers "
        "chhupa deta hoon.\n"
        f"Text kab tak rehta hai: {_kept_for(settings.keep_days)}.\n",
        _timer(settings.auto_delete) if settings.auto_delete else "",
        *consent.state(ctx),
        "\nHar raat apna backup leta hoon, aur aakhri teen zyada se zyada 7 din rakhta hoon. "
        "Mitaya hua tab tak unmein reh sakta hai.\n\n"
        "Mitaye message ka sirf time aur bhejne wala rehta hai, taaki koi import use wapas na laaye.\n"
        "Telegram mujhe delete ki khabar nahi deta, isliye:\n"
        "/mita: apne message pe reply karke, woh ek message mitao\n"
        "/forgetme: apna sab kuch mitao\n"
        "Admins: /keep (text kab tak rahe), /erasechat (poori chat)",
        repeats_members=False,
    )


def _quoted_rows(ctx: MessageContext) -> list[Logged]:
    """The message replied to. One that was imported, or logged by another bot account, has no id here."""
    quoted, author, row = ctx.message.reply_to, ctx.quoted(), ctx.quoted_row()
    if not quoted or not author:
        return []
    if row and (not quoted.time or row.time == quoted.time):
        return [row]
    return Log(ctx.chat).sent_at(author.key, quoted.time, quoted.text, ctx.message.chat_id)


def erase_message(ctx: MessageContext) -> list[Reply]:
    if not ctx.message.reply_to:
        raise Refusal("Jis message ko mitana hai, us pe reply karke /mita bhejo.")
    if not (rows := _quoted_rows(ctx)):
        raise Refusal("Woh message mere paas hai hi nahi.")
    if rows[0].member != ctx.member.key:
        ctx.require_admin()
    for row in rows:
        Erasure(ctx.chat).message(row.key)
    return ctx.say("Mere paas se mit gaya. Telegram se khud delete kar lena.", repeats_members=False)


def _erasable(ctx: ButtonContext, keys: Sequence[int]) -> list[int]:
    """Those of these messages that the member may erase: their own, or for an admin any."""
    rows = [row for key in keys if (row := Log(ctx.chat).get(key)) and row.kind != "erased"]
    if not rows:
        raise Refusal(STALE_BUTTON)
    if any(row.member != ctx.member.key for row in rows):
        try:
            ctx.require_admin()
        except Refusal:
            if not (rows := [row for row in rows if row.member == ctx.member.key]):
                raise Refusal("Message sirf likhne wala ya admin mita sakta hai.") from None
    return [row.key for row in rows]


def _offer_to_erase(ctx: ButtonContext, keys: Sequence[int]) -> list[Reply]:
    buttons = [
        Button(
            f"Haan, {keys.index(key) + 1} mitao" if len(keys) > 1 else "Haan, mitao",
            f"erase:sure:{key}:{ctx.press.message_id}",
        )
        for key in _erasable(ctx, keys)
    ]
    question = "Kaun sa message mita doon?" if len(keys) > 1 else "Woh message mita doon?"
    return ctx.say(
        f"{question} Mere paas se hamesha ke liye jaayega.",
        buttons=in_rows([*buttons, _CANCEL], 3),
        reply_to=ctx.press.message_id,
        repeats_members=False,
    )


def trash_pressed(ctx: ButtonContext) -> list[Reply]:
    """The 🗑 under quotes. Its data lists their keys."""
    if not all(key.isascii() and key.isalnum() and len(key) < 9 for key in ctx.args):
        raise Refusal(STALE_BUTTON)
    return _offer_to_erase(ctx, [int(key, 36) for key in ctx.args])


def _erase_quote(ctx: ButtonContext) -> list[Reply]:
    Erasure(ctx.chat).message(*_erasable(ctx, [ctx.number(1)]))
    done = ctx.rewrite("Woh message mere paas se mit gaya.", repeats_members=False)
    # The answer that quoted it still shows its words.
    return (
        [*done, replace(done[0], parts=("(Mita diya gaya.)",), edits=ctx.number(2))] if ctx.arg(2) else done
    )


def drop_erased_quote(ctx: MessageContext) -> None:
    """Telegram still has an erased message, and a reply to it must not bring its text back."""
    rows, author, quoted = _quoted_rows(ctx), ctx.quoted(), ctx.message.reply_to
    if quoted and (rows[0].kind == "erased" if rows else author and author.forgotten):
        ctx.message = replace(ctx.message, reply_to=quoted._replace(text=""))


def _ask(ctx: MessageContext, question: str, yes: str, action: str) -> list[Reply]:
    return ctx.say(
        question,
        buttons=[[Button(yes, f"erase:{action}:{ctx.member.key}:{int(ctx.now)}"), _CANCEL]],
        repeats_members=False,
    )


def forget_me(ctx: MessageContext) -> list[Reply]:
    if ctx.message.sender.anonymous:
        raise Refusal("Anonymous rehke nahi hoga. Apne naam se /forgetme bhejo.")
    question = (
        "Is chat se tumhare saare messages, stats, votes, aur tumhare banaye notes, reminders aur kaand "
        "mit jaayenge. "
    )
    if paise := Ledger(ctx.chat).balances().get(ctx.member.key):
        owed = f"{rupees(abs(paise))} {'lene' if paise > 0 else 'dene'}"
        question += f"Hisaab nahi mitega: tumhare {owed} hain, woh “Gumnaam” ke naam se likhe rahenge. "
    elif Ledger(ctx.chat).last_number():
        question += "Hisaab ki rakam rahegi, tumhara naam hat jaayega. "
    question += "Undo nahi hoga. Pakka?"
    return _ask(ctx, question, "Haan, bhool jao", "me")


def erase_chat(ctx: MessageContext) -> list[Reply]:
    ctx.require_admin()
    question = (
        "Is chat ke saare messages, stats, notes, lists, reminders, kaand, shabd aur hisaab mit jaayenge. "
    )
    if owed := sum(paise for paise in Ledger(ctx.chat).balances().values() if paise > 0):
        question += f"Hisaab mein abhi {rupees(owed)} ka udhaar baaki hai. "
    question += "Undo nahi hoga. Pakka?"
    return _ask(ctx, question, "Haan, sab mitao", "chat")


def keep(ctx: MessageContext) -> list[Reply]:
    ctx.require_admin()
    buttons = [Button(_kept_for(days), f"erase:keep:{days}") for days in _KEEP_DAYS]
    return ctx.say(
        f"Messages ka text abhi {_kept_for(ctx.chat.settings.keep_days)} rehta hai. Kab tak rakhun? "
        "Ginti, notes aur kaand bache rahenge.",
        buttons=[buttons[:3], [*buttons[3:], _CANCEL]],
        repeats_members=False,
    )


def _keep_pressed(ctx: ButtonContext) -> list[Reply]:
    ctx.require_admin()
    if (days := ctx.number(1)) not in _KEEP_DAYS:
        raise Refusal(STALE_BUTTON)
    if days and not ctx.arg(2):
        yes = Button("Haan, mitao", f"erase:keep:{days}:sure")
        return ctx.rewrite(
            f"{days} din se purana text abhi mit jaayega. Undo nahi hoga. Pakka?",
            buttons=[[yes, _CANCEL]],
            repeats_members=False,
        )
    ctx.chat.configure(keep_days=days)
    # Older text may have been imported since the last limit.
    ctx.chat.update(expired=0)
    return ctx.rewrite(f"Ab se text {_kept_for(days)} rahega.", repeats_members=False)


def pressed(ctx: ButtonContext) -> list[Reply]:
    action = ctx.arg(0)
    if action == "cancel":
        return ctx.rewrite("Theek, kuch nahi mitaya.", repeats_members=False)
    if action == "quote":
        return _offer_to_erase(ctx, [ctx.number(1)])
    if action == "sure":
        return _erase_quote(ctx)
    if action == "keep":
        return _keep_pressed(ctx)
    if action not in ("me", "chat") or abs(ctx.now - ctx.number(2)) > _CONFIRM_SECONDS:
        raise Refusal(STALE_BUTTON)
    if action == "chat":
        # Any admin: one who asked anonymously presses under their own name.
        ctx.require_admin()
        Erasure(ctx.chat).whole_chat(ctx.now)
    elif ctx.number(1) == ctx.member.key:
        Erasure(ctx.chat).member(ctx.member.key, ctx.now)
    else:
        raise Refusal("Yeh button tumhare liye nahi. Apna /forgetme bhejo.")
    unfinished = erasure.run_slice(ctx.chat.db)
    if action == "me" and (names := Links(ctx.chat).possibly_of(ctx.member)):
        question = (
            f"Tumhare Telegram naam wala data {'mita raha hoon' if unfinished else 'mita diya'}. "
            "Par import ke kuch naam abhi kisi ke nahi hain, aur unke messages bache hain. "
            "Inmein tum ho? Apna naam dabao."
        )
        more = " Baaki naam: /merge" * (len(names) > _MOST_NAMES)
        return ctx.rewrite(question + more, buttons=merging.claim_buttons(ctx.chat, names[:_MOST_NAMES]))
    return ctx.rewrite(_UNFINISHED if unfinished else "Sab mit gaya.", repeats_members=False)


def expire_text(ctx: ChatContext) -> bool:
    eraser, before = Erasure(ctx.chat), ctx.chat.keeps_text_since(ctx.now)
    more = eraser.auto_delete(ctx.now) or (bool(before) and eraser.expire(ctx.chat, before))
    search.start_owed_sweep(ctx.chat.db, ctx.now)
    return more


def asked_to_erase(ctx: MessageContext, heard: Heard) -> list[Reply]:
    """Speech can be misread and erasing cannot be undone, so it takes a tap."""
    if not (rows := _quoted_rows(ctx)):
        return erase_message(ctx)
    if rows[0].member != ctx.member.key:
        ctx.require_admin()
    buttons = [[Button("Haan, mitao", f"erase:sure:{rows[0].key}"), _CANCEL]]
    return ctx.say(
        "Woh message apne paas se mita doon? Undo nahi hoga.", buttons=buttons, repeats_members=False
    )


FEATURE = Feature(
    commands=[
        Command(("privacy",), privacy, "", "main kya save karta hoon"),
        Command(("mita", "erase"), erase_message, "", "reply karke: apna ek message mere paas se mitao"),
        Command(("forgetme",), forget_me, "", "apna sab kuch mitao"),
        Command(("keep",), keep, "", "text kab tak rakhun", for_admins=True),
        Command(("erasechat",), erase_chat, "", "poori chat ka data mitao", for_admins=True),
    ],
    intents=[
        Intent("privacy", as_command(privacy), "Kya save hota hai", "privacy"),
        Intent("mita", asked_to_erase, "Yeh message mitao", "mita", costly=True),
        Intent("forgetme", as_command(forget_me), "Mera data mitao", "forgetme", costly=True),
        Intent("keep", as_command(keep), "Text kab tak rahe", "keep", costly=True),
        Intent("erasechat", as_command(erase_chat), "Poori chat ka data mitao", "erasechat", costly=True),
    ],
    buttons={"erase": pressed, "trash": trash_pressed},
    chores=[expire_text],
)

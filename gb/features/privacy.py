"""What GB stores, and the ways to make it forget."""

from dataclasses import replace

from gb.features.context import STALE_BUTTON, Call, Refusal, Room, Tap
from gb.messages import Bold, Button, Reply
from gb.store import erasure, search
from gb.store.erasure import Erasure
from gb.store.log import Log, Logged

#: An old confirmation must not erase what was said since.
_CONFIRM_SECONDS = 600
_KEEP_DAYS = (7, 30, 90, 365, 0)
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


def privacy(call: Call) -> list[Reply]:
    settings = call.chat.settings
    return call.say(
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
        "Har raat apna backup leta hoon, aur aakhri teen zyada se zyada 7 din rakhta hoon. "
        "Mitaya hua tab tak unmein reh sakta hai.\n\n"
        "Telegram mujhe delete ki khabar nahi deta, isliye:\n"
        "/mita: apne message pe reply karke, woh ek message mitao\n"
        "/forgetme: apna sab kuch mitao\n"
        "Admins: /keep (text kab tak rahe), /erasechat (poori chat)",
        quotes=False,
    )


def _quoted_rows(call: Call) -> list[Logged]:
    """The message replied to. One that was imported, or logged by another bot account, has no id here."""
    quoted, author, row = call.message.reply_to, call.quoted(), call.quoted_row()
    if not quoted or not author:
        return []
    if row and (not quoted.time or row.time == quoted.time):
        return [row]
    return Log(call.chat).sent_at(author.key, quoted.time, quoted.text, call.message.chat_id)


def erase_message(call: Call) -> list[Reply]:
    if not call.message.reply_to:
        raise Refusal("Jis message ko mitana hai, us pe reply karke /mita bhejo.")
    if not (rows := _quoted_rows(call)):
        raise Refusal("Woh message mere paas hai hi nahi.")
    if rows[0].member != call.member.key:
        call.require_admin()
    for row in rows:
        Erasure(call.chat).message(row.key)
    return call.say("Mere paas se mit gaya. Telegram se khud delete kar lena.", quotes=False)


def _quote_pressed(tap: Tap) -> list[Reply]:
    if not (row := Log(tap.chat).get(tap.number(1))):
        raise Refusal(STALE_BUTTON)
    if row.member != tap.member.key:
        tap.require_admin()
    Erasure(tap.chat).message(row.key)
    return tap.rewrite("Woh message mere paas se mit gaya.", quotes=False)


def drop_erased_quote(call: Call) -> None:
    """Telegram still has an erased message, and a reply to it must not bring its text back."""
    rows, author, quoted = _quoted_rows(call), call.quoted(), call.message.reply_to
    if quoted and (rows[0].kind == "erased" if rows else author and author.forgotten):
        call.message = replace(call.message, reply_to=quoted._replace(text=""))


def _ask(call: Call, question: str, yes: str, action: str) -> list[Reply]:
    return call.say(
        question,
        buttons=[[Button(yes, f"erase:{action}:{call.member.key}:{int(call.now)}"), _CANCEL]],
        quotes=False,
    )


def forget_me(call: Call) -> list[Reply]:
    if call.message.sender.anonymous:
        raise Refusal("Anonymous rehke nahi hoga. Apne naam se /forgetme bhejo.")
    question = (
        "Is chat se tumhare saare messages, stats, votes, aur tumhare banaye notes, reminders aur kaand "
        "mit jaayenge. Undo nahi hoga. Pakka?"
    )
    return _ask(call, question, "Haan, bhool jao", "me")


def erase_chat(call: Call) -> list[Reply]:
    call.require_admin()
    question = "Is chat ke saare messages, stats, notes, kaand aur shabd mit jaayenge. Undo nahi hoga. Pakka?"
    return _ask(call, question, "Haan, sab mitao", "chat")


def keep(call: Call) -> list[Reply]:
    call.require_admin()
    buttons = [Button(_kept_for(days), f"erase:keep:{days}") for days in _KEEP_DAYS]
    return call.say(
        f"Messages ka text abhi {_kept_for(call.chat.settings.keep_days)} rehta hai. Kab tak rakhun? "
        "Ginti, notes aur kaand bache rahenge.",
        buttons=[buttons[:3], [*buttons[3:], _CANCEL]],
        quotes=False,
    )


def _keep_pressed(tap: Tap) -> list[Reply]:
    tap.require_admin()
    if (days := tap.number(1)) not in _KEEP_DAYS:
        raise Refusal(STALE_BUTTON)
    if days and not tap.arg(2):
        yes = Button("Haan, mitao", f"erase:keep:{days}:sure")
        return tap.rewrite(
            f"{days} din se purana text abhi mit jaayega. Undo nahi hoga. Pakka?",
            buttons=[[yes, _CANCEL]],
            quotes=False,
        )
    tap.chat.configure(keep_days=days)
    # Older text may have been imported since the last limit.
    tap.chat.update(expired=0)
    return tap.rewrite(f"Ab se text {_kept_for(days)} rahega.", quotes=False)


def pressed(tap: Tap) -> list[Reply]:
    action = tap.arg(0)
    if action == "cancel":
        return tap.rewrite("Theek, kuch nahi mitaya.", quotes=False)
    if action == "quote":
        return _quote_pressed(tap)
    if action == "keep":
        return _keep_pressed(tap)
    if action not in ("me", "chat") or abs(tap.now - tap.number(2)) > _CONFIRM_SECONDS:
        raise Refusal(STALE_BUTTON)
    if action == "chat":
        # Any admin: one who asked anonymously presses under their own name.
        tap.require_admin()
        Erasure(tap.chat).whole_chat(tap.now)
    elif tap.number(1) == tap.member.key:
        Erasure(tap.chat).member(tap.member.key, tap.now)
    else:
        raise Refusal("Yeh button tumhare liye nahi. Apna /forgetme bhejo.")
    return tap.rewrite(_UNFINISHED if erasure.pay(tap.chat.db) else "Sab mit gaya.", quotes=False)


def expire_text(room: Room) -> bool:
    eraser, before = Erasure(room.chat), room.chat.keeps_text_since(room.now)
    more = eraser.auto_delete(room.now) or (bool(before) and eraser.expire(room.chat, before))
    search.start_owed_sweep(room.chat.db, room.now)
    return more

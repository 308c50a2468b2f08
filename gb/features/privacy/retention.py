"""Says what GB stores, and limits how long it keeps messages' text."""

from gb.conversation.model import consent
from gb.core.context import ChatContext, RequestContext
from gb.core.requests import STALE_BUTTON, Refusal
from gb.core.shared_requests import DISMISS
from gb.features.privacy.requests import OfferRetention, SetRetention, ShowPrivacy
from gb.messages import Bold, Reply
from gb.store import search
from gb.store.erasure import Erasure

_KEEP_DAYS = (7, 30, 90, 365, 0)


def _kept_for(days: int) -> str:
    return f"{days} din" if days else "hamesha"


def _auto_delete_notice(seconds: int) -> str:
    size, unit = next(
        u for u in ((86400, "din"), (3600, "ghante"), (60, "minute"), (1, "second")) if seconds >= u[0]
    )
    span = f"{round(seconds / size, 1):g} {unit}"
    return f"Auto-delete chalu hai: naya text mere paas se bhi {span} mein mit jaata hai.\n"


def explain(ctx: RequestContext, request: ShowPrivacy) -> list[Reply]:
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
        _auto_delete_notice(settings.auto_delete) if settings.auto_delete else "",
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


def offer(ctx: RequestContext, request: OfferRetention) -> list[Reply]:
    ctx.require_admin()
    buttons = [SetRetention(days).button(_kept_for(days)) for days in _KEEP_DAYS]
    return ctx.say(
        f"Messages ka text abhi {_kept_for(ctx.chat.settings.keep_days)} rehta hai. Kab tak rakhun? "
        "Ginti, notes aur kaand bache rahenge.",
        buttons=[buttons[:3], [*buttons[3:], DISMISS]],
        repeats_members=False,
    )


def change(ctx: RequestContext, request: SetRetention) -> list[Reply]:
    ctx.require_admin()
    if (days := request.days) is None or days not in _KEEP_DAYS:
        raise Refusal(STALE_BUTTON)
    if days and not request.confirmed:
        yes = SetRetention(days, confirmed=True).button("Haan, mitao")
        return ctx.rewrite(
            f"{days} din se purana text abhi mit jaayega. Undo nahi hoga. Pakka?",
            buttons=[[yes, DISMISS]],
            repeats_members=False,
        )
    ctx.chat.configure(keep_days=days)
    # Older text may have been imported since the last limit.
    ctx.chat.update(expired=0)
    return ctx.rewrite(f"Ab se text {_kept_for(days)} rahega.", repeats_members=False)


def expire_text(ctx: ChatContext) -> bool:
    """Erase a slice of the text that has outlived its limit. True if there is more."""
    eraser, before = Erasure(ctx.chat), ctx.chat.keeps_text_since(ctx.now)
    more = eraser.auto_delete(ctx.now) or (bool(before) and eraser.expire(ctx.chat, before))
    search.start_owed_sweep(ctx.chat.db, ctx.now)
    return more

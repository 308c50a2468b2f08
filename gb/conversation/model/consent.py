"""/dimaag: a chat's consent to the model, and its daily allowance."""

from gb.core.context import ChatContext
from gb.core.language_model import LanguageModel
from gb.core.services import Services
from gb.messages import Code, Part
from gb.store.chats import Chat
from gb.store.talk import chat_state, keep_chat_state

_NONE = "Bahar ka AI model: band. Mere operator ne koi lagaya hi nahi hai."
WHAT_IS_SENT = (
    "Wahan jaayega: mujhse kahi woh baat jiska jawab mere paas nahi, is chat ke aakhri kuch messages, "
    "aur sawaal ya summary ke liye mile purane quotes, likhne walon ke naam ke saath. Passwords aur "
    "spoilers chhupa ke. Notes, aur /chup walon ki baatein, kabhi nahi. "
    "Jo kaam main na samajh paun, woh bhi wahan padhwaunga; tumhare haan dabaye bina kuch save nahi hoga. "
    "Wahan pahunchi baat main mita nahi sakta.\nUske jawab 🤖 se shuru honge, aur galat ho sakte hain."
)


def _used(chat: Chat, now: float) -> int:
    return int(chat_state(chat, "model").get(str(chat.local(now).date()), 0))


def count_request(ctx: ChatContext) -> None:
    state = {str(ctx.chat.local(ctx.now).date()): _used(ctx.chat, ctx.now) + 1}
    keep_chat_state(ctx.chat, "model", state, ctx.now)


def agreed(chat: Chat, services: Services) -> LanguageModel | None:
    model = services.model
    return model if model and chat.settings.model_host == model.host else None


def available(chat: Chat, services: Services) -> LanguageModel | None:
    """The model, if this chat may send it one more request."""
    model = agreed(chat, services)
    return model if model and _used(chat, services.clock()) < model.daily else None


def state(ctx: ChatContext) -> list[Part]:
    if model := agreed(ctx.chat, ctx.services):
        used = f"Aaj {model.daily} mein se {_used(ctx.chat, ctx.now)} sawaal gaye. Band: /dimaag off"
        return ["Bahar ka AI model: chalu, ", Code(model.host), f" pe. {WHAT_IS_SENT}\n{used}"]
    return [
        "Bahar ka AI model: band, use kuch nahi jaata. Admins: /dimaag on" if ctx.services.model else _NONE
    ]

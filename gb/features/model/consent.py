"""/dimaag: a chat's consent to the model, and its daily allowance."""

from gb.features.common.context import (
    STALE_BUTTON,
    ButtonContext,
    ChatContext,
    MessageContext,
    Refusal,
    Services,
)
from gb.features.common.declaration import Command, Feature, Intent, as_command
from gb.features.common.language_model import LanguageModel
from gb.messages import GB, Button, Code, Part, Reply
from gb.store.chats import Chat
from gb.store.members import Members
from gb.store.talk import Talk, fingerprint

_NONE = "Bahar ka AI model: band. Mere operator ne koi lagaya hi nahi hai."
_SENT = (
    "Wahan jaayega: mujhse kahi woh baat jiska jawab mere paas nahi, is chat ke aakhri kuch messages, "
    "aur sawaal ya summary ke liye mile purane quotes, likhne walon ke naam ke saath. Passwords aur "
    "spoilers chhupa ke. Notes, aur /chup walon ki baatein, kabhi nahi. "
    "Wahan pahunchi baat main mita nahi sakta.\nUske jawab 🤖 se shuru honge, aur galat ho sakte hain."
)


def _used(chat: Chat, now: float) -> int:
    gb = Members(chat).by_user_id(GB.id)
    return int(Talk(chat).state(gb.key, "model").get(str(chat.local(now).date()), 0)) if gb else 0


def count_request(ctx: ChatContext) -> None:
    state = {str(ctx.chat.local(ctx.now).date()): _used(ctx.chat, ctx.now) + 1}
    Talk(ctx.chat).keep(Members(ctx.chat).meet(GB).key, "model", state, ctx.now)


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
        return ["Bahar ka AI model: chalu, ", Code(model.host), f" pe. {_SENT}\n{used}"]
    return [
        "Bahar ka AI model: band, use kuch nahi jaata. Admins: /dimaag on" if ctx.services.model else _NONE
    ]


def _notice(ctx: ChatContext, model: LanguageModel, opening: str = "") -> list[Reply]:
    yes = Button("Haan, chalu karo (admins)", f"dimaag:{fingerprint(model.host)}")
    return ctx.say(
        f"{opening}Sab padh lo: chalu hua toh main ",
        Code(model.host),
        f" ke AI model se madad lunga. {_SENT}",
        buttons=[[yes, Button("Rehne do", "erase:cancel")]],
        repeats_members=False,
    )


def dimaag(ctx: MessageContext) -> list[Reply]:
    verb, model = ctx.split()[0], ctx.services.model
    if verb in ("off", "band"):
        ctx.require_admin()
        ctx.chat.configure(model_host="")
    elif verb in ("on", "chalu") and model and not agreed(ctx.chat, ctx.services):
        ctx.require_admin()
        return _notice(ctx, model)
    return ctx.say(*state(ctx), repeats_members=False)


def confirmed(ctx: ButtonContext) -> list[Reply]:
    if not (model := ctx.services.model) or ctx.number(0) != fingerprint(model.host):
        raise Refusal(STALE_BUTTON)
    ctx.require_admin()
    ctx.chat.configure(model_host=model.host)
    return ctx.rewrite(f"{ctx.member.name} ne haan kar di. ", *state(ctx))


def ask_again(ctx: ChatContext) -> list[Reply]:
    model = ctx.services.model
    if not model or ctx.chat.settings.model_host in ("", model.host):
        return []
    ctx.chat.configure(model_host="")
    ctx.topic = ctx.chat.settings.post_topic
    return _notice(ctx, model, "Operator ne AI model ka pata badla hai, toh woh abhi band hai. ")


FEATURE = Feature(
    commands=[Command(("dimaag",), dimaag, "on|off", "bahar ke AI model ki madad", for_admins=True)],
    intents=[Intent("dimaag", as_command(dimaag, "{variant}"), "AI model ki setting", "dimaag", costly=True)],
    buttons={"dimaag": confirmed},
    ticks=[ask_again],
)

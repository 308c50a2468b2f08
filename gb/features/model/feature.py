"""/dimaag: lets a chat's admins agree to the outside language model, or turn it off."""

from typing import Literal

from gb.conversation.model.consent import WHAT_IS_SENT, agreed, state
from gb.core.arguments import Arguments
from gb.core.context import ChatContext, RequestContext
from gb.core.declarations import Command, Feature
from gb.core.language_model import LanguageModel
from gb.core.requests import STALE_BUTTON, Caution, Done, Refusal, Request
from gb.core.shared_requests import DISMISS
from gb.messages import Code, Reply
from gb.store.talk import fingerprint


class SwitchModel(Request, intent="dimaag", label="AI model ki setting", caution=Caution.COSTLY):
    """Say whether the model is in use, turn it off, or offer to turn it on."""

    switch: Literal["status", "on", "off"] = "status"


class AgreeToModel(Request, button="dimaag"):
    """Agree to send the chat's words under the notice, naming its host, that has this fingerprint."""

    host: int = 0


def _notice(ctx: ChatContext, model: LanguageModel, opening: str = "") -> list[Reply]:
    yes = AgreeToModel(fingerprint(model.host + WHAT_IS_SENT)).button("Haan, chalu karo (admins)")
    return ctx.say(
        f"{opening}Sab padh lo: chalu hua toh main ",
        Code(model.host),
        f" ke AI model se madad lunga. {WHAT_IS_SENT}",
        buttons=[[yes, DISMISS]],
        repeats_members=False,
    )


def switch(ctx: RequestContext, request: SwitchModel) -> list[Reply] | Done:
    model, is_on = ctx.services.model, agreed(ctx.chat, ctx.services)
    if request.switch == "on" and model and not is_on:
        ctx.require_admin()
        return _notice(ctx, model)
    if request.switch != "off":
        return ctx.say(*state(ctx), repeats_members=False)
    ctx.require_admin()
    ctx.chat.configure(model_host="")
    return Done(ctx.say(*state(ctx), repeats_members=False), SwitchModel("on") if is_on else None)


def agree(ctx: RequestContext, request: AgreeToModel) -> list[Reply]:
    if not (model := ctx.services.model) or request.host != fingerprint(model.host + WHAT_IS_SENT):
        raise Refusal(STALE_BUTTON)
    ctx.require_admin()
    ctx.chat.configure(model_host=model.host)
    return ctx.rewrite(f"{ctx.member.name} ne haan kar di. ", *state(ctx))


def ask_again(ctx: ChatContext) -> list[Reply]:
    """Withdraw the chat's consent and ask anew, if the operator has changed the model's host."""
    model = ctx.services.model
    if not model or ctx.chat.settings.model_host in ("", model.host):
        return []
    ctx.chat.configure(model_host="")
    ctx.topic = ctx.chat.settings.post_topic
    return _notice(ctx, model, "Operator ne AI model ka pata badla hai, toh woh abhi band hai. ")


def _dimaag(args: Arguments) -> SwitchModel:
    verb = args.split()[0]
    return SwitchModel("off" if verb in ("off", "band") else "on" if verb in ("on", "chalu") else "status")


FEATURE = Feature(
    handlers={SwitchModel: switch, AgreeToModel: agree},
    commands=[Command(("dimaag",), _dimaag, "on|off", "bahar ke AI model ki madad", for_admins=True)],
    ticks=[ask_again],
)

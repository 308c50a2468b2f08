"""/voice: the voice in which GB makes conversation in one chat."""

from gb.conversation.persona import folder
from gb.core.context import RequestContext
from gb.core.requests import Done, Outcome, Refusal
from gb.features.voices.requests import SetVoice


def set_voice(ctx: RequestContext, request: SetVoice) -> Outcome:
    library, current = ctx.services.library, folder(ctx.chat, ctx.services)
    undo = SetVoice("on", current.name) if current else SetVoice("off")
    if request.action == "off":
        ctx.chat.configure(voice="")
        return Done(ctx.say("Wapas apni awaaz mein."), undo)
    if chosen := library.folder(request.name.removesuffix("'s")):
        ctx.chat.configure(voice=chosen.name)
        return Done(ctx.say(f"🎭 Ab se main {chosen.name} hoon. Baat karke dekho. Band: /voice off"), undo)
    choices = f"Chuno: {', '.join(library.names())}. Aise: /voice wilde"
    if request.name:
        raise Refusal(f"Yeh awaaz nahi aati. {choices}")
    return ctx.say(f"Abhi: {current.name if current else 'apni awaaz'}. {choices}")

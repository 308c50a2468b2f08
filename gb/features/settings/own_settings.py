"""/chup and /gender: what each member can set for themselves, and for nobody else."""

from gb.core.context import RequestContext
from gb.core.requests import Done, Missing, Refusal
from gb.features.settings.requests import OptOut, RestoreOwnSettings, SetGender
from gb.messages import Reply
from gb.store.members import Members

_GENDERS = {"m": "m", "male": "m", "ladka": "m", "f": "f", "female": "f", "ladki": "f", "off": None}


def _change(ctx: RequestContext, news: str, **values: bool | str | None) -> Done:
    undo = RestoreOwnSettings(ctx.member.key, {name: getattr(ctx.member, name) for name in values})
    Members(ctx.chat).update(ctx.member, **values)
    return Done(ctx.say(news, repeats_members=False), undo)


def opt_out(ctx: RequestContext, request: OptOut) -> Done:
    if request.who.named and ctx.member.key not in request.who.named:
        raise Refusal("Yeh har koi sirf apne liye bol sakta hai: /chup", repeats_members=False)
    if request.switch == "on":
        news = "Theek hai 🤐 Ab tujhe na correction, na /g, na teri baatein quote. Wapas chalu: /chup"
        return _change(ctx, news, quiet=True)
    if request.switch == "off":
        return _change(ctx, "Chuppi khatam. Corrections aur /g wapas chalu.", quiet=False, uncorrected=False)
    if request.switch == "spelling":
        news = "Theek, ab teri spelling pe no comments. Wapas chalu: /chup spelling"
        return _change(ctx, news, uncorrected=True)
    news = "Theek, par /chup abhi bhi laga hai." if ctx.member.quiet else "Corrections wapas chalu."
    return _change(ctx, news, uncorrected=False)


def set_gender(ctx: RequestContext, request: SetGender) -> Done | None:
    """Set the asker's gender. A sentence about someone else is declined."""
    if set(request.who.named) - {ctx.member.key}:
        return None
    if not (word := request.subject.lower() or request.gender):
        raise Missing(
            "subject", "Taaki /g ka grammar sahi baithe: ladka, ladki, ya off?", ["ladka", "ladki", "off"]
        )
    if word not in _GENDERS:
        raise Refusal("Taaki /g ka grammar sahi baithe: /gender ladka, /gender ladki, ya /gender off")
    return _change(ctx, "Noted. Gaali ab sahi grammar mein milegi.", gender=_GENDERS[word])


def restore(ctx: RequestContext, request: RestoreOwnSettings) -> list[Reply]:
    if request.member != ctx.member.key:
        raise Refusal("Yeh har koi sirf apne liye badal sakta hai.", repeats_members=False)
    Members(ctx.chat).update(ctx.member, **request.values)
    return ctx.say("Theek, tumhari setting pehle jaisi kar di.", repeats_members=False)

"""/settings: the menu in which admins change how GB behaves in their chat."""

from typing import Any, NamedTuple

from gb.config import find_zone
from gb.core.context import RequestContext
from gb.core.requests import STALE_BUTTON, Done, Missing, Refusal
from gb.core.wording import in_rows
from gb.features.settings.requests import PressSetting, SetZone, ShowSettings
from gb.messages import Bold, Button, Part, Reply
from gb.statistics.views import WEEK


class Choice(NamedTuple):
    """A setting as the menu shows it."""

    label: str
    #: Each value that the setting can take, with its name on a button.
    values: dict[Any, str]


_SWITCH = {True: "✅", False: "❌"}
_ZONES = (
    *("Asia/Kolkata", "Asia/Karachi", "Asia/Kathmandu", "Asia/Dubai", "Asia/Singapore", "Australia/Sydney"),
    *("Europe/London", "Europe/Berlin", "America/New_York", "America/Chicago", "America/Los_Angeles", "UTC"),
)
#: By field of ChatSettings. One with two values flips at a press; the others open a page.
CHOICES = {
    "corrections": Choice("Corrections", _SWITCH),
    "apostrophes": Choice("Apostrophes", _SWITCH),
    "cooldown_minutes": Choice("Correction gap", {n: f"{n} min" for n in (0, 1, 5, 15, 60, 240)}),
    "severity": Choice("/g level", {1: "halka", 2: "tez", 3: "sabse tez"}),
    "chip_in": Choice("Beech mein bolna", {0: "kabhi nahi", 1: "1/din", 3: "3/din", 10: "10/din"}),
    "on_this_day": Choice("Aaj ke din (yaadein)", _SWITCH),
    "post_hour": Choice("Post time", {hour: f"{hour:02}:00" for hour in range(24)}),
    "zone": Choice("Zone", {zone: zone.rpartition("/")[2].replace("_", " ") for zone in _ZONES}),
}
_DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_HEADING: tuple[Part, ...] = (Bold("Settings"), "\nSirf admins badal sakte hain.")
_OTHER_ZONES = "\nKoi aur zone: /settings zone Africa/Nairobi"


def _menu(ctx: RequestContext) -> list[list[Button]]:
    settings = ctx.chat.settings
    buttons = []
    for field, (label, values) in CHOICES.items():
        value = getattr(settings, field)
        # A button names the value that it sets, so that two admins pressing it do not undo each other.
        choice = str(list(values).index(not value)) if values is _SWITCH else ""
        buttons.append(PressSetting(field, choice).button(f"{label}: {values.get(value, value)}"))
    days = [
        PressSetting("posts", str(day), not on).button(f"{_SWITCH[on]} {_DAYS[day]} {WEEK[day]}")
        for day, on in enumerate(settings.posts)
    ]
    if ctx.topic != settings.post_topic:
        days.append(PressSetting("topic").button("📌 Posts yahan bhejo"))
    return in_rows(buttons, 2) + in_rows(days, 2)


def _value_buttons(field: str) -> list[Button]:
    return [
        PressSetting(field, str(at)).button(name) for at, name in enumerate(CHOICES[field].values.values())
    ]


def show(ctx: RequestContext, request: ShowSettings) -> list[Reply]:
    if request.about == "swearing":
        level = CHOICES["severity"].values[ctx.chat.settings.severity]
        own = "Tumhara /chup laga hai; hatane ke liye" if ctx.member.quiet else "Apne liye poori band"
        text = f"Gaali ka level abhi “{level}” hai. Admin neeche se badal sakte hain. {own}: /chup"
        return ctx.say(text, buttons=[_value_buttons("severity")], repeats_members=False)
    if request.about == "quiet":
        text = (
            "Timer wala mute mere paas nahi hai. Corrections, roz ke posts aur beech mein bolna admin "
            "/settings se band kar sakte hain. Sirf apne liye: /chup"
        )
        return ctx.say(text, repeats_members=False)
    ctx.require_admin()
    return ctx.say(*_HEADING, buttons=_menu(ctx))


def set_zone(ctx: RequestContext, request: SetZone) -> Done:
    ctx.require_admin()
    if not request.subject:
        raise Missing("subject", "Kaun sa time zone? Sheher batao, jaise London.")
    if not (zone := find_zone(request.subject)):
        raise Refusal("Yeh time zone nahi mila. Aise: /settings zone Europe/London")
    undo = SetZone(ctx.chat.settings.zone)
    ctx.chat.configure(zone=zone)
    return Done(ctx.say(f"Time zone ab {zone}. Wahan abhi {ctx.chat.local(ctx.now):%H:%M} baje hain."), undo)


def press(ctx: RequestContext, request: PressSetting) -> list[Reply]:
    ctx.require_admin()
    field, choice = request.setting, int(request.choice) if request.choice.isdecimal() else -1
    if field == "topic":
        ctx.chat.configure(post_topic=ctx.topic)
    elif field in CHOICES and not request.choice:
        label, buttons = CHOICES[field].label, _value_buttons(field)
        page = [*in_rows(buttons, 4 if len(buttons) > 12 else 3), [PressSetting("menu").button("« Wapas")]]
        return ctx.rewrite(Bold(label), _OTHER_ZONES if field == "zone" else "", buttons=page)
    elif field in CHOICES and 0 <= choice < len(CHOICES[field].values):
        ctx.chat.configure(**{field: list(CHOICES[field].values)[choice]})
    elif field == "posts" and 0 <= choice < len(_DAYS):
        posts = list(ctx.chat.settings.posts)
        posts[choice] = request.on
        ctx.chat.configure(posts=tuple(posts))
    elif field != "menu":
        raise Refusal(STALE_BUTTON)
    return ctx.rewrite(*_HEADING, buttons=_menu(ctx))

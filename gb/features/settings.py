"""/settings for a chat's admins; /chup and /gender for each member."""

from dataclasses import replace
from typing import Any, NamedTuple

from gb.config import find_zone
from gb.features.common.context import STALE_BUTTON, ButtonContext, MemberContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent, as_command
from gb.features.common.formatting import in_rows
from gb.features.common.heard import Heard
from gb.language.tokens import tokenise
from gb.messages import Bold, Button, Part, Reply
from gb.statistics.views import WEEK
from gb.store.members import Members


class Choice(NamedTuple):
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
_SPELLING = frozenset({"spelling", "spellings", "correction", "corrections", "typo", "typos"})
_GENDER_WORDS = {
    word: gender
    for gender, words in {
        "f": "ladki ldki larki girl woman female she लड़की",
        "m": "ladka ldka larka ladke boy guy man male he लड़का",
        "off": "off hata reset remove clear forget",
    }.items()
    for word in words.split()
}
_DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_HEADING: tuple[Part, ...] = (Bold("Settings"), "\nSirf admins badal sakte hain.")
_OTHER_ZONES = "\nKoi aur zone: /settings zone Africa/Nairobi"


def _menu(ctx: MemberContext) -> list[list[Button]]:
    settings = ctx.chat.settings
    buttons = []
    for field, (label, values) in CHOICES.items():
        value = getattr(settings, field)
        # A button names the value that it sets, so that two admins pressing it do not undo each other.
        data = f"set:{field}:{list(values).index(not value)}" if values is _SWITCH else f"set:{field}"
        buttons.append(Button(f"{label}: {values.get(value, value)}", data))
    days = [
        Button(f"{_SWITCH[on]} {_DAYS[day]} {WEEK[day]}", f"set:posts:{day}:{int(not on)}")
        for day, on in enumerate(settings.posts)
    ]
    if ctx.topic != settings.post_topic:
        days.append(Button("📌 Posts yahan bhejo", "set:topic"))
    return in_rows(buttons, 2) + in_rows(days, 2)


def _values(field: str) -> list[Button]:
    return [Button(name, f"set:{field}:{at}") for at, name in enumerate(CHOICES[field].values.values())]


def settings(ctx: MessageContext) -> list[Reply]:
    ctx.require_admin()
    verb, rest = ctx.split()
    if verb in {"zone", "tz", "timezone"}:
        if not (zone := find_zone(rest)):
            raise Refusal("Yeh time zone nahi mila. Aise: /settings zone Europe/London")
        ctx.chat.configure(zone=zone)
        return ctx.say(f"Time zone ab {zone}. Wahan abhi {ctx.chat.local(ctx.now):%H:%M} baje hain.")
    return ctx.say(*_HEADING, buttons=_menu(ctx))


def pressed(ctx: ButtonContext) -> list[Reply]:
    ctx.require_admin()
    field = ctx.arg(0)
    if field in CHOICES and not ctx.arg(1):
        label, buttons = CHOICES[field].label, _values(field)
        page = [*in_rows(buttons, 4 if len(buttons) > 12 else 3), [Button("« Wapas", "set:menu")]]
        return ctx.rewrite(Bold(label), _OTHER_ZONES if field == "zone" else "", buttons=page)
    if field in CHOICES and ctx.number(1) < len(CHOICES[field].values):
        ctx.chat.configure(**{field: list(CHOICES[field].values)[ctx.number(1)]})
    elif field == "posts" and ctx.number(1) < len(_DAYS):
        posts = list(ctx.chat.settings.posts)
        posts[ctx.number(1)] = bool(ctx.number(2))
        ctx.chat.configure(posts=tuple(posts))
    elif field == "topic":
        ctx.chat.configure(post_topic=ctx.topic)
    elif field != "menu":
        raise Refusal(STALE_BUTTON)
    return ctx.rewrite(*_HEADING, buttons=_menu(ctx))


def chup(ctx: MessageContext) -> list[Reply]:
    words = ctx.args.lower().split()
    spelling = bool(_SPELLING.intersection(words))
    current = ctx.member.uncorrected if spelling else ctx.member.quiet
    switch = " ".join(word for word in words if word not in _SPELLING)
    if (on := {"on": True, "off": False, "": not current}.get(switch)) is None:
        raise Refusal("/chup sirf apne liye hota hai. Aise: /chup, ya /chup spelling")
    if spelling:
        Members(ctx.chat).update(ctx.member, uncorrected=on)
        news = "Theek, ab teri spelling pe no comments. Wapas chalu: /chup spelling"
        back = "Corrections wapas chalu." if not ctx.member.quiet else "Theek, par /chup abhi bhi laga hai."
    else:
        Members(ctx.chat).update(ctx.member, quiet=on, uncorrected=on and ctx.member.uncorrected)
        news = "Theek hai 🤐 Ab tujhe na correction, na /g, na teri baatein quote. Wapas chalu: /chup"
        back = "Chuppi khatam. Corrections aur /g wapas chalu."
    return ctx.say(news if on else back, repeats_members=False)


def gender(ctx: MessageContext) -> list[Reply]:
    known = {"m": "m", "male": "m", "ladka": "m", "f": "f", "female": "f", "ladki": "f", "off": None}
    if ctx.args.lower() not in known:
        raise Refusal("Taaki /g ka grammar sahi baithe: /gender ladka, /gender ladki, ya /gender off")
    Members(ctx.chat).update(ctx.member, gender=known[ctx.args.lower()])
    return ctx.say("Noted. Gaali ab sahi grammar mein milegi.")


def asked_settings(ctx: MessageContext, heard: Heard) -> list[Reply]:
    if heard.guess.variant == "swearing":
        level = CHOICES["severity"].values[ctx.chat.settings.severity]
        own = "Tumhara /chup laga hai; hatane ke liye" if ctx.member.quiet else "Apne liye poori band"
        text = f"Gaali ka level abhi “{level}” hai. Admin neeche se badal sakte hain. {own}: /chup"
        return ctx.say(text, buttons=[_values("severity")], repeats_members=False)
    if heard.guess.variant == "quiet":
        text = (
            "Timer wala mute mere paas nahi hai. Corrections, roz ke posts aur beech mein bolna admin "
            "/settings se band kar sakte hain. Sirf apne liye: /chup"
        )
        return ctx.say(text, repeats_members=False)
    return settings(replace(ctx, args=""))


def asked_chup(ctx: MessageContext, heard: Heard) -> list[Reply]:
    if heard.names and not heard.myself:
        raise Refusal("Yeh har koi sirf apne liye bol sakta hai: /chup", repeats_members=False)
    return chup(
        replace(ctx, args="spelling on" if heard.guess.variant == "spelling" else heard.guess.variant)
    )


def asked_gender(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    if heard.names:
        return None
    words = [token.word for token in tokenise(heard.text)]
    # In `ladka nahi, ladki hu` and `not a guy`, the denied word does not count.
    meant = {
        _GENDER_WORDS[word]
        for at, word in enumerate(words)
        if word in _GENDER_WORDS
        and "not" not in words[max(0, at - 2) : at]
        and {"nahi", "nhi", "नहीं"}.isdisjoint(words[at + 1 : at + 2])
    }
    return gender(replace(ctx, args=meant.pop() if len(meant) == 1 else ""))


FEATURE = Feature(
    commands=[
        Command(("chup",), chup, "[spelling]", "apne liye corrections, quotes aur /g band ya chalu"),
        Command(("gender",), gender, "ladka|ladki|off", "taaki /g ka grammar sahi baithe"),
        Command(("settings",), settings, "", "corrections, roz ke posts, time zone", for_admins=True),
    ],
    intents=[
        Intent("chup", asked_chup, "Mera /chup badlo", "chup", costly=True, answers_posts=True),
        Intent("gender", asked_gender, "Mera gender set karo", "gender", costly=True),
        Intent("settings", asked_settings, "Settings kholo", "settings"),
        Intent("zone", as_command(settings, "zone {subject}"), "Time zone badlo", "settings", costly=True),
    ],
    buttons={"set": pressed},
)

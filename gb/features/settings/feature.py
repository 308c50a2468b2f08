"""How settings are reached."""

from gb.core.arguments import Arguments, as_subject
from gb.core.declarations import Command, Feature
from gb.core.requests import Refusal
from gb.features.settings import chat_settings, own_settings
from gb.features.settings.requests import (
    OptOut,
    PressSetting,
    RestoreOwnSettings,
    SetGender,
    SetZone,
    ShowSettings,
)

_SPELLING = frozenset({"spelling", "spellings", "correction", "corrections", "typo", "typos"})


def _settings(args: Arguments) -> SetZone | ShowSettings:
    verb, rest = args.split()
    return SetZone(rest) if verb in ("zone", "tz", "timezone") else ShowSettings()


def _chup(args: Arguments) -> OptOut:
    """`/chup [spelling] [on|off]`. With neither `on` nor `off`, it flips the present setting."""
    words, member = args.text.lower().split(), args.roster.speaker
    assert member
    spelling = not _SPELLING.isdisjoint(words)
    current = member.uncorrected if spelling else member.quiet
    switch = " ".join(word for word in words if word not in _SPELLING)
    if (on := {"on": True, "off": False, "": not current}.get(switch)) is None:
        raise Refusal("/chup sirf apne liye hota hai. Aise: /chup, ya /chup spelling")
    if spelling:
        return OptOut("spelling" if on else "spelling_off")
    return OptOut("on" if on else "off")


FEATURE = Feature(
    handlers={
        ShowSettings: chat_settings.show,
        PressSetting: chat_settings.press,
        SetZone: chat_settings.set_zone,
        OptOut: own_settings.opt_out,
        SetGender: own_settings.set_gender,
        RestoreOwnSettings: own_settings.restore,
    },
    commands=[
        Command(("chup",), _chup, "[spelling]", "apne liye corrections, quotes aur /g band ya chalu"),
        Command(("gender",), as_subject(SetGender), "ladka|ladki|off", "taaki /g ka grammar sahi baithe"),
        Command(("settings",), _settings, "", "corrections, roz ke posts, time zone", for_admins=True),
    ],
)

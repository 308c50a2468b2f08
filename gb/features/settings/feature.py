"""How settings are reached."""

from gb.core.arguments import Arguments, as_subject
from gb.core.declarations import Command, Feature
from gb.core.requests import Refusal
from gb.features.settings import chat_settings, own_settings, requests

_SPELLING = frozenset({"spelling", "spellings", "correction", "corrections", "typo", "typos"})


def _settings(args: Arguments) -> requests.SetZone | requests.ShowSettings:
    verb, rest = args.split()
    return requests.SetZone(rest) if verb in ("zone", "tz", "timezone") else requests.ShowSettings()


def _chup(args: Arguments) -> requests.OptOut:
    """`/chup [spelling] [on|off]`. With neither `on` nor `off`, it flips the present setting."""
    words, member = args.text.lower().split(), args.roster.speaker
    assert member
    spelling = not _SPELLING.isdisjoint(words)
    current = member.uncorrected if spelling else member.quiet
    switch = " ".join(word for word in words if word not in _SPELLING)
    if (on := {"on": True, "off": False, "": not current}.get(switch)) is None:
        raise Refusal("/chup sirf apne liye hota hai. Aise: /chup, ya /chup spelling")
    if spelling:
        return requests.OptOut("spelling" if on else "spelling_off")
    return requests.OptOut("on" if on else "off")


FEATURE = Feature(
    handlers={
        requests.ShowSettings: chat_settings.show,
        requests.PressSetting: chat_settings.press,
        requests.SetZone: chat_settings.set_zone,
        requests.OptOut: own_settings.opt_out,
        requests.SetGender: own_settings.set_gender,
        requests.RestoreOwnSettings: own_settings.restore,
    },
    commands=[
        Command(("chup",), _chup, "[spelling]", "apne liye corrections, quotes aur /g band ya chalu"),
        Command(
            ("gender",), as_subject(requests.SetGender), "ladka|ladki|off", "taaki /g ka grammar sahi baithe"
        ),
        Command(("settings",), _settings, "", "corrections, roz ke posts, time zone", for_admins=True),
    ],
)

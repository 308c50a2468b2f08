"""Finds a number or a time word that stands beside a time and that nothing explains.

With `T` for the words read as a time, "kal 5 baje 20 yaad dilana" is `T T T #20 _ _`: the 20 may be minutes
or a date. In "kal 5 baje 2 kg aloo", `T T T #2 ? ?`, the 2 counts something and is the subject's.
"""

import re

from gb.talk.reminders.amounts import UNIT
from gb.talk.reminders.when import When
from gb.talk.reminders.words import row

_NUMBER = r"(?:[#=](?:[0-2]?\d|3[01])(?:[:./-]\d+)* |[#=][3-5][05] )"
_LOOSE = rf"(?:{_NUMBER}|{UNIT}|(?:next|past|half|quarter|sawa|sadhe|paune|date|th|am|pm|bajkar|m\d+) )"
_JOINT = r"(?:(?:ka|ko|se|from|after|then|before|to|and|or) )"
_BEFORE = re.compile(rf"(?<!\S)(?P<named>\? )?(?P<loose>{_LOOSE}+){_JOINT}{{0,2}}T ")
_AFTER = re.compile(
    rf"T (?:(?:ka|and|or|to|then) )?{_LOOSE}++(?:$|(?:_|T|to|that|about|ko|pe|after|before) )"
    r"|T (?:past|bajkar|then next) "
)


def unexplained(before: list[str], after: list[str], when: When) -> bool:
    """Given the symbols as they were before and after the time was read."""
    line = row(["T" if new == "_" != old else new for old, new in zip(before, after, strict=True)])
    line = re.sub(r"(?<=ka )day |(?<=wala )day ", "? ", line)  # "shaadi ke din"
    has_day = when.dated or when.unit or when.instant
    # "Chapter 5" and "sports day" are names, where the time has a day of its own.
    return bool(_AFTER.search(line)) or any(
        not (match["named"] and has_day and re.fullmatch(rf"{_NUMBER}|{UNIT}", match["loose"]))
        for match in _BEFORE.finditer(line)
    )

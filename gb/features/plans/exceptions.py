"""Finds who is left out in `Ravi ke alawa` and `except me`."""

import re

from gb.features.common.context import MessageContext
from gb.features.common.heard import Heard

_BEFORE_NAMES = re.compile(
    r"(?i)\b(?:except|excluding|other than|apart from|(?:every|any)(?:one|body) but|but not)\b"
)
_AFTER_NAMES = re.compile(r"(?i)\b(?:ch+od\s*(?:ke|ka?r|k)|ala+[vw]a|si[vw]a+y?)\b|छोड़|अलावा")
_ME = re.compile(r"(?i)\b(?:mujh\w*|mere|myself|me(?!\s+se))\b")


def left_out(ctx: MessageContext, heard: Heard) -> set[int]:
    """Members' keys."""
    if but := _BEFORE_NAMES.search(heard.text):
        start, end = but.end(), len(heard.text)
    elif but := _AFTER_NAMES.search(heard.text):
        start, end = 0, but.start()
    else:
        return set()
    keys = {member.key for name in heard.names if start <= name.start < end for member in name.members}
    return keys | {ctx.member.key} if _ME.search(heard.text[start:end]) else keys

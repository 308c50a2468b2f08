"""Twemoji's pictures, since no font that matplotlib can draw has emoji in colour."""

from functools import cache
from io import BytesIO
from zipfile import ZipFile

import regex
from PIL import Image

from gb.language.emoji import usual_form
from gb.shipped import DATA

ARCHIVE = DATA / "emoji" / "twemoji.zip"
#: One whole emoji, such as `👍🏽`. Splitting by it leaves the emoji at the odd places.
EMOJI = regex.compile(r"((?=[\p{ExtPict}\p{RI}\p{EMod}]|[0-9#*]\ufe0f?\u20e3)\X)")


def file_name(emoji: str) -> str:
    return "-".join(f"{ord(part):x}" for part in usual_form(emoji) if part != "\ufe0f") + ".png"


@cache
def _archive() -> ZipFile:
    return ZipFile(BytesIO(ARCHIVE.read_bytes()))


def has_picture(emoji: str) -> bool:
    return file_name(emoji) in _archive().NameToInfo


def picture(emoji: str, size: int) -> Image.Image:
    image = Image.open(BytesIO(_archive().read(file_name(emoji)))).convert("RGBA")
    return image.resize((size, size), Image.Resampling.LANCZOS)

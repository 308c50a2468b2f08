"""Emoji that differ only in skin tone, or in the selector that colours them, count as one."""

import regex

#: A selector, or the skin tone of `👍🏽`.
_VARIATION = regex.compile(r"[\ufe0e\ufe0f]|(?<=.)\p{EMod}")
#: Phones show these, such as `❤`, in black and white unless the selector follows.
_PLAIN_BY_DEFAULT = regex.compile(r"[\p{Emoji}--\p{Emoji_Presentation}]", regex.VERSION1)


def usual_form(emoji: str) -> str:
    """Return an emoji in colour and with no skin tone: `❤️` for `❤`, and `👍` for `👍🏽`."""
    return _PLAIN_BY_DEFAULT.sub("\\g<0>\ufe0f", _VARIATION.sub("", emoji))

"""Text and entities as Telegram makes them, from HTML or from what a member types."""

import re
from html import unescape
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]

_TAGS = {"b": "bold", "i": "italic", "code": "code", "pre": "pre", "a": "text_link"}
_TAGS |= {"tg-spoiler": "spoiler", "blockquote": "blockquote"}
#: Telegram still finds links and @names inside these.
_STYLES = ("bold", "italic", "spoiler", "blockquote")
_PIECE = re.compile(r'<(?P<close>/?)(?P<tag>[a-z-]+)(?: href="(?P<href>[^"]*)")?>|(?P<text>[^<]+)|<')
_ESCAPE = re.compile(r"&(?:lt|gt|amp|quot|#\d+|#x[0-9a-fA-F]+);")
_DETECTED = re.compile(
    r"(?P<url>https?://[\w.-]+\.[a-z]{2,}(?:/\S*)?)"
    r"|(?<![\w/])(?P<bot_command>/[A-Za-z0-9_]+(?:@\w+)?)|(?<!\w)(?P<mention>@[A-Za-z0-9_]{2,32})"
)
MAX_ENTITIES = 100


def units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def covered(text: str, entity: Json) -> str:
    start = 2 * entity["offset"]
    return text.encode("utf-16-le")[start : start + 2 * entity["length"]].decode("utf-16-le")


def detect(text: str) -> list[Json]:
    """The links, commands and @names that Telegram finds by itself."""
    return [
        {"type": match.lastgroup, "offset": units(text[: match.start()]), "length": units(match[0])}
        for match in _DETECTED.finditer(text)
    ]


def parse_html(markup: str) -> tuple[str, list[Json]]:
    """Raises ValueError, in Telegram's words, for bad markup."""
    text = ""
    entities: list[Json] = []
    opened: list[tuple[str, str, int]] = []
    for piece in _PIECE.finditer(markup):
        if piece["text"]:
            text += _ESCAPE.sub(lambda escape: unescape(escape[0]), piece["text"])
        elif piece["tag"] not in _TAGS:
            raise ValueError(f"can't parse entities: Unsupported start tag at byte offset {piece.start()}")
        elif not piece["close"]:
            opened.append((piece["tag"], unescape(piece["href"] or ""), units(text)))
        elif not opened or opened[-1][0] != piece["tag"]:
            raise ValueError(f"can't parse entities: Unmatched end tag at byte offset {piece.start()}")
        else:
            tag, href, start = opened.pop()
            entity = {"type": _TAGS[tag], "offset": start, "length": units(text) - start}
            if user := re.fullmatch(r"tg://user\?id=(\d+)", href):
                person = {"id": int(user[1]), "is_bot": False, "first_name": covered(text, entity)}
                entity |= {"type": "text_mention", "user": person}
            elif tag == "a":
                if not re.match(r"https?://\S+$", href):
                    raise ValueError("Wrong HTTP URL")
                entity["url"] = href
            if entity["length"]:
                entities.append(entity)
    if opened:
        raise ValueError("can't parse entities: Can't find end tag corresponding to start tag")

    del entities[MAX_ENTITIES:]
    solid = [(e["offset"], e["offset"] + e["length"]) for e in entities if e["type"] not in _STYLES]
    for found in detect(text):
        if not any(a < found["offset"] + found["length"] and found["offset"] < b for a, b in solid):
            entities.append(found)
    return text, sorted(entities, key=lambda entity: entity["offset"])

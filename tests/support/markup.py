"""Text and entities as Telegram makes them. The parsing is done by TDLib, Telegram's own library."""

import json
from typing import Any, TypeAlias

import tdjson

Json: TypeAlias = dict[str, Any]

#: The Bot API's names for TDLib's types of entity. It leaves media timestamps and card numbers out.
_TYPES = {
    "Bold": "bold",
    "BotCommand": "bot_command",
    "Cashtag": "cashtag",
    "Code": "code",
    "EmailAddress": "email",
    "Hashtag": "hashtag",
    "Mention": "mention",
    "MentionName": "text_mention",
    "Pre": "pre",
    "Spoiler": "spoiler",
    "TextUrl": "text_link",
    "Url": "url",
}
#: Telegram still finds links, commands and @names inside these.
_STYLES = ("bold", "spoiler")
MAX_ENTITIES = 100


def _tdlib(method: str, **params: Any) -> Json:
    """Call one of the methods that need no network. Raises ValueError with TDLib's reason."""
    answer = json.loads(tdjson.td_execute(json.dumps({"@type": method, **params}).encode()))
    if answer["@type"] == "error":
        raise ValueError(answer["message"])
    return answer


_tdlib("setLogVerbosityLevel", new_verbosity_level=0)


def units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def covered(text: str, entity: Json) -> str:
    start = 2 * entity["offset"]
    return text.encode("utf-16-le")[start : start + 2 * entity["length"]].decode("utf-16-le")


def detect(text: str) -> list[Json]:
    """The links, commands and @names that Telegram finds by itself."""
    # TDLib refuses half a surrogate pair. Its stand-in is as wide.
    valid = text.encode(errors="replace").decode()
    return _as_bot_api(text, _tdlib("getTextEntities", text=valid)["entities"])


def parse_html(markup: str) -> tuple[str, list[Json]]:
    """The text and entities of a message. Raises ValueError, in Telegram's words, for bad markup."""
    parsed = _tdlib("parseTextEntities", text=markup, parse_mode={"@type": "textParseModeHTML"})
    text = parsed["text"]
    entities = _as_bot_api(text, parsed["entities"])[:MAX_ENTITIES]
    solid = [(e["offset"], e["offset"] + e["length"]) for e in entities if e["type"] not in _STYLES]
    for found in detect(text):
        if not any(a < found["offset"] + found["length"] and found["offset"] < b for a, b in solid):
            entities.append(found)
    return text, sorted(entities, key=lambda entity: entity["offset"])


def _as_bot_api(text: str, found: list[Json]) -> list[Json]:
    entities = []
    for each in found:
        details = each["type"]
        if kind := _TYPES.get(details["@type"].removeprefix("textEntityType")):
            entity = {"type": kind, "offset": each["offset"], "length": each["length"]}
            if "url" in details:
                entity["url"] = details["url"]
            if "user_id" in details:
                entity["user"] = {
                    "id": details["user_id"],
                    "is_bot": False,
                    "first_name": covered(text, entity),
                }
            entities.append(entity)
    return entities

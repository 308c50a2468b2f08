"""Examples from public corpora: requests that real people wrote, and ordinary talk that asks for nothing."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random

from gb.chatter.distress import is_distress
from tools.corpora import lines
from tools.intents.examples import Example
from tools.intents.taggers import terms

#: GB's intent and variant for those of Hinglish-TOP. Any other is something that GB cannot do.
_TOP = {
    **dict.fromkeys(("CREATE_REMINDER", "CREATE_ALARM", "CREATE_TIMER"), "remind"),
    **dict.fromkeys(("DELETE_REMINDER", "DELETE_ALARM", "DELETE_TIMER"), "reminders cancel"),
    **dict.fromkeys(("GET_REMINDER", "GET_ALARM"), "reminders list"),
    **dict.fromkeys(("UPDATE_ALARM", "UPDATE_REMINDER_DATE_TIME"), "reminders change"),
    "GET_WEATHER": "cannot weather",
    "SEND_MESSAGE": "cannot call",
    "PLAY_MUSIC": "cannot music",
    **dict.fromkeys(
        ("GET_INFO_TRAFFIC", "GET_ESTIMATED_DURATION", "GET_DIRECTIONS", "GET_DISTANCE"), "cannot traffic"
    ),
}
_TOP_ROLES = {"TODO": "text", "ALARM_NAME": "text", "TIMER_NAME": "text", "PERSON_REMINDED": "who"}
_TOP_ROLES |= dict.fromkeys(("DATE_TIME", "RECURRING_DATE_TIME", "DATE_TIME_RECURRING", "PERIOD"), "when")
#: The same for CLINC150. An empty one is left out, since its rows mix several of GB's intents.
_CLINC = {
    **dict.fromkeys(("alarm", "timer", "reminder_update"), "remind"),
    "reminder": "",
    "calculator": "sum",
    "flip_coin": "choose toss",
    "roll_dice": "choose dice",
    "what_can_i_ask_you": "help",
    "weather": "cannot weather",
    "translate": "cannot translate",
    **dict.fromkeys(("traffic", "directions", "distance"), "cannot traffic"),
    **dict.fromkeys(("play_music", "next_song", "what_song", "update_playlist"), "cannot music"),
    **dict.fromkeys(("make_call", "text"), "cannot call"),
    **dict.fromkeys(("order", "uber", "book_flight", "book_hotel", "pay_bill", "transfer"), "cannot order"),
    **dict.fromkeys(
        ("shopping_list", "shopping_list_update", "todo_list", "todo_list_update", "calendar"), ""
    ),
    **dict.fromkeys(
        ("calendar_update", "definition", "time", "date", "cancel", "repeat", "change_user_name"), ""
    ),
    **dict.fromkeys(
        ("user_name", "report_fraud", "report_lost_card", "lost_luggage", "oos", "spending_history"), ""
    ),
    **dict.fromkeys(("yes", "no", "maybe"), "talk"),
}
#: How many lines of ordinary talk each corpus gives.
_TALK = {
    "hinglish/cmu_dog": 7000,
    "hinglish/phinc": 10_000,
    "hinglish/sentimix": 5000,
    "hinglish/ruhsold": 800,
    "english/chitchat": 11_000,
    "english/ubuntu_irc": 5000,
    "english/goemotions": 4000,
    "english/self_dialogue": 3000,
}
_MOST_WORDS = 22
#: These signs mean something in an example.
_PLAIN = str.maketrans("[]{}()|\\", " " * 8)


def _example(label: str, line: str, *, marked: bool = False) -> Example:
    intent, _, variant = label.partition(" ")
    return Example(intent, variant, line, marked, own=False)


def _rows(folder: Path, name: str) -> Iterator[dict[str, str]]:
    return map(json.loads, lines(folder / "requests" / f"{name}.jsonl"))


def _marked(text: str, slots: list[list[str]]) -> str | None:
    """The text with its slots in brackets. None if one of them is of an unknown kind, or cannot be placed."""
    pieces, done = [], 0
    for name, words in slots:
        if name == "METHOD_TIMER":
            continue
        if name not in _TOP_ROLES or (at := text.find(words, done)) < 0:
            return None
        # The corpus marks this particle in half of its rows, and GB's examples never do.
        words = words.removesuffix(" ke liye")
        pieces += [text[done:at], f"[{words}]({_TOP_ROLES[name]})"]
        done = at + len(words)
    return "".join([*pieces, text[done:]])


def real_requests(folder: Path) -> Iterator[Example]:
    for row in _rows(folder, "top"):
        label, text = _TOP.get(row["intent"], "cannot other"), row["text"].translate(_PLAIN)
        marked = _marked(text, row["slots"]) if label == "remind" else None  # type: ignore[arg-type]
        if label != "cannot other" or not any(
            word in row["intent"] for word in ("REMINDER", "ALARM", "TIMER")
        ):
            yield _example(label, marked or text, marked=bool(marked))
    for row in _rows(folder, "clinc"):
        if label := _CLINC.get(row["intent"], "talk" if row["domain"] == "small_talk" else "cannot other"):
            yield _example(label, row["text"].translate(_PLAIN))


def ordinary_talk(folder: Path) -> Iterator[Example]:
    for name, count in _TALK.items():
        short = sorted({line for line in lines(folder / f"{name}.txt") if len(line.split()) <= _MOST_WORDS})
        for line in Random(0).sample(short, min(count, len(short))):
            # Nobody has labelled these, and a few tell of real despair.
            if not is_distress(line, terms()):
                yield _example("talk", line.translate(_PLAIN))

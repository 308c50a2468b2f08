"""The list of features, by their area of `/help`. A shared request goes to its handlers in this order."""

from importlib import import_module

from gb.core.declarations import Area, Feature, Registry
from gb.dialogue.feature import FEATURE as DIALOGUE


def _features(*folders: str) -> list[Feature]:
    return [import_module(f"gb.features.{folder}.feature").FEATURE for folder in folders]


AREAS = (
    Area(
        "notes",
        "📝 Notes, reminders",
        ("yaad rakh wifi password hunter2", "kal 6 baje chai yaad dilana"),
        _features("notes", "reminders", "restoring"),
    ),
    Area(
        "plans",
        "🗓 Plans, hisaab",
        ("Goa ya Manali ka poll bana", "maine dinner ke 2400 diye, sab mein baant", "4500 ka 18%"),
        _features("polls", "calling", "lists", "money", "circles", "everyday"),
    ),
    Area(
        "incidents",
        "😂 Kaand, yaadein",
        ("koi kaand suna", "aaj ke din pichle saal kya hua tha"),
        _features("incidents", "nostalgia"),
    ),
    Area(
        "gaalis",
        "🤬 Gaali, roast",
        ("sabse zyada gaali kisne di?", "mujhe roast kar"),
        _features("gaalis", "banter"),
    ),
    Area("spelling", "✏️ Spelling", ("meri spelling mat sudhaar",), _features("roman", "spelling")),
    Area("stats", "📊 Stats", ("mere stats dikha", "sabse zyada kaun bolta hai?"), _features("stats")),
    Area(
        "memory",
        "🔎 Purani chat",
        ("maine kya miss kiya?", "goa trip dhoond"),
        _features("memory", "lookups", "importing"),
    ),
    Area(
        "talk",
        "🎭 Baatein, nakal",
        ("ek joke suna", "meri nakal kar"),
        _features("therapist", "model", "voices"),
    ),
    Area(
        "settings",
        "⚙️ Settings",
        ("settings dikha",),
        [
            *_features("settings", "nicknames", "merging", "greeting", "help"),
            DIALOGUE,
        ],
    ),
    Area("privacy", "🔒 Privacy", ("tu kya save karta hai?",), _features("privacy")),
)
REGISTRY = Registry(AREAS)

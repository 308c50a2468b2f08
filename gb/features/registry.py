"""The list of features, by their area of `/help`. Listeners are tried in this order."""

from importlib import import_module

from gb.features.common.declaration import Area, Registry

AREAS = (
    Area(
        "notes",
        "📝 Notes, reminders",
        ("yaad rakh wifi password hunter2", "kal 6 baje chai yaad dilana"),
        (
            "notes",
            "undo",
            "reminders.commands",
        ),
    ),
    Area(
        "plans",
        "🗓 Plans, hisaab",
        ("Goa ya Manali ka poll bana", "maine dinner ke 2400 diye, sab mein baant", "4500 ka 18%"),
        (
            "plans.polls",
            "plans.everyone",
            "plans.picking",
            "plans.lists",
            "money.accounts",
            "occasions.asking",
            "occasions.wishing",
            "everyday.dates",
            "everyday.sums",
            "everyday.cannot",
        ),
    ),
    Area(
        "incidents",
        "😂 Kaand, yaadein",
        ("koi kaand suna", "aaj ke din pichle saal kya hua tha"),
        (
            "incidents",
            "nostalgia.offers",
            "nostalgia.on_this_day",
            "nostalgia.reactions",
            "nostalgia.quiz",
        ),
    ),
    Area(
        "gaalis",
        "🤬 Gaali, roast",
        ("sabse zyada gaali kisne di?", "mujhe roast kar"),
        (
            "gaalis.insults",
            "gaalis.gaali_rules",
            "gaalis.leaderboard",
            "banter.sparring",
            "banter.roast",
        ),
    ),
    Area(
        "spelling",
        "✏️ Spelling",
        ("meri spelling mat sudhaar",),
        (
            "roman",
            "spelling.corrections",
            "spelling.learned_words",
        ),
    ),
    Area(
        "stats",
        "📊 Stats",
        ("mere stats dikha", "sabse zyada kaun bolta hai?"),
        (
            "stats.pictures",
            "stats.report",
            "stats.standings",
            "stats.daily_posts",
        ),
    ),
    Area(
        "memory",
        "🔎 Purani chat",
        ("maine kya miss kiya?", "goa trip dhoond"),
        (
            "memory.catch_up",
            "memory.counting",
            "memory.search",
            "memory.answers",
            "memory.topics",
            "importing.steps",
            "importing.offering",
            "importing.running",
        ),
    ),
    Area(
        "talk",
        "🎭 Baatein, nakal",
        ("ek joke suna", "meri nakal kar"),
        (
            "conversation.small_talk",
            "conversation.unsure",
            "conversation.noting",
            "conversation.questions",
            "conversation.candidates",
            "conversation.chipping_in",
            "conversation.therapist",
            "model.consent",
            "model.talking",
            "voices.mimicry",
            "voices.asli",
            "voices.persona",
            "voices.duel",
            "voices.aphasia",
            "voices.training",
        ),
    ),
    Area(
        "settings",
        "⚙️ Settings",
        ("settings dikha",),
        (
            "settings",
            "nicknames",
            "merging",
            "greeting",
            "help",
        ),
    ),
    Area(
        "privacy",
        "🔒 Privacy",
        ("tu kya save karta hai?",),
        ("privacy",),
    ),
)
MODULES = [name for area in AREAS for name in area.modules]

REGISTRY = Registry({name: import_module(f"gb.features.{name}").FEATURE for name in MODULES}, AREAS)

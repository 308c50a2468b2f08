"""The list of features, in the order of `/help`."""

from importlib import import_module

from gb.features.common.declaration import Registry

MODULES = (
    "notes",
    "undo",
    "reminders.commands",
    "incidents",
    "nostalgia.offers",
    "nostalgia.reactions",
    "gaalis.insults",
    "gaalis.gaali_rules",
    "gaalis.leaderboard",
    "banter.sparring",
    "banter.roast",
    "roman",
    "spelling.corrections",
    "spelling.learned_words",
    "stats.pictures",
    "stats.standings",
    "stats.daily_posts",
    "memory.catch_up",
    "memory.counting",
    "memory.search",
    "memory.answers",
    "memory.topics",
    "everyday.dates",
    "everyday.sums",
    "everyday.cannot",
    "conversation.small_talk",
    "conversation.unsure",
    "conversation.noting",
    "conversation.questions",
    "conversation.candidates",
    "conversation.chipping_in",
    "conversation.therapist",
    "voices.mimicry",
    "voices.asli",
    "voices.persona",
    "voices.duel",
    "voices.aphasia",
    "voices.training",
    "settings",
    "nicknames",
    "merging",
    "privacy",
    "greeting",
    "help",
)

REGISTRY = Registry([import_module(f"gb.features.{name}").FEATURE for name in MODULES])

"""The commands that Telegram offers on `/`. They are few, since `/help` has the rest."""

from collections.abc import Iterable

from telegram import (
    BotCommand,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllPrivateChats,
    BotCommandScopeDefault,
)

from gb.registry import REGISTRY


def _menu(names: Iterable[str]) -> list[BotCommand]:
    return [BotCommand(name, REGISTRY.by_name[name].summary) for name in names]


_MEMBERS = _menu(("help", "r", "yk", "yd", "bj", "g", "a", "new", "remind", "summary", "stats", "privacy"))
# Telegram shows only the narrowest scope's list, so this repeats the members'.
_ADMINS = _MEMBERS + _menu(command.names[0] for command in REGISTRY.commands if command.for_admins)
_PRIVATE = _menu(("help", "yk", "yd", "bj", "remind", "reminders", "list", "new", "import", "privacy"))

BY_SCOPE = (
    (BotCommandScopeDefault(), _MEMBERS),
    (BotCommandScopeAllChatAdministrators(), _ADMINS),
    (BotCommandScopeAllPrivateChats(), _PRIVATE),
)

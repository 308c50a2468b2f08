"""Builds the objects that the commands need, once."""

import os
import stat
import time
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from gb import config
from gb.errors import GBError
from gb.language.engine import Engine
from gb.store.chats import Chat, Chats
from gb.store.database import Database

if TYPE_CHECKING:
    from gb.bot import Bot


@cache
def settings() -> config.Settings:
    return config.load(os.environ)


@cache
def database() -> Database:
    home = settings().home
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Also when the operator made the folder. One that is shared, such as /tmp, is left as it is.
    with suppress(PermissionError):
        if not home.stat().st_mode & stat.S_ISVTX:
            home.chmod(0o700)
    return Database(settings().database)


@cache
def engine() -> Engine:
    return Engine(settings().home / "cache")


def find_chat(chat_id: int) -> Chat | None:
    if abs(chat_id) >= 2**63:
        raise GBError(f"{chat_id} is not a chat id.")
    return Chats(database()).find(chat_id)


def known_chat(chat_id: int) -> Chat:
    if not (chat := find_chat(chat_id)):
        raise GBError(f"There is no chat {chat_id}. `gb chats` lists the ids.")
    return chat


def chat_to_fill(chat_id: int) -> Chat:
    """Return the chat, made if GB has not met it yet. That does not make it served."""
    with database().transaction():
        return find_chat(chat_id) or Chats(database()).open(chat_id, "", settings().timezone)


def bot(listed: Collection[int], *, pairing: bool) -> "Bot":
    return bot_in(settings().home, database(), engine(), listed, pairing=pairing)


def bot_in(home: Path, db: Database, engine: Engine, listed: Collection[int], *, pairing: bool) -> "Bot":
    from gb.adapters.language_model import ChatEndpoint
    from gb.adapters.wikipedia import Wikipedia
    from gb.bot import Bot
    from gb.core.services import Services
    from gb.handlers.access import ChatAccess
    from gb.subprocesses import Subprocesses

    url = settings().wikipedia_url
    wikipedia = Wikipedia(url, settings().contact) if url else None
    model = ChatEndpoint(chosen) if (chosen := settings().model) else None
    services = Services(home, engine, Subprocesses(home), wikipedia, time.time, Random(), model)
    return Bot(db, ChatAccess(db, listed, settings().timezone, pairing=pairing), services)

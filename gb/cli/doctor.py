"""`gb doctor`: checks the set-up, changes nothing, and says how to mend each fault."""

import os
import shutil
import sqlite3
import stat
import tempfile
import time
from collections.abc import Iterator
from typing import Literal, NamedTuple

import typer

from gb.chatter.rules import SmallTalk
from gb.chatter.voices.damage import damaged_in
from gb.chatter.voices.library import Library
from gb.cli import assembly
from gb.config import ModelSettings, Settings
from gb.errors import GBError
from gb.language.terms import Terms
from gb.language.translit import Transliterator
from gb.logs import start_logging
from gb.store import backups, recovery
from gb.store.database import may_pass

_MB = 10**6
_LEAST_FREE = 20 * _MB
_SEE_ALL = "Make GB a group admin, or send /setprivacy to @BotFather, choose Disable, and re-add GB."
#: As hard as a member's question, so that a reasoning model thinks as long over it.
_MODEL_PROBE = ("Answer in two short sentences of Hinglish (Hindi in Roman letters).", "Why is the sky blue?")


class Finding(NamedTuple):
    """The result of one check, with its remedy."""

    level: Literal["ok", "warn", "FAIL"]
    subject: str
    detail: str
    remedy: str = ""


def doctor() -> None:
    """Check the token, chats, database, voices and more, and say how to mend each. Changes nothing."""
    settings = assembly.settings()
    start_logging(settings.token)
    failed = False
    for level, subject, detail, remedy in _findings(settings):
        print(f"{level:<5} {subject}: {detail}" + (f"\n      {remedy}" if remedy else ""), flush=True)
        failed |= level == "FAIL"
    if failed:
        raise typer.Exit(1)


def _findings(settings: Settings) -> Iterator[Finding]:
    for subject, check in (("Folder", _folder), ("Disk", _disk)):
        try:
            yield check(settings)
        except OSError as error:
            yield Finding("FAIL", subject, f"{error}.", "Check GB_HOME, and run this as the bot's user.")
    finding, known = _database(settings)
    yield finding
    chats = known or []
    paired = {chat.id for chat in chats if chat.paired}
    today = {address: chat.id for chat in chats for address in chat.addresses}
    served = paired | {today.get(listed, listed) for listed in settings.chats}
    if served:
        yield Finding("ok", "Chats", f"{len(paired)} paired, {len(settings.chats)} in GB_CHATS.")
    elif known is not None:
        remedy = "Send the bot the /start code that `gb run` prints, then add it to a group. Or set GB_CHATS."
        yield Finding("warn", "Chats", "none is served yet.", remedy)
    yield from _telegram(settings, sorted(chat for chat in served if chat < 0))
    yield from _backup(settings)
    yield from _voices(settings)
    yield from _aiml(settings)
    if settings.wikipedia_url and not settings.contact:
        remedy = "Set GB_CONTACT to your email or web address. It is sent to Wikipedia alone."
        yield Finding("warn", "Wikipedia", "it allows few requests from a bot with no contact.", remedy)
    if settings.model:
        yield from _model(settings.model)
    yield _shaping()


def _model(chosen: ModelSettings) -> Iterator[Finding]:
    from gb.adapters.language_model import ChatEndpoint, Refused
    from gb.conversation.model.asking import SECONDS
    from gb.core.language_model import ModelFailed

    endpoint, began = ChatEndpoint(chosen), time.monotonic()
    try:
        # Longer than a member waits, since Ollama stops loading a model when its client hangs up.
        endpoint.complete(*_MODEL_PROBE, 5 * SECONDS)
    except ModelFailed as error:
        reason = f" ({error.reason})" if isinstance(error, Refused) and error.reason else ""
        remedy = (
            "Check GB_LLM_URL (it mostly ends in /v1), GB_LLM_MODEL, NO_PROXY and, for 401 or 403, "
            "GB_LLM_KEY. If the model thinks for too long, choose one that does not."
        )
        yield Finding("FAIL", "Model", f"{endpoint.host}: {error}{reason}.", remedy)
    else:
        if (took := time.monotonic() - began) <= SECONDS:
            yield Finding("ok", "Model", f"{chosen.name} answers at {endpoint.host}.")
        else:
            remedy = "Run this again, in case it was loading. If it is still slow, choose a faster model."
            yield Finding("FAIL", "Model", f"it took {took:.0f} s, and GB waits {SECONDS:.0f}.", remedy)
    if chosen.url.startswith("http:") and not endpoint.is_local:
        yield Finding("warn", "Model", "chats' text and the key travel unencrypted.", "Use an https address.")


def _folder(settings: Settings) -> Finding:
    home = settings.home
    nearest = next(path for path in (home, *home.parents) if path.exists())
    if not nearest.is_dir():
        return Finding("FAIL", "Folder", f"{nearest} is a file.", "Set GB_HOME to a folder.")
    files = [*home.glob(f"{settings.database.name}*"), *home.glob("*.lock"), *home.glob("backups")]
    for path in (nearest, *files):
        if not os.access(path, os.R_OK | os.W_OK) and path.exists():
            remedy = f"Run this as the bot's user, or give that user the folder: chown -R USER {home}"
            return Finding("FAIL", "Folder", f"{path} cannot be read and written by this user.", remedy)
    if nearest != home:
        return Finding("ok", "Folder", f"{home} will be made at the first start.")
    mode = home.stat().st_mode
    if mode & stat.S_ISVTX:
        return Finding("warn", "Folder", f"{home} is shared.", "Set GB_HOME to a folder of GB's own.")
    if os.name == "posix" and mode & 0o077:
        return Finding("warn", "Folder", f"other users can look into {home}.", f"Run: chmod 700 {home}")
    return Finding("ok", "Folder", f"{home} is private.")


def _disk(settings: Settings) -> Finding:
    free = shutil.disk_usage(next(p for p in (settings.home, *settings.home.parents) if p.exists())).free
    size = settings.database.stat().st_size if settings.database.exists() else 0
    detail = f"{free // _MB:,} MB free; the database takes {size / _MB:,.1f} MB."
    wanted = backups.room_wanted(settings.database)
    if free >= wanted:
        return Finding("ok", "Disk", detail)
    remedy = f"Free some space. GB wants {wanted // _MB:,} MB, to grow and to back itself up."
    return Finding("FAIL" if free < _LEAST_FREE else "warn", "Disk", detail, remedy)


def _database(settings: Settings) -> tuple[Finding, list[recovery.Known] | None]:
    """Check the database, and return its chats too if they can be read."""
    path = settings.database
    try:
        if not path.exists():
            remedy = "`gb run` makes it. If the bot has run before, give this command the same GB_HOME."
            return Finding("warn", "Database", "there is none yet.", remedy), []
        return Finding("ok", "Database", "it passed the integrity check."), recovery.examine(path)
    except GBError as error:
        return Finding("FAIL", "Database", str(error)), None
    except (sqlite3.DatabaseError, OSError) as error:
        if isinstance(error, OSError) or may_pass(error):
            remedy = "Mend any fault of the folder or the disk, and close other programs that have it open."
            return Finding("FAIL", "Database", f"{path} cannot be read: {error}.", remedy), None
        remedy = f"Stop GB and run `gb restore FILE`. Automatic backups are in {settings.home / 'backups'}."
        return Finding("FAIL", "Database", f"{path} is damaged: {error}.", remedy), None


def _backup(settings: Settings) -> Iterator[Finding]:
    if made := backups.nightlies(settings.home):
        detail = f"the latest nightly one is {made[max(made)]}."
        if time.time() - max(made) < 2 * 86400:
            yield Finding("ok", "Backup", detail)
        else:
            yield Finding("warn", "Backup", detail, "It is over two days old. The bot's log says why.")


def _voices(settings: Settings) -> Iterator[Finding]:
    for name in damaged_in(Library(settings.home).added):
        remedy = f"Run `gb voice add {name} FILE` to train it afresh. `gb restore` also brings it back."
        yield Finding("FAIL", "Voice", f"{name} is damaged.", remedy)
    for name in damaged_in(settings.home / "voices" / "chats"):
        remedy = "GB trains it again tonight. `gb voice train --chat ID` does it now."
        yield Finding("warn", "Voice", f"a chat's own, in voices/chats/{name}, is damaged.", remedy)


def _aiml(settings: Settings) -> Iterator[Finding]:
    if (folder := settings.home / "aiml").is_dir():
        skipped = SmallTalk(Terms(Transliterator()), folder).load()
        for name, cause in skipped.items():
            remedy = "Mend or remove it, then restart GB."
            yield Finding("warn", "AIML", f"{name} is skipped: {cause}.", remedy)
        if not skipped:
            yield Finding("ok", "AIML", "no file is skipped.")


def _telegram(settings: Settings, groups: list[int]) -> Iterator[Finding]:
    from gb.adapters.telegram import checkup

    try:
        setup = checkup.ask(settings.api_url, settings.require_token(), groups)
    except GBError as error:
        yield Finding("FAIL", "Token", str(error))
        return
    except checkup.TelegramUnreachable as error:
        detail = f"no answer ({error}), so the token and the groups were not checked."
        remedy = "Check the network, and GB_API_URL if it is set. A running GB reconnects by itself."
        yield Finding("FAIL", "Telegram", detail, remedy)
        return
    yield Finding("ok", "Token", f"it belongs to @{setup.username}.")
    if setup.webhook:
        remedy = (
            "`gb run` removes it. If it comes back, another program has the token: /revoke in @BotFather."
        )
        yield Finding("warn", "Webhook", "one is set, and takes the updates.", remedy)
    elif setup.webhook is None:
        yield Finding("warn", "Webhook", "Telegram did not say.", "Try again in a minute.")
    else:
        yield Finding("ok", "Webhook", "none is set.")
    if not setup.privacy_mode:
        yield Finding("ok", "Privacy mode", "off.")
    elif set(setup.standing.values()) == {"admin"}:
        yield Finding("ok", "Privacy mode", "on, but GB is an admin in every group.")
    else:
        yield Finding("warn", "Privacy mode", "on, so GB sees the chat only where it is an admin.", _SEE_ALL)
    for group, standing in setup.standing.items():
        yield _group(f"Chat {group}", standing, setup.privacy_mode)


def _group(subject: str, standing: str, privacy_mode: bool) -> Finding:
    match standing:
        case "admin":
            return Finding("ok", subject, "GB is an admin.")
        case "member" if privacy_mode:
            return Finding("FAIL", subject, "GB sees only commands and replies.", _SEE_ALL)
        case "member":
            return Finding("ok", subject, "GB is a member.")
        case "absent":
            return Finding(
                "warn", subject, "GB is not in it.", "Add GB again, or correct the id in GB_CHATS."
            )
        case "moved":
            remedy = "GB follows it when it runs. If it stays silent there, say /start in it as the owner."
            return Finding("warn", subject, "it became a supergroup.", remedy)
    return Finding("warn", subject, "Telegram did not say.", "Try again in a minute.")


def _shaping() -> Finding:
    # Matplotlib writes a font cache as it loads.
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MPLCONFIGDIR"] = folder
        from gb.reports.fonts import can_shape_devanagari

    if can_shape_devanagari():
        return Finding("ok", "Devanagari", "word clouds can shape it.")
    remedy = "Install FriBiDi (on Debian or Ubuntu: apt install libfribidi0), then restart GB."
    return Finding("warn", "Devanagari", "word clouds cannot shape it.", remedy)

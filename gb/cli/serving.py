"""`gb run`: serve Telegram."""

import gc
import sys

from gb.cli import assembly
from gb.logs import start_logging
from gb.store.database import hold_run_lock


def run() -> None:
    """Serve Telegram."""
    settings = assembly.settings()
    token = settings.require_token()
    start_logging(token)
    lock = hold_run_lock(
        settings.home,
        f"GB is already running with the state folder {settings.home}. Stop that copy first. "
        "A second bot needs its own GB_TOKEN and GB_HOME.",
    )
    # httpx would load its own command line, which takes 4 MB.
    sys.modules["httpx._main"] = None  # type: ignore[assignment]
    from gb.adapters.telegram.server import serve, when_possible
    from gb.store import nightly_backup

    with lock:
        when_possible(assembly.database)
        bot = assembly.bot(settings.chats, pairing=True)
        if (settings.home / "aiml").is_dir():
            # A large set takes seconds, and no chat should wait for that.
            bot.services.small_talk.load()
        nightly_backup.enable(settings.home, settings.timezone)
        # The tables live for ever, and a batch's thousands of tuples die without the collector's help.
        gc.freeze()
        gc.set_threshold(20_000)
        serve(bot, settings.api_url, token)

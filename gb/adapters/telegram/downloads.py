"""Fetches the exports that admins send, and hands them to the importer."""

import asyncio
import logging
from pathlib import Path

from telegram.error import BadRequest

from gb.adapters.exports.upload import import_upload
from gb.adapters.telegram.api import Api, cause_of, pause_after
from gb.core.services import Services

logger = logging.getLogger(__name__)

_TRIES = 8
_DOWNLOAD_SECONDS = 600
_IMPORT_SECONDS = 6 * 3600


def connect(services: Services, api: Api) -> None:
    """Let jobs, which run on other threads, download through the running event loop."""
    loop, submit = asyncio.get_running_loop(), asyncio.run_coroutine_threadsafe
    home = services.home.absolute()
    services.download = lambda file_id, path: submit(download(api, file_id, path), loop).result()
    services.import_file = lambda request: services.subprocesses.run(
        import_upload, home, request, timeout=_IMPORT_SECONDS
    )


async def download(api: Api, file_id: str, path: Path) -> bool:
    """Download a file, and say whether that worked. It raises nothing, as the address holds the token."""
    for failures in range(1, _TRIES + 1):
        try:
            async with asyncio.timeout(_DOWNLOAD_SECONDS):
                file = await api.bot.get_file(file_id)
                await file.download_to_drive(path)
            return True
        except Exception as error:
            if isinstance(error, BadRequest) or failures == _TRIES:
                logger.warning("An export could not be downloaded (%s).", cause_of(error))
                break
            await asyncio.sleep(pause_after(error, failures))
    return False

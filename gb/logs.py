"""Logging that holds no token and no message text."""

import logging
import sys
import threading
import traceback
from typing import Any


class _Discreet(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._secret = token.rpartition(":")[2]

    def format(self, record: logging.LogRecord) -> str:
        if record.name.partition(".")[0] != "gb":
            # A library's words can hold anything: asyncio's show a callback's arguments and a task's error.
            place = f"{record.name} reported a fault at {record.pathname}:{record.lineno}"
            record = logging.makeLogRecord(vars(record) | {"msg": place, "args": (), "exc_text": None})
        line = super().format(record)
        return line.replace(self._secret, "<token>") if self._secret else line

    def formatException(self, ei: Any) -> str:
        # An exception's own text can quote what someone wrote, so give only its type and place.
        return "".join(traceback.format_tb(ei[2])) + getattr(ei[0], "__name__", "")


def _uncaught(*error: Any) -> None:
    logging.getLogger("gb").critical("An error was not handled", exc_info=error)


def start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("gb").setLevel(logging.INFO)
    # Python's own reports print an exception's text, and that of a line that could not be logged.
    logging.raiseExceptions = False
    logging.captureWarnings(True)
    sys.excepthook = _uncaught
    threading.excepthook = lambda fault: _uncaught(fault.exc_type, fault.exc_value, fault.exc_traceback)
    sys.unraisablehook = lambda fault: _uncaught(fault.exc_type, fault.exc_value, fault.exc_traceback)
    # The library quotes whole responses when it cannot parse them. GB reports those faults itself.
    logging.getLogger("telegram").setLevel(logging.CRITICAL + 1)

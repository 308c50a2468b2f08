"""Logging that holds no token and no message text."""

import logging
import traceback
from typing import Any


class _Discreet(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._secret = token.rpartition(":")[2]

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        return line.replace(self._secret, "<token>") if self._secret else line

    def formatException(self, ei: Any) -> str:
        # An exception's own text can quote what someone wrote, so give only its type and place.
        return "".join(traceback.format_tb(ei[2])) + getattr(ei[0], "__name__", "")


def start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("gb").setLevel(logging.INFO)
    # The library quotes whole responses when it cannot parse them. GB reports those faults itself.
    logging.getLogger("telegram").setLevel(logging.CRITICAL + 1)

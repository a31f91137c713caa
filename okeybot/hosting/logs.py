"""The log of a running bot. It never holds a token or a live rack."""

import logging
import re
from typing import Any

from okeybot.core.tasks import trace

# An interaction's token is part of every address that it opens, and errors quote addresses.
_TOKEN_IN_ADDRESS = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+")


class Redactor(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def formatException(self, ei: Any) -> str:
        """Format a traceback without the error's text, which could name a hidden tile."""
        return trace(ei[1])

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record).replace(self._token, "<token>")
        return _TOKEN_IN_ADDRESS.sub(r"\1<token>", text)


def start_logging(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redactor(token))
    logging.captureWarnings(True)
    ours = logging.getLogger("okeybot")
    ours.setLevel(level)
    # The level stops at our own code. At DEBUG, discord.py logs whole messages, racks and all,
    # and aiosqlite logs each row that it stores, the wall included.
    logging.basicConfig(handlers=[handler], level=max(ours.level, logging.WARNING))
    logging.getLogger("discord.gateway").setLevel(max(ours.level, logging.INFO))

"""`okeybot run` with waits cut short: the 30 s clock, and discord.py's pauses as it connects."""

import os
import sys
from dataclasses import replace
from functools import partialmethod
from unittest.mock import AsyncMock, patch

SHORT_CLOCK = 3
PROGRAM = ("-m", "testkit.standin.hurried")

if __name__ == "__main__":
    from discord import Client

    from okeybot.cli import main
    from okeybot.tables.clock import alarm_for

    def hurried(table, pace):
        alarm = alarm_for(table, pace)
        return (
            replace(alarm, seconds=SHORT_CLOCK, warning=SHORT_CLOCK / 2)
            if alarm and alarm.seconds == 30
            else alarm
        )

    with (
        patch("okeybot.core.tables.alarm_for", hurried),
        patch("okeybot.hosting.running.FIRST_PAUSE", 0.1),
        patch("discord.Asset.BASE", os.environ["OKEYBOT_API_BASE"].removesuffix("/api/v10")),
        patch("discord.Client.before_identify_hook", AsyncMock()),
        patch.object(Client, "__init__", partialmethod(Client.__init__, guild_ready_timeout=0.1)),
    ):
        sys.exit(main(["run", *sys.argv[1:]]))

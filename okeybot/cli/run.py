"""`okeybot run`: run the bot until it is told to stop."""

import argparse
import asyncio
import sys

from okeybot.chat.connection import CannotRun
from okeybot.hosting.running import serve
from okeybot.settings import SettingsError, load_settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--wait",
        action="store_true",
        help="wait out an unreachable Discord or database, instead of exiting",
    )
    parser.add_argument(
        "--standby",
        action="store_true",
        help="wait until the process with the same shards stops, and take over; implies --wait",
    )
    parser.epilog = "Settings come from the environment, or from .env in the current folder."


def main(arguments: argparse.Namespace) -> int:
    try:
        asyncio.run(serve(load_settings(), wait=arguments.wait, standby=arguments.standby))
    except (SettingsError, CannotRun) as error:
        print(error, file=sys.stderr)
        # A supervisor may try again after 1. After 2, somebody has to change a setting.
        return 1 if isinstance(error, CannotRun) and error.passing else 2
    return 0

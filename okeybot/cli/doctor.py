"""`okeybot doctor`: say what is wrong, and how to mend it."""

import argparse
import asyncio
import logging
import re

from okeybot.hosting.doctor import Finding, examine
from okeybot.settings import SettingsError, load_settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--channel",
        type=_channel_id,
        metavar="ID",
        help="also post the real screens in this channel, edit one, and delete them all",
    )
    parser.epilog = "It changes no game data. The exit code is 1 if anything needs mending."


def _channel_id(text: str) -> int:
    """Read a channel's id from what Discord copies: the id, a <#mention> or a link."""
    found = re.fullmatch(
        r"(?:<#|https://\S+?/channels/\d+/)?([0-9]{15,19})(?:>|/\d*)?", text.strip()
    )
    if not found:
        raise argparse.ArgumentTypeError(
            "give the channel's link (Copy Link on the channel), or its id"
        )
    return int(found[1])


def main(arguments: argparse.Namespace) -> int:
    logging.disable(logging.WARNING)  # the findings say it better
    return 0 if asyncio.run(_report(arguments.channel)) else 1


async def _report(channel_id: int | None) -> bool:
    try:
        settings = load_settings()
    except SettingsError as error:
        return _tell(Finding("Settings", False, str(error)))
    _tell(Finding("Settings", True, "every value can be read"))
    results: list[bool] = []
    await examine(settings, lambda finding: results.append(_tell(finding)), channel_id)
    return all(results)


def _tell(finding: Finding) -> bool:
    print(f"{'ok' if finding.well else 'FAIL':<5}{finding.subject}: {finding.line}", flush=True)
    return finding.well

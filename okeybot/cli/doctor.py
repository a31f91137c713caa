"""`okeybot doctor`: what is wrong, and how to mend it."""

import argparse
import asyncio
import logging

from okeybot.chat.checkup import Finding, examine
from okeybot.settings import SettingsError, load_settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It changes nothing. The exit code is 1 if anything needs mending."


def main(arguments: argparse.Namespace) -> int:
    logging.disable(logging.WARNING)  # the findings say it better
    return 0 if asyncio.run(_report()) else 1


async def _report() -> bool:
    try:
        settings = load_settings()
    except SettingsError as error:
        return _tell(Finding("Settings", False, str(error)))
    _tell(Finding("Settings", True, "every value can be read"))
    return all([_tell(finding) async for finding in examine(settings)])


def _tell(finding: Finding) -> bool:
    print(f"{'ok' if finding.well else 'FAIL':<5}{finding.subject}: {finding.line}", flush=True)
    return finding.well

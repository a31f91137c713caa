"""`okeybot backup FILE`: copy the SQLite database, even while games run."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from okeybot.cli.signals import exit_on_signals
from okeybot.db.errors import StoreError
from okeybot.hosting.database import back_up
from okeybot.settings import SettingsError, load_settings


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="where to write the copy")
    parser.add_argument("--force", action="store_true", help="replace FILE if it exists")


def main(arguments: Namespace) -> int:
    file = Path(arguments.file)
    try:
        if arguments.file.endswith(("/", os.sep, "/.")):  # which Path would drop
            raise StoreError(f"{arguments.file} names a folder: add a name for the file.")
        with exit_on_signals():
            back_up(load_settings().database_url, file, replace=arguments.force)
    except (SettingsError, StoreError) as error:
        print(error, file=sys.stderr)
        return 2
    print(f"Copied the database to {file} ({file.stat().st_size:,} bytes).")
    return 0

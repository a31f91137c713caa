"""`okeybot backup FILE`: copy the SQLite database, even while games run."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from okeybot.settings import SettingsError, load_settings
from okeybot.store import StoreError, back_up


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="where to write the copy")
    parser.add_argument("--force", action="store_true", help="replace FILE if it exists")


def main(arguments: Namespace) -> int:
    try:
        back_up(load_settings().database_url, arguments.file, replace=arguments.force)
    except (SettingsError, StoreError) as error:
        print(error, file=sys.stderr)
        return 2
    print(f"Copied the database to {arguments.file} ({arguments.file.stat().st_size:,} bytes).")
    return 0

"""`okeybot copy FROM TO`: copy a whole database between SQLite and PostgreSQL."""

import asyncio
import sys
from argparse import ArgumentParser, Namespace

from tqdm import tqdm

import okeybot.app  # noqa: F401 (each feature declares its rows)
from okeybot.cli.signals import exit_on_signals
from okeybot.db.copying import copy_database
from okeybot.db.errors import StoreError
from okeybot.settings import parse_database_url


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="FROM", help="the URL of a database that no bot is using")
    parser.add_argument("target", metavar="TO", help="the URL of a new or empty database")
    parser.epilog = "A URL is sqlite:///FILE or postgresql://USER:PASSWORD@HOST/DATABASE."


def main(arguments: Namespace) -> int:
    for name, url in (("FROM", arguments.source), ("TO", arguments.target)):
        try:
            parse_database_url(url)
        except ValueError as error:
            return _refuse(f"{name} is wrong: {error}.")
    try:
        with (
            exit_on_signals(),
            tqdm(disable=None, leave=False, bar_format="{l_bar}{bar}| {remaining} left") as bar,
        ):

            def progress(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            counts = asyncio.run(copy_database(arguments.source, arguments.target, progress))
    except StoreError as error:
        return _refuse(str(error))
    print(f"Copied and checked {sum(counts.values()):,} rows (matches: {counts['matches']:,}).")
    print("To use the copy, set OKEYBOT_DATABASE_URL to its URL and start the bot.")
    return 0


def _refuse(line: str) -> int:
    print(line, file=sys.stderr)
    return 2

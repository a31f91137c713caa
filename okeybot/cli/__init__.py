"""The `okeybot` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

# Each is a module here with `configure(parser)` and `main(arguments) -> int`.
COMMANDS = {
    "run": "run the bot",
    "demo": "play in a browser, with no token or network",
    "doctor": "check the settings, database, token, commands and emojis",
    "backup": "copy the SQLite database, even while games run",
    "solve": "arrange a rack, and say how far it is from finishing",
    "arena": "measure one computer player against three",
    "verify": "check a hand's record against its fingerprint, and replay it",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="okeybot", description="Okey, played in Discord.")
    parser.add_argument("--version", action="version", version=version("okeybot"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:  # only this one is loaded, so `solve` never waits for discord.py
            module = import_module(f"{__name__}.{name}")
            module.configure(command)
            command.set_defaults(main=module.main)
    arguments = parser.parse_args(words)
    try:
        return int(arguments.main(arguments))
    except KeyboardInterrupt:
        return 130

"""The `okeybot` command."""

import argparse
import errno
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.metadata import version

# Each is a module here with `configure(parser)` and `main(arguments) -> int`.
COMMANDS = {
    "run": "run the bot",
    "demo": "play in a browser, with no token or network",
    "doctor": "check the settings, database, token, commands and emojis",
    "backup": "copy the SQLite database, even while games run",
    "copy": "copy a whole database between SQLite and PostgreSQL",
    "solve": "arrange a rack, and say how far it is from finishing",
    "arena": "measure one computer player against three",
    "verify": "check a hand's record against its fingerprint, and replay it",
}
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def main(argv: Sequence[str] | None = None) -> int:
    code = 141  # what a shell reports of a command that a closed pipe cut short
    try:
        try:
            code = _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            print(end="", flush=True)
    except KeyboardInterrupt:
        code = 130
    except BrokenPipeError:
        pass
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        code = 1
        with suppress(OSError):
            print(f"okeybot: the output cannot be written: {error.strerror}.", file=sys.stderr)
    finally:
        _drop_unwritten_output()
    return code


def _drop_unwritten_output() -> None:
    """Close a stream that cannot be flushed, or Python would try again at exit and complain."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                stream.close()


def _run(words: list[str]) -> int:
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
    return int(arguments.main(arguments))

"""`okeybot demo`: the same bot in a browser, with no token or network."""

import argparse
import asyncio
import sys
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from threading import Thread

from okeybot.db.errors import StoreError
from okeybot.settings import Settings, data_folder


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dm", action="store_true", help="show the bot's DM, not a channel")
    parser.add_argument("--port", type=int, default=0, help="on 127.0.0.1 (default: a free one)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def main(arguments: argparse.Namespace) -> int:
    if not 0 <= arguments.port <= 65535:
        return _refuse("--port takes a number from 1 to 65535.")
    if not (find_spec("simcord") and find_spec("markdown_it")):
        return _refuse('The demo needs SimCord: in the checkout, run pip install ".[demo]"')
    from simcord import SetupError

    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(arguments))
    except (StoreError, SetupError) as error:
        return _refuse(f"The demo cannot start: {error}")
    print("The demo has stopped. Its scores are kept for next time.")
    return 0


async def _serve(arguments: argparse.Namespace) -> None:
    from okeybot.hosting.demo import open_demo

    scores = data_folder() / "demo.db"
    settings = Settings(database_url=f"sqlite:///{scores}")
    async with open_demo(settings, dm=arguments.dm, port=arguments.port) as page:
        print(f"Open {page.url}")
        print("Type /okey start there to play, or /okey tutorial to learn.")
        if not arguments.dm:
            print('"Viewing as", at the top of the page, switches between four people.')
        print(f"Scores are kept in {scores}")
        print("Press Ctrl-C to stop.", flush=True)
        if not arguments.no_browser:
            # In a thread, since some browsers return only when they are closed.
            Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
        await page.wait_closed()


def _refuse(line: str) -> int:
    print(line, file=sys.stderr)
    return 2

"""`python -m testkit.demo.stacked FOLDER WALLS [OPTIONS]`: `okeybot demo` with known walls."""

import signal
import sys
import webbrowser
from functools import partial
from pathlib import Path

from okeybot.cli import demo, main
from okeybot.hosting import demo as page
from okeybot.rules import Deal
from testkit.positions import wall_with

# Whether the others draw or take, the first seat's next tile goes with its red 4 and 5.
PILE = "R3 R6 R3 R6"
WINNING = {
    "classic": wall_with(["K1 K2 Y6 K4 B9 B10 B11 B12 R13 K13 Y13 R4 R5 K8 Y1"], pile=PILE),
    "101": wall_with(
        ["K10 K11 K12 K13 B10 B11 B12 B13 Y10 Y11 Y12 Y13 Y8 K8 B8 K1 K2 K3 R4 R5 B2 Y1"],
        pile=PILE,
        rack_size=21,
    ),
}
PRETTY = {"classic": wall_with(["B9 B10 Y6 B12 F Y7 Y8 R13 K13 Y13 R4 R5 K8 K2 Y1"], seed=4)}

if __name__ == "__main__":
    folder, name, *options = sys.argv[1:]
    by_game = {"winning": WINNING, "pretty": PRETTY}[name]

    def walls(info, _hand):
        return Deal(0, "salt", by_game[info.options.game])

    demo.data_folder = lambda: Path(folder)
    page.open_demo = partial(page.open_demo, walls=walls)
    webbrowser.open = lambda url: print(f"Browser: {url}", flush=True)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    sys.exit(main(["demo", *options]))

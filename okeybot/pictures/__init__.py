"""Pictures: plain values in, PNG bytes out, in any thread."""

from okeybot.pictures.chart import chance_chart, rating_chart
from okeybot.pictures.classic import rack_picture, table_picture
from okeybot.pictures.examples import Example, examples_picture
from okeybot.pictures.leaderboard import BoardRow, leaderboard_picture, standings_picture
from okeybot.pictures.plates import Plate
from okeybot.pictures.podium import Winner, podium_picture, winners_picture
from okeybot.pictures.racks import racks_picture
from okeybot.pictures.results import result_picture
from okeybot.pictures.sides import SIDES
from okeybot.pictures.tiles import emoji_pictures, warm_up
from okeybot.pictures.yuzbir import yuzbir_rack_picture, yuzbir_result_picture, yuzbir_table_picture

__all__ = [
    "SIDES", "BoardRow", "Example", "Plate", "Winner", "chance_chart", "emoji_pictures",
    "examples_picture", "leaderboard_picture", "podium_picture", "rack_picture", "racks_picture",
    "rating_chart", "result_picture", "standings_picture", "table_picture", "warm_up",
    "winners_picture", "yuzbir_rack_picture", "yuzbir_result_picture", "yuzbir_table_picture",
]  # fmt: skip

"""Pictures: plain values in, PNG bytes out, in any thread."""

from okeybot.pictures.badges import Badge, badges_picture
from okeybot.pictures.chart import chance_chart, rating_chart
from okeybot.pictures.classic import rack_picture, table_picture
from okeybot.pictures.examples import Example, examples_picture
from okeybot.pictures.faces import FACE_FETCH_SIZE, MAX_FACE_BYTES, Face, read_face
from okeybot.pictures.leaderboard import BoardRow, leaderboard_picture, standings_picture
from okeybot.pictures.plates import Plate, undrawable
from okeybot.pictures.podium import Winner, podium_picture, winners_picture
from okeybot.pictures.racks import racks_picture
from okeybot.pictures.results import result_picture
from okeybot.pictures.sheet import HANDS_A_SHEET, score_sheet_picture
from okeybot.pictures.sides import SIDES
from okeybot.pictures.tiles import emoji_pictures, warm_up
from okeybot.pictures.yuzbir import yuzbir_rack_picture, yuzbir_result_picture, yuzbir_table_picture

__all__ = [
    "FACE_FETCH_SIZE", "HANDS_A_SHEET", "MAX_FACE_BYTES", "SIDES", "Badge", "BoardRow", "Example",
    "Face", "Plate", "Winner", "badges_picture", "chance_chart", "emoji_pictures",
    "examples_picture", "leaderboard_picture", "podium_picture", "rack_picture", "racks_picture",
    "rating_chart", "read_face", "result_picture", "score_sheet_picture", "standings_picture",
    "table_picture", "undrawable", "warm_up", "winners_picture", "yuzbir_rack_picture",
    "yuzbir_result_picture", "yuzbir_table_picture",
]  # fmt: skip

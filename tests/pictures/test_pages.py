import re
import sys
import zlib
from io import BytesIO

import pytest
from PIL import Image

from okeybot import pictures
from okeybot.pictures import BoardRow, Example, Plate, Winner, png
from okeybot.pictures.canvas import Canvas
from okeybot.pictures.chart import gridlines
from okeybot.pictures.palette import INDEX, PALETTE, Ink
from okeybot.pictures.tiles import tile_sprite
from okeybot.text import translator
from okeybot.tiles import FACES, Tile
from testkit.pictures.looking import amount, changed, opened, tiles_in
from testkit.pictures.preview import main
from testkit.pictures.samples import OKEY, split


def test_every_ink_is_drawn_exactly():
    for ink in Ink:
        assert tuple(PALETTE[3 * INDEX[ink] :][:3]) == ink.rgb


@pytest.mark.parametrize("library", [png.zlib, zlib])
def test_pillow_reads_back_what_was_encoded(library, monkeypatch):
    monkeypatch.setattr(png, "zlib", library)
    canvas = Canvas.felt(131)
    canvas.paste(tile_sprite(Tile.F, OKEY), 930, 40)
    image = opened(canvas.png())
    assert (image.size, image.tobytes()) == ((1000, 131), canvas.image.tobytes())
    assert bytes(image.getpalette()) == PALETTE
    Image.open(BytesIO(canvas.png())).verify()  # the checksums, which loading skips


@pytest.mark.parametrize("width", [48, 84])
def test_tiles_differ_in_shape_and_not_only_in_colour(width):
    inked = [index != INDEX[Ink.IVORY] for index in range(256)]
    shapes = {
        bytes(inked[index] for index in tile_sprite(tile, OKEY, width).image.tobytes())
        for tile in Tile
    }
    assert len(shapes) == len(Tile)


def test_the_six_emojis_are_what_discord_takes():
    emojis = pictures.emoji_pictures()
    assert list(emojis) == ["red", "black", "blue", "yellow", "okey", "joker"]
    assert len(set(emojis.values())) == 6
    for image in map(opened, emojis.values()):
        assert image.size == (128, 128)
        assert image.getpixel((0, 0))[3] == 0


def test_examples_show_their_tiles_captions_and_verdicts(written):
    rows = [Example("Yes", split("B4 R8 B6 | F"), True), Example("Long", [FACES[13:26]] * 2)]
    picture = pictures.examples_picture([*rows, Example("No", [], False)], OKEY)
    assert tiles_in(picture, OKEY) == (Tile.B4, OKEY, Tile.B6, Tile.F)
    assert tiles_in(picture, OKEY, 54) == FACES[13:26] * 2
    assert written == ["Yes", "Long", "No"]
    assert amount(picture, Ink.MINT, (0, 0, 100, 80)) > 500


def test_the_leaderboard_lights_the_viewers_row(written):
    rows = [BoardRow(4, Plate("Ece"), ["7"], False), BoardRow(120, Plate("Can"), ["1"], True)]
    picture = pictures.leaderboard_picture("Best", ["Wins"], rows)
    assert written == ["Best", "Wins", "4", "Ece", "7", "120", "Can", "1"]
    assert amount(picture, Ink.GOLD, (0, 0, 1000, 240)) == 0
    assert amount(picture, Ink.GOLD) > 40_000


@pytest.mark.parametrize("ratings", [[1000], [0, 0], [-35, 12], [990, 1010], range(0, 3000, 3)])
def test_a_chart_encloses_its_ratings(ratings, written):
    grid = gridlines(ratings)
    assert grid[0] < min(ratings) <= max(ratings) < grid[-1]
    assert 2 <= len(grid) <= 6
    assert amount(pictures.rating_chart("Ece", ratings), Ink.IVORY, (140, 116, 970, 450)) > 300
    assert written[:2] == ["Ece", str(ratings[-1])]


def test_a_chart_needs_a_rating():
    with pytest.raises(ValueError, match="at least one"):
        pictures.rating_chart("Ece", [])


def test_the_preview_writes_every_kind_of_picture(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["pictures", str(tmp_path / "new")])
    main()
    widths = {path.stem: opened(path.read_bytes()).width for path in (tmp_path / "new").iterdir()}
    assert {"table", "result", "podium", "yuzbir_rack", "leaderboard", "emoji_okey"} < set(widths)
    assert set(widths.values()) == {128, 1000}
    # At 340 px wide, that leaves a 700 px screen room for two lines and two rows of buttons.
    assert max(opened(path.read_bytes()).height for path in (tmp_path / "new").iterdir()) <= 1350


def test_the_preview_refuses_a_file_as_its_folder(tmp_path, monkeypatch, capsys):
    (tmp_path / "file").touch()
    monkeypatch.setattr(sys, "argv", ["pictures", str(tmp_path / "file")])
    with pytest.raises(SystemExit, match="2"):
        main()
    assert "cannot write to" in capsys.readouterr().err


def test_rows_without_a_place_or_a_drawable_name_still_differ(written):
    rows = [BoardRow(None, Plate(name, fallback="Player"), [], False) for name in ("田中", "中田")]
    pictures.leaderboard_picture("Best", [], rows)
    assert written == ["Best", "–", "Player", "–", "Player (2)"]


@pytest.mark.parametrize(
    ("places", "apart"),
    [((1, 2, 3), False), ((1, 1, 3), False), ((1, 2, 4), True), ((1, 2, None), True)],
)
def test_the_viewers_row_stands_apart_only_when_places_are_left_out(places, apart):
    def height(mine):
        rows = [BoardRow(place, Plate("Ece"), [], mine) for place in places]
        return opened(pictures.leaderboard_picture("Best", [], rows)).height

    assert (height(True) > height(False)) == apart


@pytest.mark.parametrize("count", [0, 4, 17, 64])
def test_standings_show_every_row_whole_and_in_order(count, written):
    rows = [BoardRow(at + 1, Plate(f"Gülşen {at}"), ["16", "−1010"], False) for at in range(count)]
    picture = pictures.standings_picture("Night", ["Pts", "Score"], rows, subtitle="Round 2")
    cells = [cell for row in rows for cell in (str(row.place), row.plate.name, *row.figures)]
    assert written == ["Night", "Round 2", *["Pts", "Score"] * (1 + (count > 16)), *cells]
    assert opened(picture).height <= 1350


def test_partners_share_a_row_and_a_step(written):
    ece, can = Plate("Ece"), Plate("Can")
    pictures.standings_picture("Night", [], [BoardRow(1, ece, [], False, can)])
    pictures.winners_picture("End", [Winner(1, [ece, can], "9", "points")])
    assert written == ["Night", "1", "Ece", "Can", "End", "1", "9", "points", "Ece", "Can"]


def test_the_winner_stands_in_the_middle_and_highest():
    top = [Winner(place, [Plate(name)], "9") for place, name in enumerate("ABC", 1)]
    picture = pictures.winners_picture("Season", top)
    inks = Ink.SILVER, Ink.GOLD, Ink.WOOD_LIGHT
    second, first, third = (
        amount(picture, ink, (28 + 314 * at, 390, 342 + 314 * at, 680))
        for at, ink in enumerate(inks)
    )
    assert first > second > third > 50_000


@pytest.mark.parametrize("count", [0, 5])
def test_a_podium_has_one_to_four_steps(count):
    with pytest.raises(ValueError, match="1 to 4"):
        pictures.winners_picture("Season", [Winner(1, [Plate("Ece")], "9")] * count)


def test_a_costly_turn_is_marked_at_its_chance(written):
    plain, marked = (
        pictures.chance_chart("Odds", [0, 0.25, 1], translator(), costly=costly)
        for costly in ((), (1,))
    )
    assert written[:10] == [
        "Odds",
        "0%",
        "25%",
        "50%",
        "75%",
        "100%",
        "0",
        "1",
        "End",
        "Your turns",
    ]
    assert written.count("Costly turn") == 1
    around_the_point = (544 - 18, 351 - 18, 544 + 18, 351 + 18)
    assert amount(marked, Ink.RED, around_the_point) == amount(marked, Ink.RED, (0, 0, 1000, 440))
    assert amount(marked, Ink.RED, around_the_point) > 500 > amount(plain, Ink.RED)


def test_turkish_puts_the_percent_sign_first(written):
    pictures.chance_chart("Şans", [0.5], translator("tr"))
    assert "%25" in written


@pytest.mark.parametrize("chances", [[], [34], [float("nan")]])
def test_a_chart_needs_chances(chances):
    with pytest.raises(ValueError, match="from 0 to 1"):
        pictures.chance_chart("Odds", chances, translator())


def test_an_even_chance_is_a_dotted_line_at_its_height():
    plain, dotted = (
        pictures.chance_chart("Odds", [1, 1], translator(), even=even) for even in (None, 0.5)
    )
    _left, top, _right, bottom = changed(plain, dotted)
    assert 280 < top < 284 < bottom < 290


@pytest.mark.parametrize("_", [translator("en"), translator("tr")])
def test_a_boards_headings_are_whole_and_stand_apart(_, written):
    headings = [_("Wins"), _("Matches"), _("Win rate"), _("Hands won")]
    row = BoardRow(1, Plate("Ece"), ["1", "2", "50%", "3"], False)
    image = opened(pictures.leaderboard_picture("Best", headings, [row]))
    assert " ".join(written[1:-6]) == " ".join(headings)
    band = image.crop((20, 110, 980, image.height - 92))
    columns = (band.crop((x, 0, x + 1, band.height)).getcolors() for x in range(band.width))
    inked = "".join("#" if len(colours) > 1 else " " for colours in columns)
    assert len(re.split(" {30,}", inked.strip())) == len(headings)


@pytest.mark.parametrize("medal", [False, True])
def test_a_first_place_can_go_without_its_medal(medal):
    row = BoardRow(1, Plate("Ece"), ["0"], False, medal=medal)
    picture = pictures.leaderboard_picture("Daily", ["Points"], [row])
    assert bool(amount(picture, Ink.GOLD)) == medal

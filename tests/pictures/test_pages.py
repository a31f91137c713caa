import sys
import zlib
from io import BytesIO

import pytest
from PIL import Image

from okeybot import pictures
from okeybot.pictures import BoardRow, Example, Plate, png
from okeybot.pictures.canvas import Canvas
from okeybot.pictures.chart import gridlines
from okeybot.pictures.palette import INDEX, PALETTE, Ink
from okeybot.pictures.tiles import tile_sprite
from okeybot.tiles import FACES, Tile
from tests.pictures.looking import amount, opened, tiles_in
from tests.pictures.preview import main
from tests.pictures.samples import OKEY, split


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


def test_the_preview_refuses_a_file_as_its_folder(tmp_path, monkeypatch, capsys):
    (tmp_path / "file").touch()
    monkeypatch.setattr(sys, "argv", ["pictures", str(tmp_path / "file")])
    with pytest.raises(SystemExit, match="2"):
        main()
    assert "cannot write to" in capsys.readouterr().err

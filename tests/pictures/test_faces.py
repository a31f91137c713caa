import warnings
import zlib
from dataclasses import replace
from itertools import combinations
from random import Random
from struct import pack

import pytest
from PIL import Image, ImageChops, ImageStat

from okeybot import pictures
from okeybot.chat.ui.names import COMPUTERS
from okeybot.pictures import MAX_FACE_BYTES, Badge, BoardRow, Plate, Winner, read_face
from okeybot.pictures.badges import badge_sprite
from okeybot.pictures.faces import face_sprite
from okeybot.pictures.palette import PALETTE, Ink
from okeybot.text import translator
from testkit.pictures.looking import changed, tiles_in
from testkit.pictures.samples import FAIR, OKEY, PLATES, RACK, VIEW, encoded, portrait

KINDS = "PNG", "JPEG", "WEBP", "GIF"


def in_colour(sprite):
    image = sprite.image.copy()
    image.putpalette(PALETTE)
    return image.convert("RGB")


def differ_in_greyscale(sprites):
    greys = [in_colour(sprite).convert("L") for sprite in sprites]
    return all(
        ImageStat.Stat(ImageChops.difference(*two)).mean[0] > 4 for two in combinations(greys, 2)
    )


def claiming(side):
    """A small PNG whose header says that it is this large."""
    png = encoded(Image.new("1", (8, 8)))
    header = b"IHDR" + pack(">II", side, side) + png[24:29]
    return png[:12] + header + pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_of_any_shape_becomes_a_small_hashable_value(kind):
    data = encoded(Image.new("RGB", (300, 100), "red"), kind)
    assert len({read_face(data), read_face(data)}) == 1
    assert len(read_face(data).pixels) < 20_000 and read_face(data).pixels[0] > 250


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGBA", "I;16"])
def test_every_kind_of_png_is_read(mode):
    assert read_face(encoded(Image.new(mode, (16, 16))))


@pytest.mark.parametrize(
    "data",
    [
        None,
        b"",
        b"<html>Not found</html>",
        portrait("tan", "black", "white")[:300],
        encoded(Image.new("RGB", (8, 8)), "TIFF"),
        encoded(Image.new("RGB", (8, 8))) + bytes(MAX_FACE_BYTES),
        encoded(Image.new("1", (1025, 8))),
        claiming(10_000),
        claiming(60_000),
    ],
    ids=range(9),
)
@pytest.mark.parametrize("warning", ["error", "ignore"])
def test_a_missing_broken_or_huge_picture_is_no_face(data, warning):
    with warnings.catch_warnings(action=warning):
        assert read_face(data) is None


@pytest.mark.parametrize("kind", KINDS)
def test_damaged_pictures_never_raise(kind):
    random, whole = Random(1), encoded(Image.radial_gradient("L").resize((16, 16)), kind)
    faces = []
    for _ in range(100):
        data = bytearray(whole)
        data[random.randrange(len(data))] = random.randrange(256)
        faces.append(read_face(bytes(data[: random.choice([None, random.randrange(len(data))])])))
    assert None in faces and any(faces)


@pytest.mark.parametrize("colour", ["#F1C7A8", "#8A5A3B", "#FF69B4", "#5865F2", "#777777"])
def test_a_photo_keeps_its_colours_in_the_fixed_palette(colour):
    photo = Image.new("RGB", (64, 64), colour)
    drawn = in_colour(face_sprite("Ece", read_face(encoded(photo)), False, 60, Ink.PANEL))
    seen = ImageStat.Stat(drawn.crop((15, 15, 45, 45))).mean
    assert seen == pytest.approx(photo.getpixel((0, 0)), abs=6)


def test_each_computer_and_each_badge_looks_different_in_greyscale():
    assert differ_in_greyscale(face_sprite(name, None, True, 50, Ink.PANEL) for name in COMPUTERS)
    assert differ_in_greyscale(badge_sprite(badge, 30, Ink.PANEL) for badge in Badge)


@pytest.mark.parametrize("more", [{"face": FAIR}, {"badge": Badge.ELDEN}])
@pytest.mark.parametrize(
    "draw",
    [
        lambda plate: pictures.table_picture(VIEW, [plate, *PLATES[1:]]),
        lambda plate: pictures.yuzbir_table_picture(VIEW, [*PLATES[1:], plate]),
        lambda plate: pictures.podium_picture(VIEW, [plate, *PLATES[1:]], translator()),
        lambda plate: pictures.winners_picture("End", [Winner(1, [plate], "9")]),
        lambda plate: pictures.leaderboard_picture("Best", [], [BoardRow(1, plate, [], False)]),
    ],
)
def test_a_face_and_a_badge_show_on_plates_podiums_and_boards(draw, more):
    left, top, right, bottom = changed(draw(Plate("Ece")), draw(Plate("Ece", **more)))
    assert 20 < right - left <= 96 and 20 < bottom - top <= 96


@pytest.mark.parametrize(
    ("draw", "width"), [(pictures.rack_picture, 72), (pictures.yuzbir_rack_picture, 66)]
)
@pytest.mark.parametrize(
    "more", [{"bubble": "Afiyet olsun, sağ ol"}, {"tea": True}, {"watched": True}]
)
def test_talk_tea_and_watchers_show_at_each_seat_and_hide_no_tile(draw, width, more, written):
    view = replace(VIEW, moves=())
    plain = draw(view, PLATES, RACK)
    for seat in range(4):
        plates = list(PLATES)
        plates[seat] = replace(plates[seat], **more)
        png = draw(view, plates, RACK)
        left, top, right, _bottom = changed(plain, png)
        assert [left > 300 and top > 190, left > 780, right < 700 and top < 110, right < 220][seat]
        assert tiles_in(png, OKEY, width) == tiles_in(plain, OKEY, width)
    assert not [text for text in written if "…" in text]


def test_a_shelf_names_each_badge(written):
    pictures.badges_picture(
        "Ece", [(Badge.GOLD, "Okey night"), (Badge.ELDEN, "Beat three expert players")]
    )
    assert written == ["Ece", "Okey night", "Beat three", "expert players"]

import time

import pytest

from okeybot.pictures import (
    Plate,
    lettering,
    rack_picture,
    table_picture,
    undrawable,
    yuzbir_table_picture,
)
from okeybot.pictures.faces import face_sprite
from okeybot.pictures.laid import laid_sprite
from okeybot.pictures.lettering import line
from okeybot.pictures.palette import Ink
from okeybot.pictures.plates import told_apart
from okeybot.pictures.seats import plate_sprite
from okeybot.tiles import Tile
from testkit.pictures.caches import picture_caches
from testkit.pictures.looking import changed
from testkit.pictures.samples import ALIKE, PLATES, RACK, VIEW, public


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("ğıİşçöüĞŞÇÖÜ", "ğıİşçöüĞŞÇÖÜ"),
        ("Gu\u0308ls\u0327en", "Gülşen"),
        ("Дмитрий", "Дмитрий"),
        ("🔥 Ece 👨‍👩‍👧 🇹🇷", "Ece"),
        ("𝓓𝓮𝓷𝓲𝔃 Ｋ 🅰 ᴄᴀɴ", "Deniz K A CAN"),
        ("Z\u0337\u0322\u0348a\u0336\u0353l\u0338", "Zal"),
        ("\u202eAli\u200f\x00", "Ali"),
        ("two\r\n\tlines", "two lines"),
        ("田中 Ken", "Ken"),
        ("1907", "1907"),
        ("محمد_99", "Player 2"),
        ("田中", "Player 2"),
        ("🎲🎲", "Player 2"),
        ("\u3164\u2800\ud800", "Player 2"),
        ("", "Player 2"),
        ("田中 (2)", "Player 2 (2)"),
        ("🎲 (3)", "Player 2 (3)"),
    ],
)
def test_a_name_keeps_what_can_be_drawn(name, label):
    assert Plate(name, fallback="Player 2").label == label


def test_a_plate_is_never_blank():
    assert Plate("").label == "?"


@pytest.mark.parametrize("text", ["W" * 200, "i" * 200, "i" * 30 + "W" * 30, "ﷺ" * 32, "fjord Ay"])
def test_text_keeps_to_its_room(text):
    for room in range(40, 400, 45):
        assert line(text, 34, "Bold", room, Ink.IVORY, Ink.FELT).image.width <= room + 2


@pytest.mark.parametrize(
    ("draw", "seat", "plate"),
    [
        (table_picture, 2, (326, 28, 600, 104)),
        (table_picture, 3, (20, 157, 204, 303)),
        (yuzbir_table_picture, 2, (326, 14, 620, 100)),
    ],
)
@pytest.mark.parametrize(
    "other",
    [Plate("W" * 32), Plate("W" * 32, True, "Başlangıç seviyesi"), Plate("Al", True), Plate("")],
)
def test_a_name_changes_its_own_plate_and_nothing_else(draw, seat, plate, other):
    plates = [Plate(name) for name in ("Bo", "Cem", "Ed", "Ege")]
    before = draw(public(VIEW), plates)
    plates[seat] = other
    left, top, right, bottom = changed(before, draw(public(VIEW), plates))
    assert plate[0] <= left < right <= plate[2]
    assert plate[1] <= top < bottom <= plate[3]


def test_names_notes_and_scores_are_written(written):
    table_picture(public(VIEW), PLATES)
    assert set(written) == {"Deniz", "Ayşe", "Çağrı", "İlker", "Expert", "away", "18", "16", "12"}


def test_a_name_is_let_go_after_a_few_minutes():
    table_picture(public(VIEW), [Plate("Unutulan")] * 4)
    laid_sprite((), Tile.R1, (Plate("Unutulan"),))
    timed = [each for each in picture_caches() if hasattr(each, "cache")]
    holding = [each for each in timed if "Unutulan" in repr(list(each.cache))]
    texts = lettering.fitted, lettering.shortened
    assert {*texts, face_sprite, plate_sprite, laid_sprite} < {*holding} and len(holding) >= 7
    for cache in (each.cache for each in holding):
        cache.expire(time.monotonic() + 301)
        assert "Unutulan" not in repr(list(cache))


@pytest.mark.parametrize(
    "names",
    [
        ["Wolfeschlegelstein", "Wolfeschlegelsteinhausen", "Wolfeschlegelstein (2)", "Wolfe"],
        [f"Kahvehane {middle} Okey Ustası {end}" for middle in "AB" for end in "AB"],
        ["W" * 30, "W" * 31, "W" * 32, "W" * 32 + " (2)"],
        ["Ali🔥", "Ali⭐", "Ali (2)", "田中", "中田"],
    ],
)
def test_names_stay_apart_and_keep_their_suffix_however_little_room_they_have(names):
    plates = told_apart([Plate(name, fallback="Player") for name in names])
    for room in (100, 130, 160, 220, 300):
        shown = [lettering.fitted(each.within(room, 34), 34, "Bold", room)[0] for each in plates]
        assert len(set(shown)) == len(names)
        for name, short in zip(names, shown, strict=True):
            assert short.endswith("(2)") or not name.endswith("(2)")


def test_a_shortened_name_keeps_the_part_that_tells(written):
    rack_picture(VIEW, ALIKE, RACK, discards=True)
    assert written == ["Ab…Karaosman", "Abdurrahm… (2)", "Player 4 (2)", "Abd…Çelebioğlu"]


def test_a_shortened_name_is_drawn_as_it_was_measured():
    assert lettering.drawable("Ab… (2)") == "Ab… (2)"


def test_names_that_a_picture_cannot_draw_are_listed_with_what_stands_for_them():
    names = "Gülşen", "🔥𝓔𝓬𝓮", "田中", "محمد", "田中 Ken", "🎲", "Дмитрий"
    assert undrawable([Plate(name, fallback="Player") for name in names]) == [
        ("Player", "田中"),
        ("Player (2)", "محمد"),
        ("Ken", "田中 Ken"),
        ("Player (3)", "🎲"),
    ]

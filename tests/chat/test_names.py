"""Names that a picture cannot draw, as the text under it tells them."""

from okeybot.chat.ui.name_lists import tell_undrawable
from okeybot.pictures import Plate


def test_the_drawn_part_of_a_name_stays_text_too():
    plates = [Plate("Ada"), Plate("**Ali** @here 田"), Plate("田中", fallback="Player 3")]
    ali = "\\*\\*Ali\\*\\* @\u200bhere"

    assert tell_undrawable(plates) == f"-# {ali}: {ali} 田 · Player 3: 田中"
    assert tell_undrawable(plates[:1]) == ""

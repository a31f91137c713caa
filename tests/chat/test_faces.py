"""People's pictures: what is fetched, and when it is not."""

import discord
import pytest

from okeybot.chat.faces import MOST_FACES
from okeybot.pictures.faces import read_face
from testkit.chat.scope import as_bot
from testkit.company import CDN, give_picture, photo


@pytest.fixture
def pictured(world, monkeypatch):
    """Makes a person whose Discord picture is these bytes, on SimCord's CDN."""
    monkeypatch.setattr(discord.Asset, "BASE", CDN)

    def person(data):
        someone = world.person("Ada")
        give_picture(world, someone, data)
        return someone

    return person


async def test_a_tap_brings_the_picture_and_erasing_drops_it(world, pictured):
    ada = pictured(photo())
    await ada.command("forget")
    assert world.bot.chat.faces.of([ada.id]) == {ada.id: read_face(photo())}
    await world.bot.chat.faces.forget(ada.id)
    async with as_bot(world):
        assert world.bot.chat.faces.of([ada.id]) == {}
    assert ada.id in world.bot.chat.faces.of([ada.id]), "someone on a board is looked up"


@pytest.mark.parametrize(
    "data", [None, b"no picture", photo() + bytes(2_000_000)], ids=["missing", "broken", "large"]
)
async def test_a_picture_that_cannot_be_used_is_none(world, pictured, data):
    ada = pictured(data)
    await ada.command("rules")
    assert world.bot.chat.faces.of([ada.id]) == {}


async def test_a_picture_that_is_turned_off_is_not_fetched(world, pictured):
    ada = pictured(photo())
    await world.bot.core.preferences.change(ada.id, face=False)
    await ada.command("rules")
    assert world.bot.chat.faces.of([ada.id]) == {}


async def test_a_full_cache_keeps_its_pictures_and_fetches_no_more(world, pictured):
    ada, faces = pictured(photo()), world.bot.chat.faces
    await ada.command("rules")
    for stranger in range(1, 2 * MOST_FACES):
        faces.saw(stranger, None)
    since = len(world.env.http_requests)
    async with as_bot(world):
        assert list(faces.of([ada.id, 2 * MOST_FACES])) == [ada.id]
    assert not world.calls("GET", "/users/", since)

"""People's pictures: what is fetched, and when it is not."""

from io import BytesIO

import discord
import pytest
from PIL import Image

from okeybot.pictures.faces import read_face
from testkit.chat.scope import as_bot


@pytest.fixture
def pictured(world, monkeypatch):
    """Makes a person whose Discord picture is these bytes, on SimCord's CDN."""
    monkeypatch.setattr(discord.Asset, "BASE", "https://cdn.simcord.invalid/attachments/0/0")

    def person(data):
        someone = world.person("Ada")
        world.env.backend.users[someone.id].avatar = "a1"
        if data:
            world.env.backend.cdn.store_attachment(
                0, 0, f"avatars/{someone.id}/a1.png?size=128", data, None
            )
        return someone

    return person


def png():
    file = BytesIO()
    Image.new("RGB", (128, 128), "orange").save(file, "PNG")
    return file.getvalue()


async def test_a_tap_brings_the_picture_and_erasing_drops_it(world, pictured):
    ada = pictured(png())
    await ada.command("forget")
    assert world.bot.chat.faces.of([ada.id]) == {ada.id: read_face(png())}
    await world.bot.chat.faces.forget(ada.id)
    async with as_bot(world):
        assert world.bot.chat.faces.of([ada.id]) == {}
    assert ada.id in world.bot.chat.faces.of([ada.id]), "someone on a board is looked up"


@pytest.mark.parametrize(
    "data", [None, b"no picture", png() + bytes(2_000_000)], ids=["missing", "broken", "large"]
)
async def test_a_picture_that_cannot_be_used_is_none(world, pictured, data):
    ada = pictured(data)
    await ada.command("rules")
    assert world.bot.chat.faces.of([ada.id]) == {}


async def test_a_picture_that_is_turned_off_is_not_fetched(world, pictured):
    ada = pictured(png())
    await world.bot.core.preferences.change(ada.id, face=False)
    await ada.command("rules")
    assert world.bot.chat.faces.of([ada.id]) == {}

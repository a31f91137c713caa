"""A command that a message names can be tapped, in any language."""

import re

import pytest
from babel.messages.extract import extract_from_dir
from discord.app_commands import Command

from okeybot.text import CATALOGUES, LANGUAGES


async def test_every_command_in_a_sentence_is_written_so_that_it_becomes_a_mention(world):
    commands = (each for each in world.bot.tree.walk_commands() if isinstance(each, Command))
    assert set(world.bot.mentions) == {each.qualified_name for each in commands}
    named = [
        found
        for _file, _line, string, *_rest in extract_from_dir(CATALOGUES.parent)
        for found in re.findall(r".?/okey[\w -]*.?", str(string))
    ]
    assert len(named) > 30
    assert set(named) <= {f"`/{name}`" for name in world.bot.mentions}


@pytest.mark.parametrize("language", LANGUAGES)
async def test_answers_and_edits_carry_mentions(world, ada, bora, language):
    await world.bot.core.preferences.change(ada.id, language=language)
    (okey,) = (each for each in await world.bot.tree.fetch_commands() if each.name == "okey")
    for name in ("rack", "history", "stats", "leaderboard"):
        await ada.command(name)
        assert f"</okey start:{okey.id}>" in ada.last.text

    await ada.command("start")
    await bora.press(world.board.does("^join:"), world.board)
    await bora.command("leave")

    assert f"</okey start:{okey.id}>" in bora.sees()[0].text  # the note, which is edited
    assert not [each.json for each in world.env.http_requests if "`/okey" in str(each.json)]

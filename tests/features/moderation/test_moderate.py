import pytest

from okeybot.features.moderation.screens import PEOPLE_A_PAGE
from testkit.chat.results import read, store_match
from testkit.store.databases import sql


@pytest.fixture
def mod(world):
    return world.person("Mod", moderator=True)


async def decide(mod, label):
    """It asks first, with a button of the same name."""
    await mod.tap(label, mod.last)
    assert "?" in mod.last.text and mod.last.button("Cancel")
    await mod.tap(label, mod.last)
    assert "Done" in mod.last.text


async def insist(mod, decision):
    """Say yes to a question that is not on offer, as from an old message."""
    await mod.press_stale({"custom_id": f"sure:mod-ask:{decision}"}, mod.last)


async def log(mod):
    await mod.command("moderate")
    await mod.tap("Log")
    return read(mod.last)


async def test_it_takes_manage_messages_at_every_tap(world, ada, bora):
    await ada.command("moderate")
    assert "Manage Messages" in ada.last.text
    await insist(ada, f"bar:{bora.id}")
    assert "Manage Messages" in ada.last.text
    assert not await world.bot.app.moderation.store.is_barred(world.guild.id, bora.id)


async def test_a_bar_keeps_someone_from_every_seat_until_it_is_lifted(world, mod, ada, bora):
    await world.seat(ada, bora, start=False)
    await mod.command("moderate", member=bora.member)
    await decide(mod, "Bar")
    assert "Bora" not in world.board.text

    await bora.tap("Join", world.board)
    await ada.tap("Start", world.board)
    await bora.tap("Take a seat", world.board)
    await bora.command("start")
    assert ["You are barred" in each.text for each in bora.sees()[-3:]] == [True] * 3
    assert [each.id for each in world.table.info.participants] == [ada.id]

    await mod.command("moderate")
    await mod.tap("Barred")
    await mod.choose("Bora", mod.last)
    await decide(mod, "Lift the bar")
    await bora.command("start")
    assert len(world.bot.core.tables.running) == 2
    assert "Mod lifted the bar on Bora" in await log(mod) and "Mod barred Bora" in mod.last.text


async def test_someone_is_removed_from_a_match_but_not_from_the_moderators_own(
    world, mod, ada, bora
):
    other = world.person("Other", moderator=True)
    await world.seat(ada, bora, other)
    await other.command("moderate", member=bora.member)
    assert not other.last.button("Remove from match")
    await insist(other, f"remove:{bora.id}:{world.table.id}")
    assert "a match of your own" in other.last.text and world.table.has(bora.id)

    await mod.command("moderate", member=bora.member)
    await decide(mod, "Remove from match")
    assert not world.table.has(bora.id) and bora.rack is None
    assert "Mod removed Bora from a match" in await log(mod)

    await mod.command("moderate", member=bora.member)
    await mod.tap("Their matches")
    assert "still running" in mod.last.text and not mod.last.button("Void")


async def test_a_void_match_stays_in_history_and_leaves_the_board(world, mod, ada, bora):
    await store_match(world, mod, ada)
    await mod.command("moderate", member=ada.member)
    await mod.tap("Their matches")
    assert "a match of your own" in mod.last.text and not mod.last.button("Void")

    await store_match(world, bora, (1, "Can"))
    await mod.command("moderate", member=bora.member)
    await mod.tap("Their matches")
    await mod.tap("Score sheet")
    assert "Bora" in mod.last.alt and "Can" in mod.last.alt
    await mod.tap("Back")
    await decide(mod, "Void")

    await bora.command("leaderboard")
    assert "Bora" not in bora.last.alt and "Mod" in bora.last.alt
    await bora.command("history")
    assert "Voided by a moderator" in bora.last.text
    assert "Mod voided a match of Bora" in await log(mod)


async def test_another_servers_match_and_a_closed_seasons_cannot_be_voided(world, mod, ada):
    elsewhere, old = await store_match(world, ada, server=5), await store_match(world, ada)
    await world.bot.app.records.close_season(world.guild.id, 1)
    await mod.command("moderate")
    for table_id, why in ((elsewhere, "not on record"), (old, "closed season")):
        await insist(mod, f"void:{ada.id}:{table_id}")
        assert why in mod.last.text


async def test_only_someone_who_has_left_is_taken_off_the_boards(world, mod, ada):
    await store_match(world, (12345, "@everyone"), ada)
    await store_match(world, ada, (1, "Can"))
    await mod.command("moderate", member=ada.member)
    assert not mod.last.button("Take off the boards")
    await insist(mod, f"unlist:{ada.id}")
    assert "still in this server" in mod.last.text

    await mod.command("moderate")
    await mod.choose("@everyone", mod.last)
    await decide(mod, "Take off the boards")
    assert "@everyone" not in mod.last.text
    await ada.command("leaderboard")
    assert "everyone" not in ada.last.alt and "Ada" in ada.last.alt


async def test_the_lists_fit_with_the_longest_names(world, mod):
    for first in range(1, 25, 4):
        await store_match(world, (99, "ş" * 32), *((first + n, "🎲" * 32) for n in range(3)))
    await mod.command("moderate")
    assert len(set(mod.last.choices)) == PEOPLE_A_PAGE
    await mod.choose("ş", mod.last)
    await mod.tap("Their matches")
    assert "Page 1 of 2" in mod.last.text


async def test_a_bar_holds_for_tournaments_and_the_daily_deal(world, mod, ada):
    await mod.command("moderate", member=ada.member)
    await decide(mod, "Bar")
    await ada.command("tournament")
    assert "You are barred" in ada.last.text
    await ada.command("daily")
    await ada.tap("Play")
    assert "You are barred" in ada.last.text and not world.bot.core.tables.running


async def test_a_bar_on_someone_who_never_played_shows_their_name(world, mod, ada):
    await mod.command("moderate", member=ada.member)
    await decide(mod, "Bar")
    assert "Mod barred Ada" in await log(mod) and not world.calls("GET", f"/users/{ada.id}")

    await sql(world.settings.database_url, f"DELETE FROM names WHERE person_id = {ada.id}")

    assert "Mod barred Ada" in await log(mod)
    del world.env.backend.guilds[world.guild.id].members[ada.id]
    await mod.tap("Barred")
    assert mod.last.choices == ["Ada"]


async def test_a_bar_on_someone_who_erased_their_data_is_lifted_by_another(world, mod):
    app, barred = world.bot.app, world.person("Other", moderator=True)
    await mod.command("moderate", member=barred.member)
    await decide(mod, "Bar")
    await app.privacy.forget(barred.id)

    for each in (barred, mod):
        await each.command("moderate")
        await each.tap("Barred")
        await each.choose("(data erased)", each.last)
    assert "to yourself" in barred.last.text
    assert await app.moderation.store.is_barred(world.guild.id, barred.id)
    await mod.tap("Lift the bar")

    assert "Nobody is barred" in mod.last.text
    assert not await app.moderation.store.is_barred(world.guild.id, barred.id)
    assert "Mod lifted the bar on (data erased)" in await log(mod)

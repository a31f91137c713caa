import asyncio
import gzip
import json
import logging
from pathlib import Path

from okeybot.db.columns import metadata
from okeybot.features.privacy import screens as privacy
from okeybot.features.privacy import service
from okeybot.hosting.database import back_up
from okeybot.tables import seats
from testkit.chat.results import read, store_match, win_a_hand
from testkit.dealer import WINNING
from testkit.store.databases import sql


async def traces(world, person):
    """The database's tables that hold their id, name or DM channel."""
    marks = [person.id, person.user.name, world.env.backend.dm_channels.get(person.id, person.id)]
    url = world.settings.database_url
    rows = {name: repr(await sql(url, f"SELECT * FROM {name}")) for name in metadata.tables}
    return {name for name in rows if any(str(mark) in rows[name] for mark in marks)}


def files_of(world):
    """The bytes of the database, its log and its copies."""
    path = Path(world.bot.core.database.backend.location)
    files = path.parent.glob(f"{path.name}*")
    return {file.name: file.read_bytes() for file in files if not file.name.endswith("-shm")}


async def erase(person, **where):
    await person.command("forget", **where)
    await person.tap("Erase my data")
    assert any("Your data is erased" in each.text for each in person.sees())


async def test_the_data_comes_as_a_file_and_stays_until_they_confirm(world, ada, bora):
    await store_match(world, ada, bora)
    before = await traces(world, ada)

    await ada.command("forget")

    data = json.loads(ada.last.files["okeybot-data.json"])
    assert ada.last.ephemeral and data["id"] == str(ada.id) and len(data["matches"]) == 1
    await ada.tap("Keep it")
    assert ada.last.text == "Nothing has changed."
    assert before and await traces(world, ada) == before


async def test_a_file_too_large_for_discord_is_compressed(world, ada, monkeypatch):
    monkeypatch.setattr(privacy, "LARGEST_FILE", 10)
    await ada.command("forget")
    assert json.loads(gzip.decompress(ada.last.files["okeybot-data.json.gz"]))["id"] == str(ada.id)


async def test_others_keep_their_results_and_an_old_history_opens_nothing(world, ada, bora):
    await store_match(world, bora, ada)
    await ada.command("history")

    await erase(ada)

    await ada.tap("Score sheet")
    assert "not in your history" in ada.last.text
    assert not await traces(world, ada)
    await bora.command("history")
    assert "Bora: 5 · Player 2: 3" in read(bora.last)
    await bora.command("leaderboard")
    assert "1. Bora" in bora.last.alt and "Ada" not in bora.last.alt


async def test_in_mid_match_they_leave_and_the_table_never_writes_them_back(
    world, dealer, ada, bora
):
    dealer.stack("", WINNING.removesuffix(" Y13"))
    await world.seat(ada, bora, scoring="single", start=False)
    await ada.tap("Join in DMs")
    await ada.tap("Start")
    assert {"addresses", "people", "sitters", "names"} <= await traces(world, ada)

    await erase(ada)

    assert ada.rack is None and "Ada" not in world.board.text
    await world.play_out(bora)
    await world.wait(120)
    assert "Bora wins" in world.board.text
    board = await world.bot.app.records.store.leaderboard(
        world.guild.id, "classic", with_people=True
    )
    assert board.total == 1
    assert not await traces(world, ada)


async def test_tables_that_they_left_or_were_sent_from_forget_them_too(world, ada, bora, can):
    await world.seat(bora, ada)
    await ada.command("leave")
    await ada.tap("Leave", ada.last)
    await world.seat(can, ada, start=False)
    await can.choose("Options", world.board)
    await can.choose("2. Ada", can.last)
    await can.tap("Remove them")

    await erase(ada)

    await can.tap("Start", world.board)
    for person in (bora, can):
        await person.command("leave")
        await person.tap("Leave", person.last)
    assert not world.bot.core.tables.running
    assert not await traces(world, ada)


async def test_a_finished_table_does_not_write_them_back(world, dealer, ada, bora):
    await win_a_hand(world, dealer, ada, bora)

    await erase(ada)

    await bora.tap("Rematch")
    await world.wait(120)
    assert not await traces(world, ada)


async def test_a_rack_on_its_way_to_their_dms_leaves_no_address_behind(world, ada, monkeypatch):
    post = world.bot.chat.api
    open_dm = post.open_dm

    async def slowly(person_id):
        await asyncio.sleep(20)
        return await open_dm(person_id)

    monkeypatch.setattr(post, "open_dm", slowly)
    await world.seat(ada)
    await ada.command("settings")
    await ada.choose("Rack in DMs: on", ada.last)
    await ada.command("forget")

    await ada.member.click(ada.last.handle, custom_id="forget")
    await world.wait(30)

    assert any("Your data is erased" in each.text for each in ada.sees())
    assert not await traces(world, ada)


async def test_a_paused_table_that_wakes_at_that_moment_forgets_them_too(
    world, ada, bora, monkeypatch
):
    await world.seat(bora, ada)
    table_id = world.table.id
    await ada.command("leave")
    await ada.tap("Leave", ada.last)
    await world.wait(3600)
    assert not world.bot.core.tables.running
    erase_rows = service.erase

    async def after_a_tap(*args, **named):
        await world.bot.core.tables.change(table_id, lambda table: seats.tap(table, bora.id))
        await erase_rows(*args, **named)

    monkeypatch.setattr(service, "erase", after_a_tap)

    await erase(ada)

    await bora.command("leave")
    await bora.tap("Leave", bora.last)
    assert not await traces(world, ada)


async def test_a_game_in_dms_goes_whole_and_they_can_start_afresh(world, ada):
    await ada.command("start", dm=True)

    await erase(ada, dm=True)

    await world.wait(120)
    assert not world.bot.core.tables.running and not await traces(world, ada)
    await ada.command("start", dm=True)
    assert len(ada.rack.tiles) == 15


async def test_a_paused_table_closes_when_its_last_person_is_forgotten(world, ada):
    await world.seat(ada)
    await world.wait(3600)
    assert not world.bot.core.tables.running and await world.bot.core.table_store.unclosed()

    await erase(ada)

    assert not await world.bot.core.table_store.unclosed()
    assert not await traces(world, ada)


async def test_looking_around_stores_nothing(world, ada):
    for command in ("leaderboard", "stats", "history", "settings"):
        await ada.command(command)
    await erase(ada)
    assert not await traces(world, ada)


async def test_erasing_with_no_data_writes_nothing_and_the_seventh_in_a_minute_is_refused(
    world, ada, bora
):
    await store_match(world, bora)
    await ada.command("forget")
    offer, before = ada.last, files_of(world)

    for _ in range(5):
        await ada.press_stale(offer.button("Erase my data"), offer)
        assert "Your data is erased" in ada.last.text
    await ada.press_stale(offer.button("Erase my data"), offer)
    assert "try again in 10 s" in ada.last.text

    await world.wait(60)
    assert files_of(world) == before
    await erase(ada)


async def test_an_erased_person_is_soon_in_none_of_the_bots_files(world, bora, caplog):
    caplog.set_level(logging.INFO)
    zeliha = world.person("Zeliha Karabulut")
    await store_match(world, zeliha, bora)
    copy = Path(f"{world.bot.core.database.backend.location}-before-0006")
    back_up(world.settings.database_url, copy)
    assert b"Karabulut" in copy.read_bytes()

    await erase(zeliha)
    await world.wait(15)

    left = b"".join(files_of(world).values())
    assert b"Bora" in left and b"Karabulut" not in left and zeliha.id.to_bytes(8) not in left
    assert "kept from before an upgrade" in caplog.text and "Rebuilt" in caplog.text

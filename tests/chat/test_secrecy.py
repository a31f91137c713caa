"""Two worlds that differ only in hidden tiles must look the same to whoever cannot see them."""

import asyncio
import logging
import re
from dataclasses import replace
from random import Random

import pytest

from okeybot.chat.ui.emojis import TileEmojis
from okeybot.features.play.screens.private import private_screen
from okeybot.features.play.screens.public import public_screen
from okeybot.features.play.screens.rack_context import Viewing
from okeybot.features.play.screens.table import table_screen
from okeybot.tables import play, watching
from okeybot.text import translator
from testkit.chat.world import messages_of
from testkit.company import asked, watched
from testkit.positions import reshuffled
from testkit.scenes import ADA, BORA, CAN, DENIZ, ECE, started


async def slowly(work):
    await asyncio.sleep(0.001)
    return await work


def content(screen):
    message = screen.to_send()
    return message["view"].to_components(), [file.fp.read() for file in message["files"]]


async def test_reshuffling_what_a_seat_cannot_see_leaves_its_message_the_same(world, ada, bora):
    await world.seat(ada, bora, hints=True)
    chat, random = world.bot.chat, Random(0)

    def screen(person, table):
        rack = messages_of(world.bot)[table.id].rack(person.id)
        return content(private_screen(table, person.id, rack.viewing, chat.emojis, translator()))

    for _ in range(12):
        await ada.step() or await bora.step()
        await ada.tap("Hint")
        table = world.table
        for seat, person in enumerate((ada, bora)):
            same, other = (reshuffled(table.match, kept, random) for kept in (seat, 1 - seat))
            assert screen(person, replace(table, match=same)) == screen(person, table)
            assert screen(person, replace(table, match=other)) != screen(person, table)
        other = replace(table, match=reshuffled(table.match, None, random))
        public = [table_screen(t.public_scene(), chat.emojis, translator()) for t in (table, other)]
        assert content(public[0]) == content(public[1])


@pytest.mark.parametrize("game", ["classic", "101"])
def test_a_watcher_sees_the_one_seat_that_agreed_and_no_other_onlooker_sees_any(game):
    def screen(person, table):
        return content(private_screen(table, person.id, Viewing(), TileEmojis(), translator()))

    table, random = started(ADA, BORA, game=game), Random(0)
    table = asked(watched(table, CAN, BORA), DENIZ, ADA)
    table = watching.answer(watched(table, ECE, ADA), ADA.id, ECE.id, yes=False)
    for _ in range(6):
        same, other, neither = (
            replace(table, match=reshuffled(table.match, kept, random)) for kept in (1, 0, None)
        )
        assert screen(CAN, same) == screen(CAN, table) != screen(CAN, other)
        for person in (DENIZ, ECE):
            assert screen(person, neither) == screen(person, table)
        public = [content(public_screen(each, TileEmojis())) for each in (table, neither)]
        assert public[0] == public[1]
        table = play.computer_turn(table)


async def test_no_way_to_the_rack_touches_a_public_message(world, ada, bora, can, monkeypatch):
    async def every_way():
        await ada.tap("My rack", world.board)
        await ada.tap("Take a seat", world.board)
        await ada.command("rack")
        await ada.tap("Discards")
        await world.wait(30)
        await ada.tap("My rack", world.reminders[-1])

    await ada.command("start")
    await bora.tap("Join")
    await can.tap("Join in DMs")
    await ada.tap("Start")
    await every_way()
    # Again with every click acknowledged first, as when the bot is slow.
    monkeypatch.setattr("okeybot.chat.transport.click.ACKNOWLEDGE_AFTER", 0)
    get = world.bot.core.people.get
    monkeypatch.setattr(world.bot.core.people, "get", lambda who: slowly(get(who)))
    for person in (ada, bora, can):
        await person.turn()
    await every_way()

    assert any(r.json == {"type": 5, "data": {"flags": 64}} for r in world.env.http_requests)
    events = [body for kind, _name, body in world.env.backend.transcript if kind == "GATEWAY"]
    public = [
        str(body["components"])
        for body in events
        if body and body.get("channel_id") == str(world.channel.id) and "components" in body
        if not body["flags"] & 64
    ]
    assert len(public) > 5
    assert not [each for each in public if re.search(r"rack\.png|throw |Your rack:", each)]


async def test_no_log_holds_a_rack(world, ada, bora, caplog):
    caplog.set_level(logging.DEBUG, "okeybot")
    await world.seat(ada, bora)
    world.env.inject_error("PATCH", "*", status=404, code=10008, times=2)
    await ada.turn()

    assert caplog.records
    everything = caplog.text + repr(world.table) + repr(world.table.match)
    assert not re.search(r"\b[RKBY]\d+\b", everything)

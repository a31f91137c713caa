import re
from datetime import timedelta

from okeybot.tables.info import Participant, Stage
from tests.chat.results import store_match, win_a_race
from tests.store import samples


async def test_a_match_has_its_score_sheet_and_each_hand_its_record(world, dealer, ada, bora):
    await win_a_race(world, dealer, ada, bora)
    await world.restart()
    await bora.command("history")
    history = bora.last
    assert history.ephemeral and "**Lost**" in history.text
    assert "Ada **5** · Bora **0** · Zeytin **0** · Tarçın **0**" in history.text
    assert "Classic Okey · Race to 5" in history.text

    await bora.tap("Score sheet")

    sheet = bora.last
    assert "**Hand 1** · Ada finished · pairs · okey thrown\n-# Ada **4** (+4) · Bora" in sheet.text
    assert "**Hand 2** · Ada finished\n-# Ada **5** (+1) · Bora" in sheet.text
    await bora.choose("Hand 1", sheet)
    assert list(bora.last.files) == ["hand-1.json"]
    await bora.tap("Back")
    assert bora.sees()[-2].text == history.text


async def test_pages_run_from_the_newest_and_back_returns_to_the_same_one(world, ada):
    for days in range(7):
        at = world.env.now() - timedelta(days=days)
        await store_match(world, ada, scores=(10 + days, 0, 0, 0), at=at)

    def scores():
        return re.findall(r"Ada \*\*(\d+)", ada.last.text)

    await ada.command("history")
    assert scores() == ["10", "11", "12", "13", "14"]
    await ada.tap("Next")
    await ada.tap("Score sheet")
    assert scores()[0] == "15"
    await ada.tap("Back")
    assert scores() == ["15", "16"] and "Page 2 of 2" in ada.last.text


async def test_a_long_sheet_with_the_longest_names_is_paged(world, ada):
    participants = [Participant(ada.id + seat, "*" * 32, seat) for seat in range(4)]
    table = samples.info(*participants, stage=Stage.CLOSED, server=world.guild.id)
    hands = [samples.hand(table, n, pairs=True, okey=True) for n in range(1, 9)]
    results = [*hands, samples.hand(table, 9, finisher=None), samples.match(table)]
    await world.bot.app.store.tables.save(table.id, info=table, results=results)

    await ada.command("history")
    await ada.tap("Score sheet")
    assert "Hand 7" in ada.last.text and r"\*" * 32 in ada.last.text
    await ada.tap("Next")
    assert "Hand 7" not in ada.last.text and "**Hand 9** · Nobody finished" in ada.last.text


async def test_a_match_that_was_left_calls_no_person_a_computer(world, ada, bora):
    await world.seat(ada, bora)
    await ada.command("leave")
    await ada.tap("Leave", ada.last)
    await world.person("Mod", moderator=True).command("end")

    await ada.command("history")
    assert "**Left**" in ada.last.text and "Ada **0** · Player 2 **0**" in ada.last.text
    await ada.tap("Score sheet")
    assert "No hand was finished" in ada.last.text
    await bora.command("history")
    assert "No match on record" in bora.last.text


async def test_matches_elsewhere_are_under_everywhere_and_in_dms(world, ada, bora):
    await store_match(world, ada, bora, partners=True, scores=(5, -2, 5, -2))
    await store_match(world, ada, server=None)

    await ada.command("history")
    assert ada.last.labels.count("Score sheet") == 1
    assert "Ada & Zeytin **5** · Bora & Tarçın **−2**" in ada.last.text
    await ada.tap("Everywhere")
    assert ada.last.labels.count("Score sheet") == 2
    await ada.command("history", dm=True)
    assert ada.last.labels == ["Score sheet"] * 2

import re
from datetime import timedelta

from okeybot.tables import RatingChange
from testkit.chat.results import PAIRS_AND_OKEY, read, store_match, win_a_race
from testkit.dealer import WINNING


async def test_a_match_has_its_score_sheet_and_each_hand_its_record(world, dealer, ada, bora):
    await win_a_race(world, dealer, ada, bora)
    await world.restart()
    await bora.command("history")
    history = bora.last
    assert history.ephemeral and "**Lost**" in history.text
    assert "Ada:\xa0**5** · Bora:\xa0**0** · Zeytin:\xa0**0** · Tarçın:\xa0**0**" in history.text
    assert "Classic Okey · Race to 5" in history.text

    await bora.tap("Score sheet")

    assert "Scores: Ada:\xa05 · Bora:\xa00" in bora.last.alt
    await bora.tap("Reasons")
    assert "Hand 2\nAda finished: +1" in read(bora.last)
    await bora.tap("Previous")
    reasons = bora.last
    assert "×2: a finish with pairs, ×2: the last tile was the okey): +4" in read(reasons)
    await bora.tap("Fair deal", reasons)
    assert list(bora.last.files) == ["hand-1.json"]
    await bora.tap("Score sheet", reasons)
    await bora.tap("Back", bora.sees()[-2])
    assert bora.sees()[-2].text == history.text


async def test_pages_run_from_the_newest_and_back_returns_to_the_same_one(world, ada):
    for days in range(7):
        at = world.env.now() - timedelta(days=days)
        await store_match(world, ada, scores=(10 + days, 0, 0, 0), at=at)

    def scores():
        return re.findall(r"Ada: (\d+)", read(ada.last))

    await ada.command("history")
    assert scores() == ["10", "11", "12", "13", "14"]
    await ada.tap("Next")
    await ada.tap("Score sheet")
    assert "Score sheet" in ada.last.text
    await ada.tap("Back")
    assert scores() == ["15", "16"] and "Page 2 of 2" in ada.last.text


async def test_a_leaver_is_on_record_at_once_and_loses_only_once(world, ada, bora):
    await world.seat(ada, bora)
    await ada.command("leave")
    await ada.tap("Leave", ada.last)

    await ada.command("history")
    assert "**Left**" in ada.last.text
    assert "Ada: 0 · Bora: 0 · Zeytin: 0 · Tarçın: 0\nLeft the match: Ada" in read(ada.last)
    await ada.tap("Score sheet")
    await ada.tap("Reasons")
    assert "Hand 1 · So far" in read(ada.last) and ada.last.labels == ["Score sheet"]

    mod = world.person("Mod", moderator=True)
    await mod.command("end")
    await mod.tap("Close it")
    await ada.command("stats")
    assert "Matches won: 0 of 1" in read(ada.last)
    await ada.tap("Ratings")
    assert "−6 in 1 rated match" in ada.last.text
    await bora.command("history")
    assert "No match on record" in bora.last.text


async def test_a_match_stopped_after_a_hand_is_in_history_with_its_showing(
    world, dealer, ada, bora
):
    dealer.stack(WINNING.replace("Y13", "Y5"))
    await world.seat(ada, bora, scoring="countdown-10")
    await ada.tap("Show")

    await bora.choose("Score sheet")
    assert "Being played" in bora.last.text and bora.rack.id != bora.last.id
    assert "Bora:\xa09" in bora.last.alt
    await bora.tap("Reasons", bora.last)
    showing = "Ada showed the indicator: −1 for each opponent"
    assert f"Hand 1 · So far\n{showing}" in read(bora.last)

    await ada.tap("Finish")
    for person in (ada, bora):
        await person.command("end")
    await bora.command("history")
    assert "Stopped" in bora.last.text
    assert "Ada: 10 · Bora: 7 · Zeytin: 7 · Tarçın: 7" in read(bora.last)
    await bora.tap("Score sheet", bora.last)
    await bora.tap("Reasons", bora.last)
    assert f"{showing}\nAda finished: −2 for each opponent" in read(bora.last)
    await bora.command("stats")
    assert "Hands won: 0 of 1" in read(bora.last) and "Matches won" not in bora.last.text


async def test_people_and_computers_with_one_name_are_told_apart(world, ada):
    await store_match(world, ada, (5, "ADA"), (6, "Tarçın"))
    await ada.command("history")
    assert "Ada (1): 5 · ADA (2): 3 · Tarçın: 2 · Boncuk: 1" in read(ada.last)


async def test_matches_elsewhere_are_under_everywhere_and_in_dms(world, ada, bora):
    await store_match(world, ada, bora, partners=True, scores=(5, -2, 5, -2))
    await store_match(world, ada, server=None)

    await ada.command("history")
    assert ada.last.labels.count("Score sheet") == 1
    assert "Ada & Zeytin: 5 · Bora & Tarçın: −2" in read(ada.last)
    await ada.tap("Everywhere")
    assert ada.last.labels.count("Score sheet") == 2
    await ada.command("history", dm=True)
    assert ada.last.labels == ["Score sheet"] * 2


async def test_nobody_gains_from_someone_who_lets_the_clock_play(world, dealer, ada, bora):
    dealer.stack(PAIRS_AND_OKEY.replace("Y8 Y6", "Y1 K13"), pile="Y6 Y8", seats=2)
    await world.seat(ada, bora, seats=2, scoring="race-2", timer=30)
    await ada.throw("K13")
    await world.wait(35)
    await world.play_out(ada)
    store = world.bot.app.records.store
    (past,) = (await store.history(ada.id, None)).items
    assert await store.rating_changes(past.table_id) == (RatingChange(bora.id, 1000, 994),)

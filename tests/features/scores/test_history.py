import re
from dataclasses import replace
from datetime import timedelta

from okeybot.rules.points import Points, Reason
from okeybot.tables.info import Participant, Stage
from testkit.chat.results import PAIRS_AND_OKEY, read, store_match, win_a_hand, win_a_race
from testkit.dealer import WINNING
from testkit.store import samples
from testkit.store.databases import sql


async def test_a_match_has_its_score_sheet_and_each_hand_its_record(world, dealer, ada, bora):
    await win_a_race(world, dealer, ada, bora)
    await world.restart()
    await bora.command("history")
    history = bora.last
    assert history.ephemeral and "**Lost**" in history.text
    assert "Ada:\xa0**5** · Bora:\xa0**0** · Zeytin:\xa0**0** · Tarçın:\xa0**0**" in history.text
    assert "Classic Okey · Race to 5" in history.text

    await bora.tap("Score sheet")

    sheet = bora.last
    reason = "Ada finished (+1, ×2: a finish with pairs, ×2: the last tile was the okey): +4"
    assert f"Hand 1\n{reason}\nAda: 4 (+4) · Bora: 0" in read(sheet)
    assert "Hand 2\nAda finished: +1\nAda: 5 (+1) · Bora: 0" in read(sheet)
    assert [menu["placeholder"] for menu in sheet.of(3)] == ["Hand record", "Review"]
    await bora.choose("Hand 1", sheet)
    assert list(bora.last.files) == ["hand-1.json"]
    await bora.tap("Back")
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
    assert scores()[0] == "15"
    await ada.tap("Back")
    assert scores() == ["15", "16"] and "Page 2 of 2" in ada.last.text


async def test_a_hand_stored_without_its_reasons_gets_them_from_the_log(world, dealer, ada):
    await win_a_hand(world, dealer, ada)
    await sql(world.settings.database_url, "UPDATE hands SET points = NULL")
    await ada.command("history")
    assert "Won the hand" in ada.last.text

    await ada.tap("Score sheet")
    assert "Hand 1\nAda finished: +1" in read(ada.last)
    await ada.press_stale({"custom_id": ada.last.of(3)[1]["options"][0]["value"]}, ada.last)
    assert "Review" in ada.last.text


async def test_the_longest_names_and_hands_are_paged_and_lose_no_line(world, ada):
    names = ["*" * 32, "🎲" * 32, "ş" * 32]
    others = [Participant(n, name, n) for n, name in enumerate(names, 1)]
    penalties = tuple(Points(Reason.SWAPPED_OKEY, 1, 101, (1,), by=2) for _ in range(12))
    for _ in range(5):
        table = samples.info(Participant(ada.id, "Ada", 0), *others, server=world.guild.id)
        hands = [samples.hand(table, n) for n in range(1, 9)]
        hands.append(replace(samples.hand(table, 9, finisher=None), points=penalties))
        closed = replace(table, stage=Stage.CLOSED)
        results = [*hands, samples.match(table)]
        await world.bot.core.table_store.save(table.id, info=closed, results=results)

    await ada.command("history")
    await ada.tap("Score sheet")
    text = read(ada.last)
    while ada.last.button("Next"):
        await ada.tap("Next")
        text += read(ada.last)
    assert all(f"Hand {n}\n" in text for n in range(1, 9)) and "*" * 32 in text
    assert "Hand 9 · The pile ran out" in text and text.count("took an okey") == 12


async def test_a_leaver_is_on_record_at_once_and_loses_only_once(world, ada, bora):
    await world.seat(ada, bora)
    await ada.command("leave")
    await ada.tap("Leave", ada.last)

    await ada.command("history")
    assert "**Left**" in ada.last.text
    assert "Ada (left): 0 · Bora: 0 · Zeytin: 0 · Tarçın: 0" in read(ada.last)
    await ada.tap("Score sheet")
    assert "Hand 1 · So far" in read(ada.last) and not ada.last.choices

    mod = world.person("Mod", moderator=True)
    await mod.command("end")
    await mod.tap("Close it")
    await ada.command("stats")
    assert "Matches won: 0 of 1" in read(ada.last) and "−6 in 1 rated match" in ada.last.text
    await bora.command("history")
    assert "No match on record" in bora.last.text


async def test_a_match_stopped_after_a_hand_is_in_history_with_its_showing(
    world, dealer, ada, bora
):
    dealer.stack(WINNING.replace("Y13", "Y5"))
    await world.seat(ada, bora, scoring="countdown-10")
    await ada.tap("Show indicator")

    await bora.choose("Score sheet")
    showing = "Ada showed the indicator: −1 for each opponent"
    assert f"Hand 1 · So far\n{showing}\nAda: 10 · Bora: 9 (−1)" in read(bora.last)
    assert "Being played" in bora.last.text and bora.rack.id != bora.last.id

    await ada.tap("Finish")
    for person in (ada, bora):
        await person.command("end")
    await bora.command("history")
    assert "Stopped" in bora.last.text
    assert "Ada: 10 · Bora: 7 · Zeytin: 7 · Tarçın: 7" in read(bora.last)
    await bora.tap("Score sheet")
    assert f"{showing}\nAda finished: −2 for each opponent" in read(bora.last)
    await bora.command("stats")
    assert "Hands won: 0 of 1" in read(bora.last) and "Matches won" not in bora.last.text


async def test_a_shortened_match_of_two_seats_counts_and_is_tallied(world, dealer, ada, bora):
    dealer.stack(WINNING)
    dealer.stack(WINNING.removesuffix(" Y13"), starter=1, pile="K13 Y13", seats=2)
    await world.seat(ada, bora, seats=2)
    await ada.tap("Finish")
    for person in (ada, bora):
        await person.tap("Next hand")
    for person in (ada, bora):
        await person.choose("Last hand")
    await world.play_out(ada, bora)

    assert "Wins this evening: Ada: 1 · Bora: 0" in read(world.board)
    assert "Ada: 1000 → 1006" in read(world.board)
    await ada.command("history")
    assert re.search("🏆 Won · .*\nAda: 2 · Bora: 0\n", read(ada.last))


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
    assert re.search("Ratings: Bora: 1000 → 994$", read(world.board), re.MULTILINE)

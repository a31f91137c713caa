from testkit.chat.results import store_match, win_a_race


async def test_a_match_shows_in_every_figure(world, dealer, ada, bora):
    await win_a_race(world, dealer, ada, bora)
    await ada.command("stats")

    stats = ada.last
    assert stats.ephemeral
    for line in (
        "Matches won: **1** of 1 (100%)",
        "Hands won: **2** of 2 (100%)",
        "Winning streak: **1** (best 1)",
        "**Finishes:** 2\nPlain: 1 · Pairs: 1 · Okey thrown: 1",
    ):
        assert line in stats.text
    assert "**Rookie** · 23 more hands to Regular" in stats.text
    assert "Pairs and okey, Pairs finish, Okey finish, First win" in stats.alt

    await ada.tap("Ratings")
    assert "Classic Okey rating: 1000, 1006" in ada.last.alt
    assert "+6 in 1 rated match" in ada.last.text
    await ada.tap("Badges")
    assert "Show the indicator" in ada.last.text and "Win a match." not in ada.last.text


async def test_a_first_loss_shows_a_title_and_no_falling_line(world, ada, bora):
    await store_match(world, ada, bora)
    await bora.command("stats")
    assert "Rookie" in bora.last.text and "rating: 1 of 5 matches played" in bora.last.text
    assert "994" not in bora.last.text and not bora.last.files


async def test_each_level_of_computer_has_its_own_record(world, ada):
    await store_match(world, ada, bots="easy")
    await store_match(world, ada, bots="hard")
    await store_match(world, ada, bots="hard", scores=(1, 5, 0, 0))
    await ada.command("stats")

    assert "Easy computers: **1** of 1 (100%)\nHard computers: **1** of 2 (50%)" in ada.last.text
    assert "Winning streak: **0** (best 2)" in ada.last.text


async def test_another_members_figures_are_only_this_servers(world, ada, bora):
    await store_match(world, bora, ada)
    await store_match(world, bora, ada)
    await store_match(world, ada, bora, game="101", scores=(0, 200, 300, 400))
    await store_match(world, bora, ada, server=5)
    await store_match(world, bora, server=None)

    await ada.command("stats", member=bora.member)

    stats = ada.last
    assert "Statistics: Bora" in stats.text and "Matches won: **2** of 3" in stats.text
    assert "**Head to head:** 3 matches\nYou ahead: 1 · Behind: 2" in stats.text
    assert stats.labels == ["Badges", "Ratings"]
    await ada.tap("Ratings")
    assert "Statistics: Bora" in ada.last.text
    assert set(ada.last.files) == {"rating-classic.png", "rating-101.png"}


async def test_ones_own_figures_switch_between_here_and_everywhere(world, ada):
    await store_match(world, ada, server=None)
    await ada.command("stats")
    assert "In every server and in DMs" in ada.last.text

    await store_match(world, ada)
    await ada.command("stats", member=ada.member)
    assert "In this server" in ada.last.text and "Matches won: **1** of 1" in ada.last.text
    await ada.tap("Everywhere")
    assert "Matches won: **2** of 2" in ada.last.text


async def test_in_dms_only_ones_own_figures_are_shown(world, ada, bora):
    await store_match(world, ada, bora)
    await ada.command("stats", dm=True)
    assert "Matches won: **1** of 1" in ada.last.text and ada.last.labels == ["Badges"]

    await ada.command("stats", dm=True, member=bora.user)
    assert "ask in a server" in ada.last.text


async def test_a_newcomer_has_no_figures_and_their_name_stays_text(world, ada):
    await ada.command("stats", member=world.person("@here _x_").member)

    assert "No hand played" in ada.last.text and "not played a match" in ada.last.text
    assert "@\u200bhere \\_x\\_" in ada.last.text

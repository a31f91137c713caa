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
    rating = int(stats.alt.removeprefix("Classic Okey rating: 1000, "))
    assert f"rating: **{rating}**\n-# +{rating - 1000} in 1 rated match" in stats.text
    assert list(stats.files) == ["rating-classic.png"]


async def test_each_level_of_computer_has_its_own_record(world, ada):
    await store_match(world, ada, bots="easy")
    await store_match(world, ada, bots="hard")
    await store_match(world, ada, bots="hard", scores=(1, 5, 0, 0))
    await ada.command("stats")

    assert "Easy computers: **1** of 1 (100%)\nHard computers: **1** of 2 (50%)" in ada.last.text
    assert "Winning streak: **0** (best 2)" in ada.last.text
    assert not ada.last.files


async def test_another_members_figures_are_only_this_servers(world, ada, bora):
    await store_match(world, bora, ada)
    await store_match(world, bora, ada)
    await store_match(world, ada, bora, game="101", scores=(0, 200, 300, 400))
    await store_match(world, bora, ada, server=5)
    await store_match(world, bora, server=None)

    await ada.command("stats", member=bora.member)

    stats = ada.last
    assert "Statistics: Bora" in stats.text and " of 3 " in stats.text.split("\n")[2]
    assert "**Head to head:** 3 matches\nYou ahead: 1 · Behind: 2" in stats.text
    assert set(stats.files) == {"rating-classic.png", "rating-101.png"}
    assert not stats.buttons


async def test_ones_own_figures_switch_between_here_and_everywhere(world, ada):
    await store_match(world, ada, server=None)
    await ada.command("stats")
    assert "In every server and in DMs" in ada.last.text

    await store_match(world, ada)
    await ada.command("stats", member=ada.member)
    assert "In this server\nMatches won: **1** of 1" in ada.last.text
    await ada.tap("Everywhere")
    assert "Matches won: **2** of 2" in ada.last.text


async def test_in_dms_only_ones_own_figures_are_shown(world, ada, bora):
    await store_match(world, ada, bora)
    await ada.command("stats", dm=True)
    assert "Matches won: **1** of 1" in ada.last.text and not ada.last.buttons

    await ada.command("stats", dm=True, member=bora.user)
    assert "ask in a server" in ada.last.text


async def test_a_newcomer_has_no_figures_and_their_name_stays_text(world, ada):
    await ada.command("stats", member=world.person("@here _x_").member)

    assert "No hand played" in ada.last.text and "not played a match" in ada.last.text
    assert "@\u200bhere \\_x\\_" in ada.last.text

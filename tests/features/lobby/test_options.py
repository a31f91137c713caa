"""An option is declared once, and all else follows. And the screens that hold many of them fit."""

from dataclasses import replace

import pytest
from simcord.components import walk_components

from okeybot.chat.codec import decode
from okeybot.chat.ui.options import OptionsPage, summary, value_of
from okeybot.features.lobby.actions import (
    ChooseGame,
    DraftGame,
    Join,
    OpenFor,
    OpenTable,
    SetOption,
)
from okeybot.features.lobby.model import QUICK_GAMES
from okeybot.features.lobby.screens.calls import call_notice, invitation_notice
from okeybot.features.lobby.screens.gathering import TABLES_A_PAGE, Listed, tables_screen
from okeybot.features.lobby.screens.lobby import lobby_screen, tell_if_rated, tell_length
from okeybot.features.lobby.screens.options import draft_screen, options_screen
from okeybot.features.lobby.service.gathering import MOST_CALLED, Call
from okeybot.features.scores.model.ratings import why_unrated
from okeybot.paging import page_of
from okeybot.tables import OPTIONS, Options, Person, lobby
from okeybot.tables.options import games_with
from okeybot.text import LANGUAGES, translator
from testkit.chat.limits import check_limits
from testkit.chat.tables import LONGEST_ID, PEOPLE, components_of
from testkit.scenes import ADA, BORA, CAN, DENIZ, new_lobby

EVERYTHING = Options().choosing(**{name: [*each.choices][-1] for name, each in OPTIONS.items()})
ENGLISH = translator()


def offers(*screens):
    """The actions of their buttons and menus. Each screen keeps to Discord's limits."""
    found = []
    for components in map(components_of, screens):
        check_limits(components)
        for part in walk_components(components):
            found += [part.get("custom_id", ""), *(o["value"] for o in part.get("options", ()))]
    return [*map(decode, found)]


@pytest.mark.parametrize("name", OPTIONS)
def test_every_panel_offers_every_choice_of_an_option_in_its_games_alone(name):
    for game in OPTIONS["game"].choices:
        info = new_lobby(ADA, game=game).info
        found = offers(*(options_screen(info, page, True, ENGLISH) for page in OptionsPage))
        words = [each.value for each in found if isinstance(each, SetOption) and each.name == name]
        expected = [*OPTIONS[name].choices] * (game in games_with(name))
        assert [value_of(name, word) for word in words] == expected

        found = offers(*(draft_screen(7, info.options, page, ENGLISH) for page in OptionsPage))
        drafts = {each.options.values[name] for each in found if isinstance(each, DraftGame)}
        assert drafts >= {*expected}


@pytest.mark.parametrize("name", OPTIONS)
def test_the_lobby_names_a_choice_that_differs_and_a_button_carries_it(name):
    game, option = games_with(name)[0], OPTIONS[name]
    standard = Options(game=game)
    usual = standard.turn_seconds if name == "timer" else option.default
    for value, label in option.choices.items():
        options = standard.choosing(**{name: value})
        assert decode(str(OpenTable(options))).options == options
        in_force = name in options.rules.house_rules if option.house_rule else value != usual
        always = name in ("game", "scoring", "hands")
        assert (label in summary(options, ENGLISH).split(" · ")) == (in_force or always)


async def test_the_command_follows_too(world):
    (okey,) = world.env.backend.commands[None].values()
    command = next(each for each in okey["options"] if each["name"] == "start")
    start = {each["name"]: each for each in command["options"]}
    short = [name for name, each in OPTIONS.items() if not each.house_rule]
    assert [*start] == [*short, "preset", "invite", "invite2", "invite3", "private"]
    for name in short:
        offered = [each["value"] for each in start[name].get("choices", ())] or [True, False]
        assert {*offered} == OPTIONS[name].choices.keys() - {None}


def test_the_longest_button_that_opens_a_table_fits():
    options = Options.of(**{
        name: next(value for value in each.choices if value != each.default)
        for name, each in OPTIONS.items()
    }).choosing(partners=True)  # fmt: skip
    assert len(str(OpenFor(options, LONGEST_ID, True, 9999))) <= 100


@pytest.mark.parametrize("_", [*map(translator, LANGUAGES)], ids=LANGUAGES)
def test_the_bulkiest_lists_fit_and_leave_nothing_out(_):
    info = replace(new_lobby(*PEOPLE).info, id=LONGEST_ID, options=EVERYTHING.choosing(seats=4))
    presets = {f"{number}{'🀄' * 31}": EVERYTHING for number in range(10)}
    assert len(offers(lobby_screen(info, _, presets, clocks=True))) > len(QUICK_GAMES) + 10
    people = [2**63 + number for number in range(MOST_CALLED)]
    call = call_notice(Call(info, PEOPLE[0].id, 2**63, people), "https://discord.com", _)
    assert call.to_send()["content"].endswith(f"<@{people[-1]}>")

    url = "https://discord.com/channels" + f"/{2**63}" * 3
    tables = [Listed(replace(info, id=number), url) for number in range(10)]
    pages = (page_of(tables, number, TABLES_A_PAGE) for number in range(4))
    found = offers(*(tables_screen(page, Person(5), False, _) for page in pages))
    assert [each.table for each in found if isinstance(each, Join)] == [*range(10)]


def test_the_list_marks_invitations_and_offers_no_join_at_ones_own_table():
    info = lobby.invite(new_lobby(ADA), [BORA]).info
    page = page_of([Listed(info, "https://discord.com")], 0, TABLES_A_PAGE)
    host, guest, other = (tables_screen(page, Person(n), False, ENGLISH) for n in (1, 2, 3))

    assert [Join(7) in offers(each) for each in (host, guest, other)] == [False, True, True]
    invited = ["You are invited" in str(components_of(each)) for each in (host, guest, other)]
    assert invited == [False, True, False]


def test_each_game_of_the_menu_has_its_minutes():
    screen = lobby_screen(new_lobby(ADA, BORA, CAN, DENIZ).info, ENGLISH, clocks=True)
    menu = next(part for part in walk_components(components_of(screen)) if "options" in part)

    assert [each["label"] for each in menu["options"]][:2] == [
        "Classic to 5 · 35 min",
        "Quick classic (to 2) · 9 min",
    ]
    assert [decode(each["value"]) for each in menu["options"]] == [
        ChooseGame(7, name) for name in QUICK_GAMES
    ]


def test_a_rematch_says_that_it_will_be_rated_before_the_join_that_deals_it():
    again = lobby.as_rematch(new_lobby(ADA), new_lobby(ADA, BORA))
    dealt = lobby.start_if_agreed(lobby.join(again, BORA))

    assert dealt.match and why_unrated(dealt.info) is None
    told = tell_if_rated(again.info, ENGLISH)
    assert told == "It will be rated if the guests join."
    assert told in invitation_notice(again.info, ADA.id, [BORA.id], ENGLISH).to_send()["content"]


def test_a_rematch_whose_game_was_changed_waits_for_its_host():
    again = lobby.as_rematch(new_lobby(ADA), new_lobby(ADA, BORA))
    again = lobby.set_options(again, ADA.id, game="101")

    assert lobby.start_if_agreed(lobby.join(again, BORA)).match is None


def test_a_rematch_alone_deals_at_once():
    assert lobby.as_rematch(new_lobby(ADA), new_lobby(ADA)).match


@pytest.mark.parametrize(
    ("people", "options", "told"),
    [
        (4, {"assist": False}, "About 50 min."),  # four friends at 4 s a tap took 51
        (4, {}, "About 35 min."),
        (4, {"scoring": "race-2"}, "About 9 min."),
        (1, {"scoring": "single"}, "About 1 min, or 3 if the seats fill."),
        (2, {"game": "101", "hands": 3, "timer": 86400}, "About 5 days, at three turns a day."),
    ],
)
def test_a_lobby_says_about_how_long_its_match_takes(people, options, told):
    assert (
        tell_length(new_lobby(*(ADA, BORA, CAN, DENIZ)[:people], **options).info, ENGLISH) == told
    )

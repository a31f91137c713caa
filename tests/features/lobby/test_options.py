"""An option is declared once, and all else follows. And the screens that hold many of them fit."""

from dataclasses import replace

import pytest
from simcord.components import walk_components

from okeybot.chat.codec import decode
from okeybot.chat.ui.options import summary, value_of
from okeybot.core.server import Server
from okeybot.features.lobby.actions import Join, OpenTable, SetOption
from okeybot.features.lobby.handlers.opening import OpenFor
from okeybot.features.lobby.screens.calls import call_screen
from okeybot.features.lobby.screens.gathering import Listed, ShowTables, tables_screen
from okeybot.features.lobby.screens.lobby import house_rules_screen, options_screen, tell_length
from okeybot.features.lobby.service.gathering import MOST_CALLED, Call
from okeybot.features.settings.actions import ServerOption
from okeybot.features.settings.screens import presets
from okeybot.features.settings.screens.server import server_rules_screen, server_screen
from okeybot.tables import OPTIONS, Options
from okeybot.tables.options import games_with
from okeybot.text import LANGUAGES, translator
from testkit.chat.limits import check_limits
from testkit.chat.tables import LONGEST_ID, bulky_lobby, components_of
from testkit.scenes import ADA, BORA, CAN, DENIZ, NOW, new_lobby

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
        server = Server(1, options=info.options, presets={"x": info.options})
        found = offers(
            options_screen(info, ENGLISH),
            house_rules_screen(info, ENGLISH),
            server_screen(server, NOW, ENGLISH),
            server_rules_screen(server, ENGLISH),
            *(presets.preset_screen(server, "x", page, ENGLISH) for page in (False, True)),
        )
        for kind in (SetOption, ServerOption, presets.PresetOption):
            words = [each.value for each in found if type(each) is kind and each.name == name]
            expected = [*OPTIONS[name].choices] * (game in games_with(name))
            assert [value_of(name, word) for word in words] == expected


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


async def test_the_command_and_the_store_follow_too(world):
    (okey,) = world.env.backend.commands[None].values()
    start = {each["name"]: each for each in okey["options"][0]["options"]}
    short = [name for name, each in OPTIONS.items() if not each.house_rule]
    assert [*start] == [*short, "preset", "invite", "invite2", "invite3", "private"]
    for name in short:
        offered = [each["value"] for each in start[name].get("choices", ())] or [True, False]
        assert {*offered} == OPTIONS[name].choices.keys() - {None}

    server = Server(1, options=EVERYTHING).with_preset("x", EVERYTHING).defaulting_to("x")
    await world.bot.app.store.servers.save(server)
    assert await world.bot.core.preferences.of_server(1) == server


def test_the_longest_button_that_opens_a_table_fits():
    options = Options.of(**{
        name: next(value for value in each.choices if value != each.default)
        for name, each in OPTIONS.items()
    }).choosing(partners=True)  # fmt: skip
    assert len(str(OpenFor(options, LONGEST_ID, True, 9999))) <= 100


@pytest.mark.parametrize("_", [*map(translator, LANGUAGES)], ids=LANGUAGES)
def test_the_bulkiest_lists_fit_and_leave_nothing_out(_):
    info = replace(bulky_lobby().info, options=EVERYTHING.choosing(seats=4))
    names = [f"{number}{'🀄' * 31}" for number in range(10)]
    server = Server(2**63, "tr", EVERYTHING, (), dict.fromkeys(names, EVERYTHING))
    server = replace(server, default_preset=names[0], games_channel=2**63)
    offers(
        server_screen(server, NOW, _),
        presets.presets_screen(server, ShowTables(), _),
        presets.preset_screen(server, names[0], False, _),
        presets.picking_screen(info, server, True, _),
        call_screen(Call(info, 2**63, [2**63] * MOST_CALLED), "https://discord.com", _),
    )
    url = "https://discord.com/channels" + f"/{2**63}" * 3
    for each in (info, new_lobby(ADA).info):
        tables, joins, pages = [Listed(replace(each, id=n), url) for n in range(10)], [], [0]
        for first in pages:
            found = offers(tables_screen(tables, first, False, _))
            joins += [tap.table for tap in found if isinstance(tap, Join)]
            pages += [tap.first for tap in found if isinstance(tap, ShowTables) and tap.first]
        assert joins == [*range(10)]


@pytest.mark.parametrize(
    ("people", "options", "told"),
    [
        (4, {}, "About 50 min."),  # four friends at 4 s a tap took 51
        (4, {"scoring": "race-2"}, "About 15 min."),
        (1, {"scoring": "single"}, "About 1 min, or 4 if the seats fill."),
        (2, {"game": "101", "hands": 3, "timer": 86400}, "About 5 days, at three turns a day."),
    ],
)
def test_a_lobby_says_about_how_long_its_match_takes(people, options, told):
    assert (
        tell_length(new_lobby(*(ADA, BORA, CAN, DENIZ)[:people], **options).info, ENGLISH) == told
    )

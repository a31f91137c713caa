"""A sample of each of a tournament's screens."""

from dataclasses import replace
from datetime import timedelta

from okeybot.chat.permissions import Lacking
from okeybot.chat.ui.confirm import question_screen
from okeybot.chat.ui.options import OptionsPage
from okeybot.core.server import Server
from okeybot.features.tournaments import actions
from okeybot.features.tournaments.model import Phase, drafting, rounds, weekly
from okeybot.features.tournaments.model.league import league_of
from okeybot.features.tournaments.screens import home, manage, notices, private, public, setup, when
from okeybot.features.tournaments.screens.results import (
    TABLES_A_PAGE,
    TableScore,
    TournamentView,
    page_of_standings,
)
from okeybot.paging import Page, page_of
from okeybot.tables import Options
from testkit.scenes import NOW, SERVER
from testkit.tournaments import HOST, begun, drafted, enter, played, signed_up

NAMES = [
    "Ada", "Bora", "Can", "Deniz", "Ece", "Ferhat", "Gülşen", "Hakan", "Irmak", "Kerem", "Leyla",
    "Mehmet", "Nazlı", "Oğuz", "Pınar",
]  # fmt: skip
FRIDAY = NOW + timedelta(days=2, hours=-2.5)


def named(cup):
    return replace(cup, entrants=tuple(replace(e, name=NAMES[e.id - 1]) for e in cup.entrants))


def view_of(cup):
    tables = {
        each: TableScore(2, (3, 0, 1, 12)[: len(each.sides)])
        for each in cup.unplayed[:TABLES_A_PAGE]
    }
    return TournamentView(cup, page_of_standings(cup, 0), tables, {})


def samples(_):
    fine, night = Lacking(), {"starts_at": FRIDAY, "zone": "Europe/Istanbul", "name": "Cuma gecesi"}
    draft = drafting.repeat_weekly(drafted(**night), HOST, on=True)
    waiting = named(signed_up(15, rounds=2, slot=draft.slot, **night))
    checking = named(enter(rounds.begin(signed_up(6), HOST, Phase.SIGN_UP), 1, 2))
    first = named(begun(waiting))
    second = played(first, {1: 3, 2: 2})
    final = played(second, {1: 2})
    over = played(
        final,
        dict(
            zip(
                (final.on_side(s)[0].id for s in final.unplayed[0].sides), (1, 4, 0, 2), strict=True
            )
        ),
    )
    pairs = named(signed_up(12, {"partners": True}))
    planned = weekly.following(waiting, first)
    server = Server(SERVER, presets={"Kahve usulü": Options()})
    results = [
        (n, who, name, 1 + (who + n) % 15) for n in range(4) for who, name in enumerate(NAMES)
    ]
    league = league_of(2, 2, results)
    early = actions.Begin(waiting.id, Phase.SIGN_UP)
    posts = {
        "sign-up": waiting,
        "sign-up with no time": named(signed_up(3)),
        "check-in": checking,
        "first round": first,
        "partners": played(named(begun(pairs)), {1: 2}),
        "final": final,
        "podium": over,
        "cancelled": rounds.cancel(waiting, HOST),
    }
    return {
        **{name: public.public_screen(view_of(cup), fine, _) for name, cup in posts.items()},
        "set-up": setup.setup_screen(drafted(), Lacking(("create_public_threads",)), True, _),
        "weekly set-up": setup.setup_screen(draft, fine, True, _),
        **{f"options {p} list": setup.options_screen(draft, server, p, _) for p in OptionsPage},
        "which zone list": when.which_zone_screen(drafted(), _),
        "which time": when.which_time_screen(draft, [FRIDAY, FRIDAY + timedelta(hours=12)], _),
        "posted": setup.posted_screen(waiting, "", _),
        "home": home.home_screen([first, planned, checking], HOST, _),
        "past": home.past_screen(Page((over,) * 4, 1, 3, 12), _),
        "league": home.league_screen(league, page_of(league.rows, 0, home.LEAGUE_ROWS), {}, 1, _),
        "entered": private.entered_screen(pairs, 1, False, _),
        "my table": private.my_table_screen(
            rounds.seated(second, second.fixture_of(1).table_id, 5), 1, _
        ),
        "standings": private.standings_screen(view_of(second), 1, _),
        "final standings": private.standings_screen(view_of(over), 1, _),
        "manage list": manage.manage_screen(waiting, 0, _),
        "manage a round list": manage.manage_screen(second, 0, _),
        "manage a planned night": manage.manage_screen(planned, 0, _),
        "begin early": question_screen(
            *manage.question(waiting, early, HOST.id, _), early, "", None, _
        ),
        "sign-up call": notices.sign_up_call(waiting, [1, 2], 3, _),
        "reminder": notices.reminder(checking, [3, 4], _),
        "table call": notices.table_call(first, first.fixtures[0], [1, 2, 3], [4], _),
        "winner": notices.winner_notice(over, _),
        "stopped": notices.stopped_notice(waiting, [HOST.id], _),
    }

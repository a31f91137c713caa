"""A server's tournaments: those to come, the past podiums, and the league of its weekly nights."""

from collections.abc import Mapping, Sequence
from functools import partial

from discord import ButtonStyle
from discord.utils import format_dt

from okeybot.chat.ui.name_lists import listed_names
from okeybot.chat.ui.paging import page_buttons, tell_page
from okeybot.chat.ui.parts import Item, Part, Screen, beside, button, dotted, lines, row
from okeybot.features.board.section import Section
from okeybot.features.tournaments import actions
from okeybot.features.tournaments.model import Manager, Phase, Tournament
from okeybot.features.tournaments.model.league import POINTS, League, LeagueRow
from okeybot.features.tournaments.model.standings import podium
from okeybot.features.tournaments.screens.results import board_parts, tell_medals
from okeybot.features.tournaments.screens.words import link_to, names_in, tell_phase, title
from okeybot.paging import Page
from okeybot.pictures import BoardRow, Face, Plate, standings_picture
from okeybot.text import Translator

LEAGUE_ROWS = 12


def home_screen(tournaments: Sequence[Tournament], viewer: Manager, _: Translator) -> Screen:
    return Screen(
        "### 🏆 " + _("Tournaments"),
        *(_entry(each, viewer, _) for each in tournaments),
        row(
            button(_("New tournament"), actions.NewTournament(), ButtonStyle.primary),
            button(_("Past podiums"), actions.ShowPastTournaments()),
        ),
        row(_league_button(_)) if any(each.weekly for each in tournaments) else None,
    )


def _tell_briefly(tournament: Tournament, _: Translator) -> str:
    starts_at = None if tournament.under_way else tournament.starts_at
    when = format_dt(starts_at, "F") if starts_at else None
    return lines(dotted(f"**{title(tournament, _)}**", tell_phase(tournament, _)), when)


def board_section(tournament: Tournament, _: Translator) -> Section:
    if tournament.gathering:
        label = _("Check in") if tournament.phase is Phase.CHECK_IN else _("Sign up")
        way = button(label, actions.SignUp(tournament.id))
    elif tournament.under_way:
        way = button(_("Standings"), actions.ShowTournament(tournament.id))
    else:
        way = _league_button(_)
    text = f"🏆 {_tell_briefly(tournament, _)}"
    return Section(text, way, tournament.deadline, tournament.channel_id)


def _entry(tournament: Tournament, viewer: Manager, _: Translator) -> Part:
    """A tournament's line in the list, with its button.

    A planned night has no message to go to, so those who may manage it do so from here.
    """
    text = _tell_briefly(tournament, _)
    if tournament.phase is not Phase.PLANNED:
        return beside(text, link_to(tournament, _))
    if viewer.moderates or viewer.id == tournament.organiser_id:
        return beside(text, button(_("Manage"), actions.Manage(tournament.id)))
    return text


def past_screen(page: Page[Tournament], _: Translator) -> Screen:
    entries = [
        beside(
            lines(
                dotted(f"**{title(each, _)}**", format_dt(each.since, "d")),
                tell_medals(podium(each), names_in(each, _)),
            ),
            button(_("Standings"), actions.ShowTournament(each.id)),
        )
        for each in page.items
    ]
    league = _league_button(_) if any(each.weekly for each in page.items) else None
    return Screen(
        "### 🏆 " + _("Past podiums"),
        *entries,
        tell_page(page, _)
        if page.total
        else _("No tournament has been finished in this server yet."),
        row(*page_buttons(page, actions.ShowPastTournaments, _)),
        row(league, button(_("Back"), actions.ShowTournaments())),
    )


def league_screen(
    league: League, page: Page[LeagueRow], faces: Mapping[int, Face], viewer: int, _: Translator
) -> Screen:
    season = _("Season {number}", number=league.season)
    parts: list[Part] = [
        f"### 🏆 {dotted(_('League'), season)}",
        _("No weekly night has been finished in this season."),
    ]
    if page.items:
        names = listed_names((each.name for each in page.items), _)
        rows = [
            BoardRow(
                each.place,
                Plate(name, fallback=_("Player"), face=faces.get(each.person_id)),
                (str(each.points), str(each.wins), str(each.nights)),
                each.person_id == viewer,
            )
            for each, name in zip(page.items, names, strict=True)
        ]
        headings = _("Points"), _("Wins"), _("Nights")
        nights = _.ngettext("{count} night", "{count} nights", league.nights)
        png = standings_picture(_("League"), headings, rows, subtitle=dotted(season, nights))
        parts = board_parts("league.png", png, headings, rows, _)
    points = dotted(*map(str, POINTS))
    rule = _("A weekly night's places earn {points} points, and all others 1.", points=points)
    others = [n for n in (league.season - 1, league.season + 1) if 0 < n <= league.present_season]
    return Screen(
        *parts,
        lines(f"-# {rule}", tell_page(page, _)),
        row(*page_buttons(page, partial(actions.ShowLeague, league.season), _)),
        row(
            *(button(_("Season {number}", number=n), actions.ShowLeague(n)) for n in others),
            button(_("Back"), actions.ShowTournaments()),
        ),
    )


def _league_button(_: Translator) -> Item:
    return button(_("League"), actions.ShowLeague())

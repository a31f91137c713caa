"""The standings, the running tables and the podium, as parts of a screen."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from okeybot.chat.ui.name_lists import tell_undrawable
from okeybot.chat.ui.parts import Part, Picture, countdown, dotted, escape_markdown, lines
from okeybot.features.tournaments.model import Entrant, Fixture, Phase, Tournament
from okeybot.features.tournaments.model.standings import PODIUM, SideStanding, podium, standings
from okeybot.features.tournaments.screens.words import (
    first_of,
    heading,
    names_in,
    raw_title,
    tell_phase,
    tell_round,
)
from okeybot.paging import Page, page_of
from okeybot.pictures import (
    BoardRow,
    Face,
    Plate,
    Winner,
    standings_picture,
    winners_picture,
)
from okeybot.pictures.lettering import figure
from okeybot.text import Translator

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
TABLES_A_PAGE, SIDES_A_PAGE, PAIRS_A_PAGE = 4, 12, 8

Names = Mapping[Entrant, str]


class TableScore(NamedTuple):
    hand: int
    scores: tuple[int, ...]  # by seat


class TournamentView(NamedTuple):
    """A page of a tournament's results, with what is not stored with it."""

    tournament: Tournament
    page: Page[SideStanding]
    tables: Mapping[Fixture, TableScore]  # this page's, of those that are being played
    faces: Mapping[int, Face]


def page_of_standings(tournament: Tournament, number: int) -> Page[SideStanding]:
    return page_of(
        standings(tournament), number, PAIRS_A_PAGE if tournament.partners else SIDES_A_PAGE
    )


def standings_parts(view: TournamentView, _: Translator, viewer: int | None = None) -> list[Part]:
    tournament, names = view.tournament, names_in(view.tournament, _)
    with_final = any(each.final is not None for each in view.page.items)
    headings = [_("Final")] * with_final + [_("Points"), _("Score")]
    rows = []
    for each in view.page.items:
        first, *partner = _plates(each, names, view.faces, _)
        mine = viewer is not None and any(one.id == viewer for one in each.people)
        final = ["" if each.final is None else figure(each.final)] * with_final
        figures = *final, str(each.points), figure(each.score)
        rows.append(BoardRow(each.place, first, figures, mine, partner=next(iter(partner), None)))
    title = _("Standings") if tournament.under_way else tell_phase(tournament, _)
    png = standings_picture(title, headings, rows)
    return [heading(tournament, _), *board_parts("standings.png", png, headings, rows, _)]


def board_parts(
    name: str, png: bytes, headings: Sequence[str], rows: Sequence[BoardRow], _: Translator
) -> list[Part]:
    """A board's picture, with its rows as alt text and the names that it cannot draw."""
    said = (
        f"{row.place or '–'}. {' & '.join(each.name for each in row.plates)}: "
        + ", ".join(
            f"{what} {value}" for what, value in zip(headings, row.figures, strict=True) if value
        )
        for row in rows
    )
    alt = _("The standings: {places}.", places="; ".join(said))
    return [Picture(name, png, alt), tell_undrawable([p for row in rows for p in row.plates])]


def podium_parts(view: TournamentView, _: Translator) -> list[Part]:
    """The podium's three steps, and in words whoever shares a place beyond them."""
    tournament, names = view.tournament, names_in(view.tournament, _)
    if not (top := podium(tournament)):
        return [_("No result of this tournament counts, so it has no podium.")]
    steps = top[:PODIUM]
    winners = [Winner(e.place or 0, _plates(e, names, view.faces, _), *_merit(e, _)) for e in steps]
    said = ", ".join(f"{each.place}. {_side(each.people, names)}" for each in steps)
    png = winners_picture(_drawn_title(tournament, _), winners)
    return [
        Picture("podium.png", png, _("The podium: {scores}.", scores=said)),
        tell_undrawable([plate for each in winners for plate in each.plates]),
        tell_medals(top[PODIUM:], names),
    ]


def tell_medals(top: Sequence[SideStanding], names: Names) -> str:
    said = [f"{MEDALS[e.place or 0]} {escape_markdown(_side(e.people, names))}" for e in top]
    return first_of(said, PODIUM, " · ")


def tell_progress(view: TournamentView, _: Translator) -> str:
    tournament, now = view.tournament, f"**{tell_round(view.tournament, _)}**"
    if tournament.phase is Phase.BREAK and tournament.deadline:
        when = countdown(tournament.deadline)
        return "☕ " + _("{round} is over. The next one starts {when}.", round=now, when=when)
    count = len(tournament.unplayed)
    playing = _.ngettext("{count} table is playing", "{count} tables are playing", count)
    return dotted(
        now,
        playing if count > len(view.tables) else None,
        _("this is the last hand") if tournament.overdue else None,
    )


def tell_tables(view: TournamentView, _: Translator) -> str:
    """Each running table's hand and scores."""
    tournament, names, told = view.tournament, names_in(view.tournament, _), []
    for fixture, (hand, scores) in view.tables.items():
        table = _("Table {number}", number=fixture.number)
        number = _("Hand {number} of {hands}", number=hand, hands=tournament.hands)
        sides = (_side(tournament.on_side(side), names) or _("Computer") for side in fixture.sides)
        scored = (
            f"{escape_markdown(s)} **{figure(n)}**" for s, n in zip(sides, scores, strict=False)
        )
        told += [dotted(f"**{table}**", number), f"-# {dotted(*scored)}"]
    return lines(*told)


def tell_lot(tournament: Tournament, _: Translator) -> str | None:
    """Who was level at the final's cut, and whom the lot chose."""
    if not tournament.lot:
        return None
    names = names_in(tournament, _)
    level = {s: escape_markdown(_side(tournament.on_side(s), names)) for s in tournament.lot}
    chosen = [name for side, name in level.items() if side in tournament.fixtures[-1].sides]
    others = [name for name in level.values() if name not in chosen]
    return "🎲 " + _(
        "A tie for the final was settled by lot. In: {chosen}. Out: {others}.",
        chosen=", ".join(chosen),
        others=first_of(others, 4),
    )


def _merit(standing: SideStanding, _: Translator) -> tuple[str, str]:
    if standing.final is not None:
        return figure(standing.final), _("in the final")
    return str(standing.points), _.ngettext("point", "points", standing.points)


def _side(people: Iterable[Entrant], names: Names) -> str:
    return " & ".join(names[each] for each in people)


def _plates(
    standing: SideStanding, names: Names, faces: Mapping[int, Face], _: Translator
) -> list[Plate]:
    return [
        Plate(
            names[each],
            note=_("out") if each.out else "",
            fallback=_("Player"),
            face=faces.get(each.id or 0),
        )
        for each in standing.people
    ]


def _drawn_title(tournament: Tournament, _: Translator) -> str:
    return Plate(raw_title(tournament, _), fallback=_("Okey tournament")).label

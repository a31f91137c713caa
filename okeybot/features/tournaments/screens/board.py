"""The standings and the podium, as pictures and in words."""

from collections.abc import Mapping

from okeybot.chat.ui.parts import Part, Picture, escape_markdown
from okeybot.features.tournaments.model import Entrant, Tournament
from okeybot.features.tournaments.model.standings import PODIUM, SideStanding, podium, standings
from okeybot.features.tournaments.screens.words import listed, names_in, raw_title, tell_phase
from okeybot.pictures import BoardRow, Plate, Winner, standings_picture, winners_picture
from okeybot.pictures.lettering import figure
from okeybot.text import Translator

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
Names = Mapping[Entrant, str]


def standings_part(tournament: Tournament, _: Translator, viewer: int | None = None) -> Picture:
    names, ranked = names_in(tournament, _), standings(tournament)
    rows = []
    for each in ranked:
        first, *partner = _plates(each, names, _)
        mine = viewer is not None and any(one.id == viewer for one in each.people)
        figures = str(each.points), figure(each.score)
        rows.append(BoardRow(each.place, first, figures, mine, partner=next(iter(partner), None)))
    headings, phase = (_("Points"), _("Score")), tell_phase(tournament, _)
    png = standings_picture(_drawn_title(tournament, _), headings, rows, subtitle=phase)
    said = [f"{each.place or '–'}. {_side(each, names)} {each.points}" for each in ranked]
    return Picture("standings.png", png, _("The standings: {places}.", places=listed(said, 900)))


def podium_parts(tournament: Tournament, _: Translator) -> list[Part]:
    """The picture has three steps. Whoever shares a place beyond them is named in the text."""
    names, steps = names_in(tournament, _), podium(tournament)[:PODIUM]
    winners = [Winner(each.place or 0, _plates(each, names, _), *_merit(each, _)) for each in steps]
    said = ", ".join(f"{each.place}. {_side(each, names)}" for each in steps)
    png = winners_picture(_drawn_title(tournament, _), winners)
    return [
        Picture("podium.png", png, _("The podium: {scores}.", scores=said)),
        tell_podium(tournament, _, room=1500),
    ]


def tell_podium(tournament: Tournament, _: Translator, *, room: int) -> str:
    names = names_in(tournament, _)
    said = [
        f"{MEDALS[e.place or 0]} {escape_markdown(_side(e, names))}" for e in podium(tournament)
    ]
    return listed(said, room, "\n")


def tell_leaders(tournament: Tournament, _: Translator) -> str:
    """For names that a picture cannot draw, and for those who cannot see it."""
    names, leaders = names_in(tournament, _), podium(tournament)
    said = [
        f"{MEDALS[e.place or 0]} {escape_markdown(_side(e, names))} **{e.points}**" for e in leaders
    ]
    return listed(said, 400, " · ")


def _merit(standing: SideStanding, _: Translator) -> tuple[str, str]:
    if standing.final is not None:
        return figure(standing.final), _("in the final")
    return str(standing.points), _.ngettext("point", "points", standing.points)


def _side(standing: SideStanding, names: Names) -> str:
    return " & ".join(names[each] for each in standing.people)


def _plates(standing: SideStanding, names: Names, _: Translator) -> list[Plate]:
    return [
        Plate(names[each], note=_("out") if each.out else "", fallback=_("Player"))
        for each in standing.people
    ]


def _drawn_title(tournament: Tournament, _: Translator) -> str:
    return Plate(raw_title(tournament, _), fallback=_("Okey tournament")).label

"""One person's statistics."""

from dataclasses import replace
from typing import NamedTuple

from okeybot.chat.ui.name_lists import listed_names
from okeybot.chat.ui.parts import Part, Picture, Screen, button, dotted, escape_markdown, lines, row
from okeybot.chat.ui.scores import percent, signed
from okeybot.features.scores.actions import ShowStats
from okeybot.features.scores.model.awards import Awards
from okeybot.features.scores.model.ratings import PROVING_MATCHES
from okeybot.features.scores.model.records import Finishes, HeadToHead, Stats
from okeybot.features.scores.screens.awards import shelf, tell_title, tell_to_earn
from okeybot.features.scores.screens.rated import tell_provisional
from okeybot.features.scores.screens.tabs import other_scope, tell_scope
from okeybot.pictures import rating_chart
from okeybot.tables import OPTIONS
from okeybot.text import N_, Translator

BEST_BADGES = 4  # one row of the shelf
VIEWS = {"": N_("Statistics"), "awards": N_("Badges"), "ratings": N_("Ratings")}


class PersonStats(NamedTuple):
    """All that the statistics show of one person. With no `server_id`, it is for everywhere."""

    name: str
    server_id: int | None
    stats: Stats
    awards: Awards
    meetings: HeadToHead | None = None  # with the viewer, for another member


def stats_screen(action: ShowStats, person: PersonStats, in_server: bool, _: Translator) -> Screen:
    stats, awards = person.stats, person.awards
    views = [view for view in VIEWS if view != "ratings" or stats.ratings]
    view = action.view if action.view in views else ""
    parts: list[Part | None]
    if view == "awards":
        parts = [tell_title(awards, _), shelf(awards.badges, _), tell_to_earn(awards, _)]
    elif view == "ratings":
        parts = [part for game in stats.ratings for part in _rating(game, stats, _)]
        parts.append(f"-# {tell_provisional(_)}" if stats.provisional else None)
    else:
        parts = _figures(person, _)
    title = _("Statistics: {name}", name=escape_markdown(listed_names([person.name], _)[0]))
    scope = other_scope(lambda scope: ShowStats(scope, view), person.server_id, _)
    return Screen(
        lines(f"### 📊 {title}", f"-# {tell_scope(person.server_id, _)}"),
        *parts,
        row(
            *(button(_(VIEWS[each]), replace(action, view=each)) for each in views if each != view),
            scope if in_server and not action.person else None,
        ),
    )


def _figures(person: PersonStats, _: Translator) -> list[Part | None]:
    stats = person.stats
    meetings = _tell_head_to_head(person.meetings, _) if person.meetings else None
    best = shelf(person.awards.badges, _, BEST_BADGES)
    if not (stats.hands or stats.matches):
        return [best, _("No hand played yet. Open a table with `/okey start`."), meetings]
    return [
        tell_title(person.awards, _),
        best,
        lines(_tell_totals(stats, _), *(_tell_rating(game, stats, _) for game in stats.ratings)),
        _tell_finishes(stats.finishes, _),
        _tell_levels(stats, _),
        meetings,
    ]


def _tell_rating(game: str, stats: Stats, _: Translator) -> str:
    """A settled rating, or the way to one: a figure means little after a match or two."""
    title, points = _("{game} rating", game=_(OPTIONS["game"].choices[game])), stats.ratings[game]
    if game in stats.provisional and len(points) < PROVING_MATCHES:
        progress = _(
            "{count} of {needed} matches played", count=len(points), needed=PROVING_MATCHES
        )
        return f"{title}: {progress}"
    return f"{title}: **{points[-1].after}**"


def _tell_head_to_head(meetings: HeadToHead, _: Translator) -> str:
    if not meetings.matches:
        return _("You have not played a match against each other here.")
    level = meetings.matches - meetings.ahead - meetings.behind
    return lines(
        _.ngettext(
            "**Head to head:** {count} match", "**Head to head:** {count} matches", meetings.matches
        ),
        dotted(
            _("You ahead: {count}", count=meetings.ahead),
            _("Behind: {count}", count=meetings.behind),
            _("Level: {count}", count=level) if level else None,
        ),
    )


def _share(won: int, played: int, _: Translator) -> str:
    text = _("**{won}** of {played}", won=won, played=played)
    return f"{text} ({percent(won, played, _)})" if played else text


def _tell_totals(stats: Stats, _: Translator) -> str:
    hands = _("Hands won: {share}", share=_share(stats.hands_won, stats.hands, _))
    if not stats.matches:
        why = _("No match has counted yet. A single hand, or a stopped match, counts as hands.")
        return lines(hands, f"-# {why}")
    streak = _("Winning streak: **{now}** (best {best})", now=stats.streak, best=stats.best_streak)
    return lines(
        _("Matches won: {share}", share=_share(stats.wins, stats.matches, _)),
        hands if stats.hands else None,
        streak if stats.best_streak else None,
    )


def _tell_finishes(finishes: Finishes, _: Translator) -> str | None:
    if not finishes.total:
        return None
    return lines(
        _("**Finishes:** {count}", count=finishes.total),
        dotted(
            _("Plain: {count}", count=finishes.plain),
            _("Pairs: {count}", count=finishes.pairs),
            _("Okey thrown: {count}", count=finishes.okey),
            _("Elden: {count}", count=finishes.elden) if finishes.elden else None,
        ),
    )


def _tell_levels(stats: Stats, _: Translator) -> str | None:
    if not stats.levels:
        return None
    levels = (
        f"{_(label)}: {_share(tally.wins, tally.matches, _)}"
        for level, label in OPTIONS["bots"].choices.items()
        if (tally := stats.levels.get(level))
    )
    return lines(_("**Matches won against computers**"), *levels)


def _rating(game: str, stats: Stats, _: Translator) -> list[Part]:
    points = stats.ratings[game]
    ratings = [points[0].before, *(point.after for point in points)]
    title = _("{game} rating", game=_(OPTIONS["game"].choices[game]))
    trend = _.ngettext(
        "{change} in {count} rated match",
        "{change} in the last {count} rated matches",
        len(points),
        change=signed(ratings[-1] - ratings[0]),
    )
    alt = f"{title}: {', '.join(map(str, ratings))}"
    return [Picture(f"rating-{game}.png", rating_chart(title, ratings), alt), f"-# {trend}"]

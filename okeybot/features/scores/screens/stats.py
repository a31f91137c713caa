"""One person's statistics."""

from okeybot.chat.ui.name_lists import listed_names
from okeybot.chat.ui.parts import Part, Picture, Screen, dotted, escape_markdown, lines
from okeybot.chat.ui.scores import percent, signed
from okeybot.features.scores.actions import ShowStats
from okeybot.features.scores.model.records import Finishes, HeadToHead, Stats
from okeybot.features.scores.screens.rated import tell_provisional
from okeybot.features.scores.screens.tabs import scope_tabs, tell_scope
from okeybot.pictures import rating_chart
from okeybot.tables import OPTIONS
from okeybot.text import Translator


def own_stats_screen(
    name: str, stats: Stats, server_id: int | None, tabs: bool, _: Translator
) -> Screen:
    last = scope_tabs(ShowStats, server_id, _) if tabs else None
    return _screen(name, stats, server_id, last, _)


def rival_stats_screen(
    name: str, stats: Stats, server_id: int | None, meetings: HeadToHead, _: Translator
) -> Screen:
    return _screen(name, stats, server_id, _tell_head_to_head(meetings, _), _)


def _screen(
    name: str, stats: Stats, server_id: int | None, last: Part | None, _: Translator
) -> Screen:
    title = _("Statistics: {name}", name=escape_markdown(listed_names([name], _)[0]))
    heading = lines(f"### 📊 {title}", f"-# {tell_scope(server_id, _)}")
    if not (stats.hands or stats.matches):
        return Screen(heading, _("No hand played yet. Open a table with `/okey start`."), last)
    return Screen(
        heading,
        _tell_totals(stats, _),
        _tell_finishes(stats.finishes, _),
        _tell_levels(stats, _),
        *(part for game in stats.ratings for part in _rating(game, stats, _)),
        None if server_id else "-# " + _("Ratings belong to a server: use `/okey stats` there."),
        last,
    )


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
    return lines(
        _("Matches won: {share}", share=_share(stats.wins, stats.matches, _)),
        hands if stats.hands else None,
        _("Winning streak: **{now}** (best {best})", now=stats.streak, best=stats.best_streak),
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
    return lines(
        _("**Matches won against computers**"),
        *(
            f"{_(label)}: {_share(tally.wins, tally.matches, _)}"
            for level, label in OPTIONS["bots"].choices.items()
            if (tally := stats.levels.get(level))
        ),
    )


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
    return [
        lines(
            f"{title}: **{ratings[-1]}**",
            f"-# {trend}",
            f"-# {tell_provisional(_)}" if game in stats.provisional else None,
        ),
        Picture(f"rating-{game}.png", rating_chart(title, ratings), alt),
    ]

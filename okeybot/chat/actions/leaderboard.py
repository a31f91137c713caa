"""Opening the leaderboard, browsing it and sharing it."""

from itertools import product

from okeybot.chat.actions.opening import check_permissions
from okeybot.chat.club import Club
from okeybot.chat.delivery.click import Click
from okeybot.chat.router import handles
from okeybot.chat.screens.leaderboard import (
    Query,
    leaderboard_screen,
    no_board_screen,
    shared_screen,
)
from okeybot.chat.screens.options import value_of
from okeybot.rules import GAMES, Refusal
from okeybot.store import Leaderboard, Period, Ranking
from okeybot.text import N_, translator


async def leaderboard_command(
    club: Club, click: Click, game: str | None, period: Period, by: Ranking
) -> None:
    """It opens on the first board with anyone on it: the server's own game, people first."""
    if click.server_id is None:
        return await click.tell(no_board_screen(click.translator))
    usual = (await club.store.servers.get(click.server_id)).options.game
    games = [game] if game else dict.fromkeys([usual, *GAMES])
    queries = [Query(each, people, period, by) for each, people in product(games, (True, False))]
    for query in queries:
        if (found := await _read(club, click, query)).total:
            return await click.tell(leaderboard_screen(query, found, click.translator))
    await click.tell(leaderboard_screen(queries[0], found, click.translator))  # as empty as any


@handles("board")
async def board(club: Club, click: Click, *words: str) -> None:
    query = _parse(words)
    await click.show(leaderboard_screen(query, await _read(club, click, query), click.translator))


@handles("share-board")
async def share(club: Club, click: Click, *words: str) -> None:
    assert click.server_id
    check_permissions(click)
    query, server = _parse(words), await club.store.servers.get(click.server_id)
    _ = translator(server.language or click.translator.language)
    screen = shared_screen(query, await _read(club, click, query), click.name, _)
    await click.reply(lambda: screen, ephemeral=False)


def _parse(words: tuple[str, ...]) -> Query:
    try:
        game, company, period, by, page, *_tab = words
        return Query(value_of("game", game), company == "1", Period(period), Ranking(by), int(page))
    except ValueError:
        raise Refusal(N_("That choice is not on offer any more.")) from None


async def _read(club: Club, click: Click, query: Query) -> Leaderboard:
    assert click.server_id  # a board's buttons are only ever in its server
    return await club.store.records.leaderboard(
        click.server_id, **vars(query), person_id=click.who, now=club.hall.now()
    )

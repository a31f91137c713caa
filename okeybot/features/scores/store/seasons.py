"""Closing a season, and the podiums that it leaves."""

from datetime import datetime

from sqlalchemy import Connection, Executable, delete, select

from okeybot.core.store.schema import names
from okeybot.db.columns import Rows, put
from okeybot.features.scores.model.records import (
    BOARDS,
    BoardQuery,
    Period,
    Ranking,
    Season,
    Standing,
)
from okeybot.features.scores.schema import BOARD, podiums, seasons, standings
from okeybot.features.scores.store.boards import read_board, standing_of
from okeybot.features.scores.store.calendar import day_of, season_of
from okeybot.paging import Page, turn_to

PLACES, MOST_ON_A_PODIUM = 3, 10  # a place may be shared


def past_boards(connection: Connection, server_id: int, now: datetime) -> list[Executable]:
    """A statement for each past week and month of a server, which deletes its boards."""
    present = [period.key(day_of(connection, server_id, now)) for period in Period]
    boards = select(*(standings.c[name] for name in BOARD)).filter_by(server_id=server_id)
    rows = connection.execute(boards.where(standings.c.period.not_in(present)).distinct())
    return [delete(standings).filter_by(**row._asdict()) for row in rows]


def close_season(connection: Connection, server_id: int, number: int, now: datetime) -> None:
    """Keep the podiums and empty the boards. Ratings stay on record under their season."""
    if number != season_of(connection, server_id):
        return
    rows: Rows = []
    for board in BOARDS:
        key = {"game": board.game, "with_people": board.with_people, "ranking": board.by}
        for each in read_board(connection, server_id, board, MOST_ON_A_PODIUM, None, now).items:
            earned = each.wins or each.hands_won or board.by is Ranking.RATING
            if each.place and each.place <= PLACES and earned:
                figures = {name: value for name, value in vars(each).items() if name != "name"}
                rows.append(
                    key | figures | {"server_id": server_id, "season": number, "number": len(rows)}
                )
    put(connection, podiums, rows)
    connection.execute(seasons.insert(), {"server_id": server_id, "number": number, "at": now})
    connection.execute(delete(standings).filter_by(server_id=server_id))


def read_seasons(connection: Connection, server_id: int, page: int) -> Page[Season]:
    total = season_of(connection, server_id) - 1
    page, pages = turn_to(page, 1, total)
    if not total:
        return Page((), page, pages, total)
    number = total - page
    closing = select(seasons.c.at).filter_by(server_id=server_id, number=number)
    query = (
        select(podiums, names.c.name)
        .where(podiums.c.server_id == server_id, podiums.c.season == number)
        .outerjoin(
            names, (names.c.person_id == podiums.c.person_id) & (names.c.server_id == server_id)
        )
    )
    tops: dict[BoardQuery, tuple[Standing, ...]] = {}
    for row in connection.execute(query.order_by(podiums.c.number)):
        board = BoardQuery(row.game, row.with_people, by=Ranking(row.ranking))
        tops[board] = (*tops.get(board, ()), standing_of(row.place, row))
    return Page(
        (Season(number, connection.execute(closing).scalar_one(), tops),), page, pages, total
    )

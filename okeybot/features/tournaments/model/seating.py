"""Between a tournament and its tables: who sits down, what they are told, what they bring back."""

from collections import Counter
from collections.abc import Collection, Sequence

from okeybot.features.tournaments.model.rounds import LAST_HAND, STOP
from okeybot.features.tournaments.model.values import Fixture, Out, Tournament, TournamentContest
from okeybot.rules import Entry, Play, Refusal, Throw
from okeybot.tables import play, seats
from okeybot.tables.ending import close
from okeybot.tables.info import AWAY_AFTER, Closing, Participant, Role, Stage, TableInfo
from okeybot.tables.refusals import CANNOT_RETURN
from okeybot.tables.table import Table


def players(tournament: Tournament, fixture: Fixture) -> list[Participant]:
    """A table's people, with partners opposite. A computer plays for the away until they tap."""
    return [
        Participant(each.id, each.name, first + 2 * place, timeouts=AWAY_AFTER * each.away)
        for first, side in enumerate(fixture.sides)
        for place, each in enumerate(tournament.on_side(side))
        if each.id and not each.out
    ]


def table_info(
    tournament: Tournament, fixture: Fixture, channel_id: int, busy: Collection[int]
) -> TableInfo:
    """The table of a fixture. Those who are `busy` at another table have their seat kept."""
    people = (
        Participant(each.id, each.name, each.seat, Role.INVITED) if each.id in busy else each
        for each in players(tournament, fixture)
    )
    return TableInfo(
        fixture.table_id,
        tournament.server_id,
        channel_id,
        tournament.language,
        tournament.table_options,
        Stage.PLAYING,
        tournament.now,
        tuple(people),
        contest=TournamentContest(tournament.id),
    )


def take_seat(table: Table, person_id: int) -> Table:
    table.check_open()
    if (person := table.info.person(person_id)) and person.role is Role.INVITED:
        return table.with_person(person, role=Role.SEATED, late=table.hand_number > 1)
    if person and person.role is Role.LEFT:
        raise Refusal(CANNOT_RETURN)
    return seats.tap(table, person_id)


def stopped(tournament: Tournament) -> bool:
    """Whether the present round may go no further."""
    return tournament.over or tournament.overdue >= STOP


def directed(table: Table, tournament: Tournament) -> Table:
    """The table, with whatever the tournament has decided for it meanwhile."""
    for person in table.info.people(Role.SEATED, Role.INVITED):
        if (entrant := tournament.entrant(person.id)) is None:  # erased as it was being seated
            table = seats.forget(table, person.id)
        elif entrant.out and not table.closed:
            # Anyone can organise, so being removed must not go on record as a loss.
            removed = entrant.out is Out.REMOVED
            table = seats.leave(table.with_person(person, late=person.late or removed), person.id)
    if table.closed:
        return table
    if stopped(tournament):
        return close(table, Closing.BY_TOURNAMENT)
    return play.last_hand(table) if tournament.overdue == LAST_HAND else table


def note_leavers(tournament: Tournament, info: TableInfo) -> Tournament:
    """Take those who have given up their seat out of the tournament."""
    for person in info.people(Role.LEFT):
        if (entrant := tournament.entrant(person.id)) and not entrant.out:
            tournament = tournament.with_entrant(entrant, out=Out.LEFT)
    return tournament


def note_result(tournament: Tournament, table: Table, log: Sequence[Entry]) -> Tournament:
    """Note the scores as the table closed, for whatever reason. Only the first telling counts."""
    if (fixture := tournament.fixture(table.id)).scores:
        return tournament
    throws = [each for each in log if isinstance(each, Play) and isinstance(each.move, Throw)]
    count = Counter((each.seat, each.by_computer) for each in throws)
    absent = set(fixture.sides) - {None}
    for person in table.info.people():
        if entrant := tournament.entrant(person.id):
            tournament = tournament.with_entrant(entrant, away=person.away)
            if count[person.seat, False] >= count[person.seat, True]:
                absent.discard(entrant.side)
    scores = table.dealt.scores[: len(fixture.sides)]
    in_order = tuple(side for side in fixture.sides if side in absent)
    return tournament.with_fixture(table.id, scores=scores, absent=in_order)


def note_lost(tournament: Tournament, table_id: int) -> Tournament:
    """Note a draw for a table that cannot be played, or read any more."""
    fixture = tournament.fixture(table_id)
    return tournament.with_fixture(table_id, scores=fixture.scores or (0,) * len(fixture.sides))

"""Draws and throws that the bot makes at a person's wish. They are that person's own moves."""

from okeybot.players.aids import left_tile_helps, why_stop
from okeybot.rules import Draw, PutBack, Refusal, SeatView, Throw
from okeybot.tables import play, rack_order
from okeybot.tables.info import Participant
from okeybot.tables.person import Sorting, Tip
from okeybot.tables.refusals import OUT_OF_DATE
from okeybot.tables.table import Table
from okeybot.text import N_
from okeybot.tiles import Tile

CANNOT_MARK = N_("That tile cannot be marked now: throw it on your turn.")


def mark(table: Table, person_id: int, tile: Tile | None, place: int, *, seen: int) -> Table:
    """Off turn, choose the tile to throw next, or none. The tap may arrive just after the turn."""
    seat, hand = table.seated(person_id).seat, table.dealt.hand
    if tile is None:
        return table.with_layout(seat, marked=None)
    own, since = table.rack_layout(seat), table.log_length - seen
    moved = sum(event.seat == seat for event in hand.events[len(hand.events) - since :])
    dealt_since, on_turn = since > len(hand.events), hand.turn == seat and hand.must_throw
    if hand.ending or dealt_since or own.stop or max(moved, on_turn) > own.drawn:
        raise Refusal(OUT_OF_DATE)
    if tile not in hand.racks[seat]:
        raise Refusal(OUT_OF_DATE)
    if tile is hand.okey or not table.info.options.assist:
        raise Refusal(CANNOT_MARK)
    return table.with_layout(seat, marked=tile, marked_at=place)


def tip_for(table: Table, person_id: int, taught: int) -> Tip | None:
    """The one tip that suits this moment of a person's hand, among those not yet `taught`."""
    if not (table.running and table.match and table.has(person_id)) or table.match.ending:
        return None
    seat, assist = table.seated(person_id).seat, table.info.options.assist
    suits = {
        Tip.QUICK_DRAW: assist and table.rack_layout(seat).drawn,
        Tip.THROW_NEXT: assist and table.match.turn != seat,
        Tip.SORTING: True,
    }
    return next((tip for tip, now in suits.items() if now and not taught & tip), None)


def throw_is_due(table: Table) -> bool:
    person = _on_turn(table)
    return person is not None and table.rack_layout(person.seat).marked is not None


def begin_turn(table: Table) -> Table:
    """Draw for the person on turn if they wish it, and drop a mark that cannot hold."""
    if (person := _on_turn(table)) is None:
        return table
    if table.rack_layout(person.seat).marked:
        return _drawn_for_mark(table, person)
    if table.dealt.hand.must_throw:
        return table
    if not _draws(table, person, table.dealt.view(person.seat)):
        return table
    return play.move(table, person.id, Draw()).with_layout(person.seat, drawn=True)


def _drawn_for_mark(table: Table, person: Participant) -> Table:
    table = _stopped(table, person)
    marked = table.rack_layout(person.seat).marked
    if marked is None or table.dealt.hand.must_throw:
        return table
    table = play.move(table, person.id, Draw())
    return _stopped(table.with_layout(person.seat, marked=marked, drawn=True), person)


def throw_marked(table: Table) -> Table:
    """Throw the marked tile, unless something calls for the person's own choice."""
    table = begin_turn(table)
    person = _on_turn(table)
    if person is None or (own := table.rack_layout(person.seat)).marked is None:
        return table
    table = rack_order.throwing(table, person.seat, own.marked, own.marked_at)
    return play.move(table, person.id, Throw(own.marked))


def _on_turn(table: Table) -> Participant | None:
    awaited = play.awaited(table)
    return table.seated(awaited[0]) if awaited and not table.dealt.ending else None


def _stopped(table: Table, person: Participant) -> Table:
    marked, view = table.rack_layout(person.seat).marked, table.dealt.view(person.seat)
    stop = marked and why_stop(view, marked, pairs=_wants_pairs(table, person))
    return table.with_layout(person.seat, marked=None, stop=stop) if stop else table


def _draws(table: Table, person: Participant, view: SeatView) -> bool:
    if not table.info.options.assist:  # a draw would give away that the left tile is of no use
        return isinstance(view.events[-1].move, PutBack)
    if view.moves == (Draw(),):
        return True
    wanted = table.settings_of(person.id).draws_quickly and Draw() in view.moves
    stopped = table.rack_layout(person.seat).stop
    return bool(wanted and not stopped) and not left_tile_helps(
        view, pairs=_wants_pairs(table, person)
    )


def _wants_pairs(table: Table, person: Participant) -> bool:
    return rack_order.sorting_of(table.settings_of(person.id)) is Sorting.PAIRS

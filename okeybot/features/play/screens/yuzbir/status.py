"""101's lines in a rack's status. Without assist they spot nothing for the player."""

from okeybot.chat.ui.points import tell_points
from okeybot.chat.ui.words import name_of, turns
from okeybot.features.play.screens.rack_context import RackContext
from okeybot.rules import Draw, IllegalMove, LayOff, Points, PutBack, Reason, SeatView, Swap, Take
from okeybot.rules.yuzbir import offers
from okeybot.solver.yuzbir import tile_for
from okeybot.tables.yuzbir import available_plays

CAUSES = {"open": Reason.SIDE_OPENING, "swap": Reason.SWAPPED_OKEY}  # by the move's word


def offers_take(ctx: RackContext) -> bool:
    """Whether Take is live. Without help, a grey one would tell that the tile is of no use."""
    if ctx.assist or Draw() not in ctx.moves:
        return Take() in ctx.moves
    return ctx.view.events[-1].move != PutBack()


def prompt(ctx: RackContext) -> str:
    _, view, plays = ctx.translator, ctx.view, available_plays(ctx.view)
    opened, helped = view.openings[view.seat], ctx.assist
    if not view.must_throw:
        return _("Your turn: draw or take") if offers_take(ctx) else _("Your turn: draw")
    if helped and plays.finish:
        return _("You can finish!")
    if view.owed:
        return _("Lay the tile that you took") if opened else _("Open, or put the tile back")
    if helped and plays.openings:
        return _("You can open!")
    if helped and plays.can_lay:
        return _("Lay tiles, or throw one")
    return _("Your turn: throw a tile")


def standing(ctx: RackContext) -> str:
    """Why a score has jumped or a move is withheld; or else what an opened rack counts."""
    _, view = ctx.translator, ctx.view
    if PutBack() in view.moves:
        return _("**Put back** is final for this turn: you then draw.")
    if ctx.assist and (refusal := _withheld(view)):
        return refusal.say(_)
    if penalty := _fresh_penalty(view):
        names = [name_of(ctx.scene.info, seat) for seat in view.rules.all_seats]
        return tell_points([penalty], names, _, view.seat)[0]
    if view.openings[view.seat]:
        cost = offers.rack_cost(view)
        if view.okey in view.rack:
            return _("Your rack counts **{points}**, with 101 for a held okey", points=cost)
        return _("Your rack counts **{points}**", points=cost)
    return ""


def footnote(ctx: RackContext) -> str:
    """What it takes to open, or why Take is mostly grey. With help the picture has the figures."""
    _, need = ctx.translator, offers.turn_of(ctx.view).need
    if ctx.assist:
        return _("You may take the left tile only to open with it.")
    return _("To open: **{points}** points or {pairs} pairs", points=need(False), pairs=need(True))


def _fresh_penalty(view: SeatView) -> Points | None:
    """What one seat's move has cost another in the last round, under a house rule."""
    events = (event for turn in turns(view, view.rules.seats) for event in turn)
    causes = {(event.seat, CAUSES.get(event.move.word)) for event in events}
    return next((line for line in view.points[::-1] if (line.by, line.reason) in causes), None)


def _withheld(view: SeatView) -> IllegalMove | None:
    """Why a tile that fits the table cannot be laid there now, as under some house rules."""
    if not (offers.may_lay(view) and view.openings[view.seat]) or len(view.rack) == 1:
        return None
    turn, okey = offers.turn_of(view), view.okey
    fitting: list[LayOff | Swap] = []
    for onto, laid in enumerate(view.laid):
        fitting += (LayOff(tile_for(face, okey), face, onto) for face in laid.meld.ends(okey))
        fitting += (Swap(tile_for(face, okey), onto) for face in laid.meld.swaps(okey))
    try:
        for move in fitting:
            if move.tile in view.rack:
                turn.play(move)
    except IllegalMove as refusal:
        return refusal
    return None

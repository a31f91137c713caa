"""Which screen stands in a person's private message."""

from dataclasses import replace

from okeybot.chat.ui.emojis import TileEmojis
from okeybot.chat.ui.parts import Screen, note
from okeybot.chat.ui.table_names import named
from okeybot.features.play.screens.endings import last_rack, rack_ending
from okeybot.features.play.screens.games import rack_context
from okeybot.features.play.screens.public import closed_screen
from okeybot.features.play.screens.rack import rack_screen
from okeybot.features.play.screens.rack_context import Viewing
from okeybot.tables import Role, Stage, Table, TableInfo
from okeybot.tables.lobby import may_change_game
from okeybot.text import Translator


def private_screen(
    table: Table, person_id: int, viewing: Viewing, emojis: TileEmojis, _: Translator
) -> Screen:
    return named(_screen(table, person_id, viewing, emojis, _), table.info, _)


def _screen(
    table: Table, person_id: int, viewing: Viewing, emojis: TileEmojis, _: Translator
) -> Screen:
    info, me = table.info, table.info.person(person_id)
    if me is None or me.role is not Role.SEATED:
        return seatless_screen(info, me.role if me else None, _)
    if table.match is None:
        return closed_screen(info, _)
    if me.behind and table.previous and not (table.closed or table.match.ending):
        mine = table.match.turn == me.seat
        table = replace(table.previous, info=info, deadline=table.deadline if mine else None)
    scene = table.scene(me.seat)
    viewing = replace(viewing, may_change_game=may_change_game(info, scene.view))
    ctx = rack_context(scene, emojis, _, viewing)
    if table.closed:
        return last_rack(ctx)
    return rack_ending(ctx) if ctx.view.ending else rack_screen(ctx)


def seatless_screen(info: TableInfo, role: Role | None, _: Translator) -> Screen:
    """What stands in place of the rack of someone who has left, or has yet to sit."""
    if info.stage is Stage.CLOSED and role is not Role.LEFT:
        return note(_("This table has closed: open a new one with `/okey start`."))
    if role is Role.ASKING:
        return note(_("I have asked the host to give you a computer's seat."))
    if role is Role.PROMISED:
        return note(_("You join at the next deal, and your rack will appear here."))
    return note(_("You have no seat at this table now. Open your own with `/okey start`."))

"""Which screen stands in a person's private message."""

from dataclasses import replace

from okeybot.chat.emojis import TileEmojis
from okeybot.chat.parts import Screen
from okeybot.chat.screens.context import RackContext, Viewing
from okeybot.chat.screens.endings import last_rack, rack_ending
from okeybot.chat.screens.lobby import closed_screen, seatless_screen, waiting_screen
from okeybot.chat.screens.rack import rack_screen
from okeybot.chat.screens.several import named
from okeybot.tables import Role, Table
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
    if table.match is None and table.closed:
        return closed_screen(info, _)
    if table.match is None:
        return waiting_screen(info, viewing.notice, _, host=me.host)
    if me.behind and table.previous and not (table.closed or table.match.ending):
        mine = table.match.turn == me.seat
        table = replace(table.previous, info=info, deadline=table.deadline if mine else None)
    ctx = RackContext(table.scene(me.seat), emojis, _, viewing)
    if table.closed:
        return last_rack(ctx)
    return rack_ending(ctx) if ctx.view.ending else rack_screen(ctx)

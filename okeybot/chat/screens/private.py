"""Which screen stands in a person's private message."""

from okeybot.chat.emojis import TileEmojis
from okeybot.chat.parts import Screen
from okeybot.chat.screens.context import RackContext, Viewing
from okeybot.chat.screens.endings import last_screen, rack_ending
from okeybot.chat.screens.lobby import closed_screen, seatless_screen, waiting_screen
from okeybot.chat.screens.rack import rack_screen
from okeybot.tables import Role, Table
from okeybot.text import Translator


def private_screen(
    table: Table, person_id: int, viewing: Viewing, emojis: TileEmojis, _: Translator
) -> Screen:
    info, me = table.info, table.info.person(person_id)
    if me is None or me.role is not Role.SEATED:
        return seatless_screen(info, me.role if me else None, _)
    if table.closed:
        return last_screen(table.public_scene(), _) if table.match else closed_screen(info, _)
    if table.match is None:
        return waiting_screen(info, viewing.notice, _, host=me.host)
    ctx = RackContext(table.scene(me.seat), emojis, _, viewing)
    return rack_ending(ctx) if ctx.view.ending else rack_screen(ctx)

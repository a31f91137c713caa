"""Which screen stands in a person's private message."""

from dataclasses import replace

from okeybot.chat.ui.emojis import TileEmojis
from okeybot.chat.ui.parts import Screen, note
from okeybot.chat.ui.table_names import named
from okeybot.chat.ui.words import name_of
from okeybot.features.play.screens.company import Company
from okeybot.features.play.screens.endings import last_rack, rack_ending
from okeybot.features.play.screens.games import rack_context
from okeybot.features.play.screens.public import closed_screen
from okeybot.features.play.screens.rack import rack_screen
from okeybot.features.play.screens.rack_context import RackContext, Viewing
from okeybot.features.play.screens.table import seat_back_button
from okeybot.features.play.screens.watching import request_screen, watched_rack
from okeybot.tables import Role, Stage, Table, TableInfo, seats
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
        onlooker = info.onlooker(person_id)
        if onlooker is None or onlooker.beside is None:
            return seatless_screen(info, person_id, _, watched=viewing.watching)
        if not onlooker.allowed:
            return request_screen(info, onlooker.beside, _)
        return watched_rack(
            _context(table, onlooker.beside, replace(viewing, watching=True), emojis, _)
        )
    if table.match is None:
        return closed_screen(info, _)
    if me.behind and table.previous and not (table.closed or table.match.ending):
        mine = table.match.turn == me.seat
        table = replace(table.previous, info=info, deadline=table.deadline if mine else None)
    ctx = _context(table, me.seat, replace(viewing, watching=False), emojis, _)
    if table.closed:
        return last_rack(ctx)
    return rack_ending(ctx) if ctx.view.ending else rack_screen(ctx)


def _context(
    table: Table, seat: int, viewing: Viewing, emojis: TileEmojis, _: Translator
) -> RackContext:
    scene, company = table.scene(seat), viewing.company
    audible = viewing.settings.talk and (scene.view.ending or not table.closed)
    company = company.heard_in(scene) if audible else Company(company.portraits)
    may_change = may_change_game(table.info, scene.view)
    viewing = replace(viewing, company=company, may_change_game=may_change)
    return rack_context(scene, emojis, _, viewing)


def seatless_screen(info: TableInfo, person_id: int, _: Translator, *, watched: bool) -> Screen:
    """What stands in place of a rack for someone who has left, has yet to sit, or `watched`."""
    me, onlooker = info.person(person_id), info.onlooker(person_id)
    role = me.role if me else None
    if info.stage is Stage.CLOSED and role is not Role.LEFT:
        return note(_("This table has closed: open a new one with `/okey start`."))
    if role is Role.ASKING:
        return note(_("I have asked the host to give you a computer's seat."))
    if role is Role.PROMISED:
        return note(_("You join at the next deal, and your rack will appear here."))
    if onlooker and onlooker.turned_away:
        name = name_of(info, onlooker.turned_away[-1])
        return note(_("{name} would rather not be watched in this hand.", name=name))
    if me and seats.may_return(info, me):
        text = _("You have left, and a computer has your seat. You can return from the next deal.")
        return note(text, seat_back_button(info, _))
    if watched:
        return note(_("You are not watching anyone now."))
    return note(_("You have no seat at this table now. Open your own with `/okey start`."))

"""Which screen stands in a table's public message, once it has been dealt or closed."""

from okeybot.chat.ui.emojis import TileEmojis
from okeybot.chat.ui.parts import Screen, note
from okeybot.chat.ui.table_names import named
from okeybot.chat.ui.words import CLOSINGS
from okeybot.features.play.screens.endings import last_screen, public_ending
from okeybot.features.play.screens.table import table_screen
from okeybot.tables import Table, TableInfo
from okeybot.text import Translator, translator


def public_screen(table: Table, emojis: TileEmojis) -> Screen:
    _ = translator(table.info.language)
    return named(_screen(table, emojis, _), table.info, _)


def _screen(table: Table, emojis: TileEmojis, _: Translator) -> Screen:
    info = table.info
    if table.closed:
        return last_screen(table.public_scene(), _) if table.match else closed_screen(info, _)
    if table.dealt.ending:
        return public_ending(table.public_scene(), _)
    return table_screen(table.public_scene(), emojis, _)


def closed_screen(info: TableInfo, _: Translator) -> Screen:
    return note(_(CLOSINGS[info.closed_because]))

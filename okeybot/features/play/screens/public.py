"""Which screen stands in a table's public message, once it has been dealt or closed."""

from okeybot.chat.ui.emojis import TileEmojis
from okeybot.chat.ui.parts import Screen, note
from okeybot.chat.ui.table_names import named
from okeybot.chat.ui.words import CLOSINGS
from okeybot.features.play.screens.company import NO_COMPANY, Company
from okeybot.features.play.screens.endings import last_screen, public_ending
from okeybot.features.play.screens.table import table_screen
from okeybot.tables import Table, TableInfo
from okeybot.text import Translator, translator


def public_screen(table: Table, emojis: TileEmojis, company: Company = NO_COMPANY) -> Screen:
    _ = translator(table.info.language)
    return named(_screen(table, emojis, company, _), table.info, _)


def _screen(table: Table, emojis: TileEmojis, company: Company, _: Translator) -> Screen:
    if table.match is None:
        return closed_screen(table.info, _)
    scene, silent = table.public_scene(), Company(company.portraits)  # a result stays for good
    if table.closed:
        return last_screen(scene, _, silent)
    if scene.view.ending:
        return public_ending(scene, _, silent)
    return table_screen(scene, emojis, _, company.heard_in(scene))


def closed_screen(info: TableInfo, _: Translator) -> Screen:
    return note(_(CLOSINGS[info.closed_because]))

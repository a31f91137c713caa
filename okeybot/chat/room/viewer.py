"""How one person is looking at their rack, and so which screen they get. None of it is stored."""

from collections.abc import Hashable
from dataclasses import dataclass

from okeybot.chat.marks import Marks
from okeybot.chat.screens.desk import Desk
from okeybot.chat.screens.endings import last_screen, rack_ending
from okeybot.chat.screens.games import GAME_SCREENS
from okeybot.chat.screens.lobby import closed_screen, seatless_screen, waiting_screen
from okeybot.chat.screens.parts import Screen
from okeybot.chat.screens.rack import rack_screen
from okeybot.store.values import Person, Role, Stage
from okeybot.tables.table import Table, sitter
from okeybot.text import Translator, translator


@dataclass
class Viewer:
    person: Person
    locale: str | None = None  # of their last tap
    notice: str = ""
    dms_refused: bool = False  # and they have yet to read so
    _panel: tuple[str, ...] = ()
    _panel_at: int = -1  # a panel closes with the next move
    _sorted_in: Hashable = None  # the turn whose new tile they sorted in with the rest

    @property
    def translator(self) -> Translator:
        return translator(self.person.language or self.locale or self.person.locale)

    def tapped(self, table: Table, notice: str, panel: tuple[str, ...]) -> None:
        self.notice, self.dms_refused = notice, False
        self._panel, self._panel_at = panel, table.number

    def sort_in(self, table: Table) -> None:
        if table.match and table.match.hand.must_throw:
            self._sorted_in = table.turn

    def screen(self, table: Table, marks: Marks, *, in_dm: bool, trouble: str) -> Screen:
        _, sheet = self.translator, table.sheet
        me = sitter(sheet, self.person.id)
        if me is None or me.role is not Role.SEATED:
            return seatless_screen(sheet, me.role if me else None, _)
        if sheet.stage is Stage.CLOSED:
            return last_screen(table.public_scene(), _) if table.match else closed_screen(sheet, _)
        if self.dms_refused:
            trouble = _(
                "I cannot DM you, so your rack is here: allow Direct Messages in this server's "
                "Privacy Settings."
            )
        if table.match is None:
            return waiting_screen(sheet, self.notice or trouble, _, host=me.host)
        desk = Desk(
            GAME_SCREENS[sheet.options.game],
            table.scene(me.seat),
            marks,
            _,
            pairs=self.person.sort_pairs,
            sorted_in=self._sorted_in == table.turn,
            in_dm=in_dm,
            notice=self.notice or trouble,
            panel=self._panel if self._panel_at == table.number else (),
        )
        return rack_ending(desk) if desk.view.ending else rack_screen(desk)

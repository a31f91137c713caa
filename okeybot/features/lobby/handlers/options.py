"""Choosing the game: in a lobby, and at a table in the bot's DM, which has none."""

from okeybot.chat.actions import ChangeGame
from okeybot.chat.feature import handles
from okeybot.chat.tap import Tap
from okeybot.chat.ui.options import OptionsPage, page_with, value_of
from okeybot.chat.ui.words import name_of
from okeybot.core.core import Core
from okeybot.features.lobby.actions import (
    ChooseGame,
    DealGame,
    DraftGame,
    Remove,
    ResetOptions,
    SetOption,
    ShowOptions,
    TurnOptions,
    UsePreset,
)
from okeybot.features.lobby.model import QUICK_GAMES
from okeybot.features.lobby.screens.options import change_game_screen, draft_screen, options_screen
from okeybot.features.lobby.service.lobbies import Lobbies
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.features.settings.screens.presets import preset_with_key
from okeybot.rules import Refusal
from okeybot.tables import Options, Table, lobby
from okeybot.tables.refusals import OUT_OF_DATE, PERSON_GONE


class OptionHandlers:
    def __init__(self, core: Core, lobbies: Lobbies, messages: PlayMessages) -> None:
        self._preferences, self._tables = core.preferences, core.tables
        self._lobbies = lobbies
        self._messages = messages

    @handles
    async def choose_game(self, action: ChooseGame, tap: Tap) -> None:
        if action.game not in QUICK_GAMES:
            raise Refusal(OUT_OF_DATE)
        await self._lobbies.set_options(action.table, tap.who, **QUICK_GAMES[action.game].values)

    @handles
    async def use_preset(self, action: UsePreset, tap: Tap) -> None:
        info = (await self._tables.get(action.table)).info
        server = await self._preferences.of_server(info.server_id)
        options = server.preset(preset_with_key(server, action.key))
        await self._lobbies.set_options(info.id, tap.who, **options.values)

    @handles
    async def show_options(self, action: ShowOptions, tap: Tap) -> None:
        table = await self._lobbies.hosted(action.table, tap.who)
        await tap.send_screen(options_screen, table.info, OptionsPage.MAIN, False)

    @handles
    async def turn_options(self, action: TurnOptions, tap: Tap) -> None:
        await _show(await self._lobbies.hosted(action.table, tap.who), action.page, tap)

    @handles
    async def set_option(self, action: SetOption, tap: Tap) -> None:
        chosen = {action.name: value_of(action.name, action.value)}
        table = await self._lobbies.set_options(action.table, tap.who, **chosen)
        await _show(table, page_with(action.name), tap)

    @handles
    async def reset_options(self, action: ResetOptions, tap: Tap) -> None:
        standard = Options(game=(await self._tables.get(action.table)).info.options.game)
        table = await self._lobbies.set_options(action.table, tap.who, **standard.values)
        await _show(table, OptionsPage.MAIN, tap)

    @handles
    async def remove(self, action: Remove, tap: Tap) -> None:
        _, info = tap.translator, (await self._lobbies.hosted(action.table, tap.who)).info
        if (person := info.person(action.person)) is None:
            raise Refusal(PERSON_GONE)
        question = _(
            "Remove {name}? They cannot join this table again.", name=name_of(info, person)
        )
        if await tap.confirm(question, _("Remove them"), back=TurnOptions(info.id)):
            table = await self._lobbies.remove(info.id, tap.who, person.id)
            await _show(table, OptionsPage.MAIN, tap)

    @handles
    async def change_game(self, action: ChangeGame, tap: Tap) -> None:
        options = lobby.chosen_options((await self._changeable(action.table, tap)).info)
        await tap.send_screen(change_game_screen, action.table, options)

    @handles
    async def draft_game(self, action: DraftGame, tap: Tap) -> None:
        await self._changeable(action.table, tap)
        await tap.edit_screen(draft_screen, action.table, action.options, action.page)

    @handles
    async def deal_game(self, action: DealGame, tap: Tap) -> None:
        old_rack = self._messages.rack(tap, await self._changeable(action.table, tap))
        table = await self._lobbies.change_game(action.table, tap.member, action.options)
        await self._messages.bring_rack(tap, table)
        await old_rack.retire()
        old_rack.move_to(None)

    async def _changeable(self, table_id: int, tap: Tap) -> Table:
        """A table whose game this person may still change, or a refusal."""
        table = await self._tables.get(table_id)
        lobby.call_off(table, tap.who)
        return table


async def _show(table: Table, page: OptionsPage, tap: Tap) -> None:
    manager = tap.server_id == table.info.server_id and tap.interaction.permissions.manage_guild
    await tap.edit_screen(options_screen, table.info, page, manager)

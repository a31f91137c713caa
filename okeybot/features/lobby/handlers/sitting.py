"""Sitting down at a table, and hosting it."""

from dataclasses import replace

from discord import ButtonStyle

from okeybot.chat.actions import AskForSeat, MyRack, Start
from okeybot.chat.feature import Proceed, handles, wraps
from okeybot.chat.tap import Tap
from okeybot.chat.ui.options import is_house_rule, value_of
from okeybot.chat.ui.parts import button
from okeybot.chat.ui.words import cost_of_leaving
from okeybot.core.core import Core
from okeybot.features.lobby.actions import (
    ChooseSide,
    Join,
    JoinInDms,
    Remove,
    SetOption,
    ShowOptions,
    SittingDown,
)
from okeybot.features.lobby.screens.calls import KeepOpen
from okeybot.features.lobby.screens.lobby import (
    PickPreset,
    TakeOver,
    TurnOptions,
    UsePreset,
    house_rules_screen,
    options_screen,
    picking_screen,
)
from okeybot.features.lobby.service.lobbies import Lobbies
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.features.play.service.matches import Matches
from okeybot.features.settings.screens.presets import preset_with_key
from okeybot.rules import Refusal
from okeybot.tables import Stage, TableInfo


class SittingHandlers:
    def __init__(
        self, core: Core, lobbies: Lobbies, messages: PlayMessages, matches: Matches
    ) -> None:
        self._preferences = core.preferences
        self._tables = core.tables
        self._lobbies = lobbies
        self._messages = messages
        self._matches = matches

    @handles
    async def join(self, action: Join, tap: Tap) -> None:
        table = await self._lobbies.join(action.table, tap.member, action.leaving)
        if in_dms := isinstance(action, JoinInDms):
            await self._preferences.change(tap.who, dm_rack=True)
        await self._messages.bring_rack(tap, table, try_dms=in_dms)

    @handles
    async def choose_side(self, action: ChooseSide, tap: Tap) -> None:
        table = await self._lobbies.join(action.table, tap.member, action.leaving, side=action.side)
        if not self._messages.rack(tap, table).ref:
            await self._messages.bring_rack(tap, table)

    @handles
    async def ask_for_seat(self, action: AskForSeat, tap: Tap) -> None:
        table = await self._lobbies.ask_for_seat(action.table, tap.member, action.leaving)
        await self._messages.bring_rack(tap, table)

    @handles
    async def start(self, action: Start, tap: Tap) -> None:
        await self._messages.bring_rack(tap, await self._lobbies.start(action.table, tap.who))

    @handles
    async def show_options(self, action: ShowOptions, tap: Tap) -> None:
        await tap.send_screen(
            options_screen, (await self._lobbies.hosted(action.table, tap.who)).info
        )

    @handles
    async def turn_options(self, action: TurnOptions, tap: Tap) -> None:
        table = await self._lobbies.hosted(action.table, tap.who)
        await tap.edit_screen(
            house_rules_screen if action.house_rules else options_screen, table.info
        )

    @handles
    async def take_over(self, action: TakeOver, tap: Tap) -> None:
        await self._messages.show_rack(tap, await self._lobbies.hosted(action.table, tap.who))

    @handles
    async def keep_open(self, action: KeepOpen, tap: Tap) -> None:
        await self._matches.mark_active(action.table, tap.who)

    @handles
    async def set_option(self, action: SetOption, tap: Tap) -> None:
        value = value_of(action.name, action.value)
        table = await self._lobbies.set_option(action.table, tap.who, action.name, value)
        await tap.edit_screen(
            house_rules_screen if is_house_rule(action.name) else options_screen, table.info
        )

    @handles
    async def remove(self, action: Remove, tap: Tap) -> None:
        table = await self._lobbies.remove(action.table, tap.who, action.person)
        await tap.edit_screen(options_screen, table.info)

    @wraps
    async def sit_down(self, action: SittingDown, tap: Tap, proceed: Proceed) -> None:
        """Note the person's language, and offer to leave a table that is in the way."""
        await self._preferences.change(tap.who, locale=tap.locale)  # for messages that come unasked
        try:
            await proceed()
        except Refusal as refusal:
            if not isinstance(other := refusal.values.get("table"), TableInfo):
                raise
            _ = tap.translator
            text, again = refusal.say(_), replace(action, leaving=other.id)
            if other.stage is not Stage.LOBBY:
                text += " " + cost_of_leaving(other, tap.who, _)
            leave = button(_("Leave it and play here"), again, ButtonStyle.danger)
            await tap.send_text(text, leave, button(_("My rack"), MyRack(other.id)))

    @handles
    async def pick_preset(self, action: PickPreset, tap: Tap) -> None:
        info = (await self._lobbies.hosted(action.table, tap.who)).info
        server = await self._preferences.of_server(info.server_id)
        manager = tap.server_id == info.server_id and tap.interaction.permissions.manage_guild
        await tap.edit_screen(picking_screen, info, server, manager)

    @handles
    async def use_preset(self, action: UsePreset, tap: Tap) -> None:
        info = (await self._tables.get(action.table)).info
        server = await self._preferences.of_server(info.server_id)
        name = None if action.key is None else preset_with_key(server, action.key)
        await tap.edit_screen(
            options_screen, (await self._lobbies.use_preset(info.id, tap.who, name)).info
        )

"""Sitting down at a table, and hosting it."""

from okeybot.chat import actions
from okeybot.chat.router import handle
from okeybot.chat.screens.calls import KeepOpen
from okeybot.chat.screens.lobby import (
    TakeOver,
    TurnOptions,
    house_rules_screen,
    options_screen,
    there_link,
)
from okeybot.chat.screens.options import is_house_rule, value_of
from okeybot.chat.tap import Tap
from okeybot.rules import Refusal
from okeybot.text import N_


@handle.register
async def join(action: actions.Join, tap: Tap) -> None:
    table = await tap.app.lobbies.join(action.table, tap.member, action.leaving)
    if in_dms := isinstance(action, actions.JoinInDms):
        await tap.app.preferences.change(tap.who, dm_rack=True)
    await tap.bring_rack(table, try_dms=in_dms)


@handle.register
async def choose_side(action: actions.ChooseSide, tap: Tap) -> None:
    table = await tap.app.lobbies.join(action.table, tap.member, action.leaving, side=action.side)
    if not tap.rack(table).ref:
        await tap.bring_rack(table)


@handle.register
async def ask_for_seat(action: actions.AskForSeat, tap: Tap) -> None:
    table = await tap.app.lobbies.ask_for_seat(action.table, tap.member, action.leaving)
    await tap.bring_rack(table)


@handle.register
async def start(action: actions.Start, tap: Tap) -> None:
    await tap.bring_rack(await tap.app.lobbies.start(action.table, tap.who))


@handle.register
async def show_options(action: actions.ShowOptions, tap: Tap) -> None:
    await tap.tell(options_screen, (await tap.app.lobbies.hosted(action.table, tap.who)).info)


@handle.register
async def turn_options(action: TurnOptions, tap: Tap) -> None:
    table = await tap.app.lobbies.hosted(action.table, tap.who)
    await tap.show(house_rules_screen if action.house_rules else options_screen, table.info)


@handle.register
async def take_over(action: TakeOver, tap: Tap) -> None:
    await tap.show_rack(await tap.app.lobbies.hosted(action.table, tap.who))


@handle.register
async def keep_open(action: KeepOpen, tap: Tap) -> None:
    await tap.app.matches.attend(action.table, tap.who)


@handle.register
async def set_option(action: actions.SetOption, tap: Tap) -> None:
    value = value_of(action.name, action.value)
    table = await tap.app.lobbies.set_option(action.table, tap.who, action.name, value)
    await tap.show(house_rules_screen if is_house_rule(action.name) else options_screen, table.info)


@handle.register
async def remove(action: actions.Remove, tap: Tap) -> None:
    table = await tap.app.lobbies.remove(action.table, tap.who, action.person)
    await tap.show(options_screen, table.info)


@handle.register
async def answer_request(action: actions.AnswerRequest, tap: Tap) -> None:
    table = await tap.app.matches.answer_request(action.table, tap.who, action.person, action.yes)
    if tap.on_private_message:
        await tap.show_rack(table)


async def table_command(tap: Tap) -> None:
    """The caller's own table, or else this channel's."""
    _, tables = tap.translator, await tap.app.matches.to_show(tap.who, tap.channel_id)
    if not tables:
        raise Refusal(N_("There is no table here: open one with `/okey start`."))
    if tables[0].info.solo:
        raise Refusal(N_("Your table is private, and all on your rack: use `/okey rack`."))
    if tables[0].info.channel_id != tap.channel_id:
        return await tap.say(_("Your table is in another channel."), there_link(tables[0].info, _))
    tap.check_permissions()
    for messages in map(tap.frontend.messages, tables):
        messages.channel.shut = None
        await messages.public.post_again(tap)
    if messages.channel.shut:
        await tap.say(messages.channel.trouble(_))

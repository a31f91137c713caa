"""Setting up a tournament, taking part in it, and running it."""

from typing import Any

from okeybot.chat.actions import ShowTournament
from okeybot.chat.guard import check_may_post
from okeybot.chat.handlers.opening import channel_for
from okeybot.chat.messages.tournaments import lacking_for_tables
from okeybot.chat.router import handle
from okeybot.chat.screens.options import value_of
from okeybot.chat.screens.tournaments import actions, private, setup
from okeybot.chat.tap import Tap
from okeybot.rules import Refusal
from okeybot.tables.tournaments import Manager, Tournament
from okeybot.text import N_


async def tournament_command(tap: Tap) -> None:
    """The set-up, unless the server has a tournament going already."""
    if running := await tap.app.tournaments.open_in(_server(tap)):
        return await tap.show(setup.home_screen, running)
    await new(actions.New(), tap)


@handle.register
async def home(action: actions.Home, tap: Tap) -> None:
    await tournament_command(tap)


@handle.register
async def past(action: actions.Past, tap: Tap) -> None:
    found, more = await tap.app.tournaments.past(_server(tap), page := max(0, action.page))
    await tap.show(setup.past_screen, found, page, more)


# Setting one up


@handle.register
async def new(action: actions.New, tap: Tap) -> None:
    where, language = (_server(tap), tap.channel_id), tap.translator.language
    await _show_draft(await tap.app.tournaments.draft(*where, tap.who, language), tap)


@handle.register
async def set_format(action: actions.SetShape | actions.SetHands, tap: Tap) -> None:
    chosen = {name: value for name, value in vars(action).items() if name != "id"}
    await _show_draft(await tap.app.tournaments.revise(action.id, tap.who, **chosen), tap)


@handle.register
async def set_option(action: actions.SetOption, tap: Tap) -> None:
    option = action.name, value_of(action.name, action.value)
    await _show_draft(await tap.app.tournaments.set_option(action.id, tap.who, *option), tap)


@handle.register
async def use_preset(action: actions.UsePreset, tap: Tap) -> None:
    presets = (await tap.app.preferences.of_server(tap.server_id)).presets
    name = next((each for each in presets if setup.mark_of(each) == action.mark), "")
    await _show_draft(await tap.app.tournaments.use_preset(action.id, tap.who, name), tap)


@handle.register
async def ask_details(action: actions.AskDetails, tap: Tap) -> None:
    draft = await tap.app.tournaments.look(action.id)
    zone = (await tap.app.preferences.of_server(draft.server_id)).zone
    await tap.ask(setup.details_form(draft, zone, tap.translator))


@handle.register
async def details(action: actions.Details, tap: Tap) -> None:
    typed = tap.typed.get(setup.NAME, ""), tap.typed.get(setup.WHEN, "")
    await _show_draft(await tap.app.tournaments.describe(action.id, tap.who, *typed), tap)


@handle.register
async def post(action: actions.Post, tap: Tap) -> None:
    channel_id, trouble = channel_for(await tap.app.preferences.of_server(tap.server_id), tap)
    await check_may_post(tap, tap.server_id, channel_id)
    await tap.app.tournaments.post(action.id, tap.who, channel_id)
    await (message := tap.frontend.tournaments.messages[action.id]).settled(5)
    await tap.show(setup.posted_screen, message.tournament, trouble)


async def _show_draft(draft: Tournament, tap: Tap) -> None:
    server = await tap.app.preferences.of_server(draft.server_id)
    missing = lacking_for_tables(tap.interaction.client, server.games_channel or tap.channel_id)
    await tap.show(setup.setup_screen, draft, server, missing)


def _server(tap: Tap) -> int:
    if tap.server_id is None:
        raise Refusal(N_("Tournaments are held in servers: use `/okey tournament` there."))
    return tap.server_id


# Taking part


@handle.register
async def sign_up(action: actions.SignUp, tap: Tap) -> None:
    await check_may_post(tap, tap.server_id, tap.channel_id)
    await tap.app.preferences.change(tap.who, locale=tap.locale)  # for racks that come unasked
    await _show_entered(await tap.app.tournaments.sign_up(action.id, tap.member), tap)


@handle.register
async def choose_partner(action: actions.ChoosePartner, tap: Tap) -> None:
    chosen: Any = dict(tap.interaction.data or {}).get("values")
    partner = int(chosen[0]) if chosen else None
    await _show_entered(await tap.app.tournaments.wish_for(action.id, tap.who, partner), tap)


async def _show_entered(tournament: Tournament, tap: Tap) -> None:
    busy = await tap.app.tournaments.is_busy(tap.who, tournament)
    await tap.show(private.entered_screen, tournament, tap.who, busy)


@handle.register
async def withdraw(action: actions.Withdraw, tap: Tap) -> None:
    _ = tap.translator
    tournament = await tap.app.tournaments.withdraw(action.id, tap.who, sure=action.sure)
    if tournament.entrant(tap.who) in tournament.remaining:
        return await tap.show(private.leaving_screen, tournament)
    await tap.say(_("You have withdrawn from the tournament."), instead=True)


@handle.register
async def my_table(action: actions.MyTable, tap: Tap) -> None:
    tournament = await tap.app.tournaments.attend(action.id, tap.who)
    await tap.show(private.my_table_screen, tournament, tap.who)


@handle.register
async def take_seat(action: actions.TakeSeat, tap: Tap) -> None:
    await tap.bring_rack(await tap.app.tournaments.take_seat(action.table, tap.who, action.leaving))


@handle.register
async def show_standings(action: ShowTournament, tap: Tap) -> None:
    tournament = await tap.app.tournaments.attend(action.id, tap.who)
    await tap.tell(private.standings_screen, tournament, tap.who)


# Running it


@handle.register
async def begin(action: actions.Begin, tap: Tap) -> None:
    _ = tap.translator
    if (await tap.app.tournaments.begin(action.id, _manager(tap), action.seen)).gathering:
        await tap.say(
            _(
                "Check-in is open. It starts once everyone has checked in, or the time is up: "
                "press **Begin** again to start without the rest."
            )
        )


@handle.register
async def manage(action: actions.Manage, tap: Tap) -> None:
    tournament = await tap.app.tournaments.managed(action.id, _manager(tap))
    await tap.show(private.manage_screen, tournament, action.page)


@handle.register
async def decide(action: actions.Remove | actions.EndRound | actions.Cancel, tap: Tap) -> None:
    _, tournaments, by = tap.translator, tap.app.tournaments, _manager(tap)
    if not action.sure:
        tournament = await tournaments.managed(action.id, by)
        return await tap.show(private.asking_screen, tournament, action)
    match action:
        case actions.Remove():
            tournament = await tournaments.remove(action.id, by, action.person)
        case actions.EndRound():
            tournament = await tournaments.end_round(action.id, by, action.number)
        case actions.Cancel():
            await tournaments.cancel(action.id, by)
            return await tap.say(_("This tournament was cancelled."), instead=True)
    await tap.show(private.manage_screen, tournament, 0)


def _manager(tap: Tap) -> Manager:
    """Asked on every click, since a message can outlast its reader's role."""
    return Manager(tap.who, tap.server_id if tap.interaction.permissions.manage_messages else None)

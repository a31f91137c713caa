"""Setting up a tournament, taking part in it, and running it."""

from okeybot.chat.feature import command, handles, locates
from okeybot.chat.places import channel_for
from okeybot.chat.tap import Tap
from okeybot.chat.ui.options import value_of
from okeybot.core.core import Core
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.features.tournaments import actions
from okeybot.features.tournaments.actions import ShowTournament
from okeybot.features.tournaments.messages import TournamentMessages, lacking_for_tables
from okeybot.features.tournaments.model import Manager, Tournament
from okeybot.features.tournaments.screens import private, setup
from okeybot.features.tournaments.service.tournaments import Tournaments
from okeybot.rules import Refusal
from okeybot.text import N_


class TournamentHandlers:
    def __init__(
        self,
        core: Core,
        tournaments: Tournaments,
        posts: TournamentMessages,
        messages: PlayMessages,
    ) -> None:
        self._preferences = core.preferences
        self._tournaments = tournaments
        self._posts = posts
        self._messages = messages

    @command(N_("tournament"), N_("Hold a tournament, or find one"))
    async def tournament_command(self, tap: Tap) -> None:
        """The set-up, unless the server has a tournament going already."""
        if running := await self._tournaments.open_in(_server(tap)):
            return await tap.edit_screen(setup.home_screen, running)
        await self.new(actions.NewTournament(), tap)

    @handles
    async def home(self, action: actions.ShowTournaments, tap: Tap) -> None:
        await self.tournament_command(tap)

    @handles
    async def past(self, action: actions.ShowPastTournaments, tap: Tap) -> None:
        found, more = await self._tournaments.past(_server(tap), page := max(0, action.page))
        await tap.edit_screen(setup.past_screen, found, page, more)

    @handles
    async def new(self, action: actions.NewTournament, tap: Tap) -> None:
        where, language = (_server(tap), tap.channel_id), tap.translator.language
        await self._show_draft(await self._tournaments.draft(*where, tap.who, language), tap)

    @handles
    async def set_format(self, action: actions.SetShape | actions.SetHands, tap: Tap) -> None:
        chosen = {name: value for name, value in vars(action).items() if name != "id"}
        await self._show_draft(await self._tournaments.revise(action.id, tap.who, **chosen), tap)

    @handles
    async def set_option(self, action: actions.SetTournamentOption, tap: Tap) -> None:
        option = action.name, value_of(action.name, action.value)
        await self._show_draft(await self._tournaments.set_option(action.id, tap.who, *option), tap)

    @handles
    async def use_preset(self, action: actions.UseTournamentPreset, tap: Tap) -> None:
        presets = (await self._preferences.of_server(tap.server_id)).presets
        name = next((each for each in presets if setup.mark_of(each) == action.mark), "")
        await self._show_draft(await self._tournaments.use_preset(action.id, tap.who, name), tap)

    @handles
    async def ask_details(self, action: actions.AskDetails, tap: Tap) -> None:
        draft = await self._tournaments.get(action.id)
        zone = (await self._preferences.of_server(draft.server_id)).zone
        await tap.ask(setup.details_form(draft, zone, tap.translator))

    @handles
    async def details(self, action: actions.SetDetails, tap: Tap) -> None:
        typed = tap.typed.get(setup.NAME, ""), tap.typed.get(setup.WHEN, "")
        await self._show_draft(await self._tournaments.describe(action.id, tap.who, *typed), tap)

    @handles
    async def post(self, action: actions.PostTournament, tap: Tap) -> None:
        channel_id, trouble = channel_for(await self._preferences.of_server(tap.server_id), tap)
        await tap.allow_post(tap.server_id, channel_id)
        await self._tournaments.post(action.id, tap.who, channel_id)
        await (message := self._posts.messages[action.id]).settled(5)
        await tap.edit_screen(setup.posted_screen, message.tournament, trouble)

    async def _show_draft(self, draft: Tournament, tap: Tap) -> None:
        server = await self._preferences.of_server(draft.server_id)
        missing = lacking_for_tables(tap.interaction.client, server.games_channel or tap.channel_id)
        await tap.edit_screen(setup.setup_screen, draft, server, missing)

    @handles
    async def sign_up(self, action: actions.SignUp, tap: Tap) -> None:
        await tap.check_may_write(tap.server_id, tap.channel_id)
        await self._preferences.change(tap.who, locale=tap.locale)  # for racks that come unasked
        await self._show_entered(await self._tournaments.sign_up(action.id, tap.member), tap)

    @handles
    async def choose_partner(self, action: actions.ChoosePartner, tap: Tap) -> None:
        partner = int(tap.values[0]) if tap.values else None
        await self._show_entered(await self._tournaments.wish_for(action.id, tap.who, partner), tap)

    async def _show_entered(self, tournament: Tournament, tap: Tap) -> None:
        busy = await self._tournaments.is_busy(tap.who, tournament)
        await tap.edit_screen(private.entered_screen, tournament, tap.who, busy)

    @handles
    async def withdraw(self, action: actions.Withdraw, tap: Tap) -> None:
        _ = tap.translator
        tournament = await self._tournaments.withdraw(action.id, tap.who, sure=tap.confirmed)
        if tournament.entrant(tap.who) in tournament.remaining:
            question = _("Withdraw? You cannot come back, and leaving a match counts as a loss.")
            await tap.confirm(question, _("Withdraw"), _("Stay"), back=actions.MyTable(action.id))
            return
        await tap.send_text(_("You have withdrawn from the tournament."), instead=True)

    @handles
    async def my_table(self, action: actions.MyTable, tap: Tap) -> None:
        tournament = await self._tournaments.mark_active(action.id, tap.who)
        await tap.edit_screen(private.my_table_screen, tournament, tap.who)

    @handles
    async def take_seat(self, action: actions.TakeSeat, tap: Tap) -> None:
        await self._messages.bring_rack(
            tap, await self._tournaments.take_seat(action.table, tap.who, action.leaving)
        )

    @handles
    async def show_standings(self, action: ShowTournament, tap: Tap) -> None:
        tournament = await self._tournaments.mark_active(action.id, tap.who)
        await tap.send_screen(private.standings_screen, tournament, tap.who)

    @handles
    async def begin(self, action: actions.Begin, tap: Tap) -> None:
        _ = tap.translator
        if (await self._tournaments.begin(action.id, _manager(tap), action.seen)).gathering:
            await tap.send_text(
                _(
                    "Check-in is open. It starts once everyone has checked in, or the time is up: "
                    "press **Begin** again to start without the rest."
                )
            )

    @handles
    async def manage(self, action: actions.Manage, tap: Tap) -> None:
        tournament = await self._tournaments.managed(action.id, _manager(tap))
        await tap.edit_screen(private.manage_screen, tournament, action.page)

    @handles
    async def decide(
        self, action: actions.RemoveEntrant | actions.EndRound | actions.CancelTournament, tap: Tap
    ) -> None:
        _, tournaments, by = tap.translator, self._tournaments, _manager(tap)
        await tournaments.managed(action.id, by)
        if not await tap.confirm(
            *private.question(action, _), _("Back"), back=actions.Manage(action.id)
        ):
            return
        match action:
            case actions.RemoveEntrant():
                tournament = await tournaments.remove(action.id, by, action.person)
            case actions.EndRound():
                tournament = await tournaments.end_round(action.id, by, action.number)
            case actions.CancelTournament():
                await tournaments.cancel(action.id, by)
                return await tap.send_text(_("This tournament was cancelled."), instead=True)
        await tap.edit_screen(private.manage_screen, tournament, 0)

    @locates
    async def server_of(self, action: ShowTournament | actions.InTournament) -> int | None:
        return (await self._tournaments.get(action.id)).server_id


def _server(tap: Tap) -> int:
    if tap.server_id is None:
        raise Refusal(N_("Tournaments are held in servers: use `/okey tournament` there."))
    return tap.server_id


def _manager(tap: Tap) -> Manager:
    """Asked on every click, since a message can outlast its reader's role."""
    return Manager(tap.who, tap.server_id if tap.interaction.permissions.manage_messages else None)

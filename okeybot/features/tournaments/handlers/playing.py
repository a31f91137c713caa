"""Taking part in a tournament, and looking at its results."""

from functools import partial

from okeybot.chat.context import Chat
from okeybot.chat.feature import handles, locates
from okeybot.chat.tap import Tap
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.features.tournaments import actions
from okeybot.features.tournaments.handlers.access import manager_of, server_of
from okeybot.features.tournaments.messages.public import live_view
from okeybot.features.tournaments.model import Tournament, entering, seating
from okeybot.features.tournaments.screens import home, private
from okeybot.features.tournaments.service.tournaments import Tournaments
from okeybot.paging import page_of


class EntrantHandlers:
    def __init__(self, chat: Chat, tournaments: Tournaments, messages: PlayMessages) -> None:
        self._chat, self._tournaments, self._messages = chat, tournaments, messages

    @locates
    async def locate(self, action: actions.InTournament) -> int | None:
        return (await self._tournaments.get(action.id)).server_id

    @handles
    async def sign_up(self, action: actions.SignUp, tap: Tap) -> None:
        channel_id = (await self._tournaments.get(action.id)).channel_id
        await tap.check_may_write(tap.server_id, channel_id)
        # Their language, for racks that come unasked.
        await self._chat.core.preferences.change(tap.who, locale=tap.locale)
        entered = await self._tournaments.sign_up(action.id, tap.member, manager_of(tap).moderates)
        await self._show_entered(entered, tap)

    @handles
    async def choose_partner(self, action: actions.ChoosePartner, tap: Tap) -> None:
        partner = int(tap.values[0]) if tap.values else None
        step = partial(entering.wish_for, person_id=tap.who, partner_id=partner)
        await self._show_entered(await self._tournaments.change(action.id, step), tap)

    async def _show_entered(self, tournament: Tournament, tap: Tap) -> None:
        busy = await self._tournaments.is_busy(tap.who, tournament)
        await tap.edit_screen(private.entered_screen, tournament, tap.who, busy)

    @handles
    async def withdraw(self, action: actions.Withdraw, tap: Tap) -> None:
        _, step = tap.translator, partial(entering.withdraw, person_id=tap.who, sure=tap.confirmed)
        tournament = await self._tournaments.change(action.id, step)
        if tournament.entrant(tap.who) in tournament.remaining:
            question = _("Withdraw? You cannot come back, and leaving a match counts as a loss.")
            await tap.confirm(question, _("Withdraw"), _("Stay"), back=actions.MyTable(action.id))
        else:
            await tap.send_text(_("You have withdrawn from the tournament."), instead=True)

    @handles
    async def take_seat(self, action: actions.TakeSeat, tap: Tap) -> None:
        step = partial(seating.take_seat, person_id=tap.who)
        table = await self._chat.core.admission.enter(action.table, tap.who, step, action.leaving)
        await self._messages.bring_rack(tap, table)

    @handles
    async def look(
        self, action: actions.MyTable | actions.ShowTournament | actions.TurnStandings, tap: Tap
    ) -> None:
        step = partial(entering.mark_active, person_id=tap.who)
        tournament = await self._tournaments.change(action.id, step)
        if isinstance(action, actions.MyTable) and tournament.fixture_of(tap.who):
            return await tap.edit_screen(private.my_table_screen, tournament, tap.who)
        view = live_view(self._chat, tournament, getattr(action, "page", 0))
        answer = tap.send_screen if isinstance(action, actions.ShowTournament) else tap.edit_screen
        await answer(private.standings_screen, view, tap.who)

    @handles
    async def past(self, action: actions.ShowPastTournaments, tap: Tap) -> None:
        await tap.edit_screen(
            home.past_screen, await self._tournaments.past(server_of(tap), action.page)
        )

    @handles
    async def league(self, action: actions.ShowLeague, tap: Tap) -> None:
        league = await self._tournaments.store.league(server_of(tap), action.season)
        page = page_of(league.rows, action.page, home.LEAGUE_ROWS)
        faces = self._chat.faces.of(each.person_id for each in page.items)
        await tap.edit_screen(home.league_screen, league, page, faces, tap.who)

"""Finding a tournament, setting one up, and changing it until its check-in."""

from functools import partial
from typing import Any

from cachetools import TTLCache

from okeybot.chat.context import Chat
from okeybot.chat.feature import command, handles
from okeybot.chat.places import channel_for
from okeybot.chat.tap import Tap
from okeybot.chat.ui.options import OptionsPage, page_with, value_of
from okeybot.features.settings.actions import ChooseZone
from okeybot.features.settings.screens.presets import preset_with_key
from okeybot.features.settings.zones import LIKELY_ZONES
from okeybot.features.tournaments import actions
from okeybot.features.tournaments.handlers.access import manager_of, server_of
from okeybot.features.tournaments.messages.public import TournamentMessages, lacking_for_tables
from okeybot.features.tournaments.model import Phase, Tournament, TournamentStep, drafting
from okeybot.features.tournaments.model.times import AmbiguousTime, ZoneNeeded, start_from
from okeybot.features.tournaments.screens import home, setup, when
from okeybot.features.tournaments.service.tournaments import Tournaments
from okeybot.rules import Refusal
from okeybot.text import N_


class SetUpHandlers:
    def __init__(self, chat: Chat, tournaments: Tournaments, posts: TournamentMessages) -> None:
        self._preferences = chat.core.preferences
        self._tournaments, self._posts = tournaments, posts
        # By tournament: the time that waits while its zone is asked for.
        self._waiting: TTLCache[int, str] = TTLCache(1000, 15 * 60)

    @command(N_("tournament"), N_("Hold a tournament, or find one"))
    async def tournament_command(self, tap: Tap) -> None:
        """Open the set-up, unless the server has a tournament going already."""
        if found := await self._tournaments.open_in(server_of(tap)):
            return await tap.edit_screen(home.home_screen, found, manager_of(tap))
        await self.new(actions.NewTournament(), tap)

    @handles
    async def home(self, action: actions.ShowTournaments, tap: Tap) -> None:
        await self.tournament_command(tap)

    @handles
    async def new(self, action: actions.NewTournament | actions.SameAgain, tap: Tap) -> None:
        here = tap.channel_id, tap.who, tap.translator.language
        if isinstance(action, actions.SameAgain):
            draft = await self._tournaments.same_again(action.id, *here)
        else:
            draft = await self._tournaments.draft(server_of(tap), *here)
        await self._show(draft, tap)

    @handles
    async def show(
        self, action: actions.ShowSetUp | actions.ShowTournamentOptions, tap: Tap
    ) -> None:
        await self._show(await self._editable(action.id, tap), tap, getattr(action, "page", None))

    @handles
    async def set_format(
        self, action: actions.SetRounds | actions.SetHands | actions.SetFinal, tap: Tap
    ) -> None:
        chosen = {name: value for name, value in vars(action).items() if name != "id"}
        page = OptionsPage.MAIN if isinstance(action, actions.SetFinal) else None
        await self._show(await self._revise(action.id, tap, **chosen), tap, page)

    @handles
    async def set_option(self, action: actions.SetTournamentOption, tap: Tap) -> None:
        name, value = action.name, value_of(action.name, action.value)
        step = partial(drafting.choose_option, by=manager_of(tap), name=name, value=value)
        page = None if name in setup.FIRST_OPTIONS else page_with(name)
        await self._show(await self._tournaments.change(action.id, step), tap, page)

    @handles
    async def use_preset(self, action: actions.UseTournamentPreset, tap: Tap) -> None:
        server = await self._preferences.of_server(tap.server_id)
        options = server.preset(preset_with_key(server, action.key))
        await self._show(await self._revise(action.id, tap, options=options), tap)

    @handles
    async def ask_details(self, action: actions.AskDetails, tap: Tap) -> None:
        await tap.ask(when.details_form(await self._editable(action.id, tap), tap.translator))

    @handles
    async def details(self, action: actions.SetDetails, tap: Tap) -> None:
        name, typed = drafting.name_from(tap.typed.get(when.NAME, "")), tap.typed.get(when.WHEN, "")
        await self._start(await self._editable(action.id, tap), typed, tap, name=name)

    @handles
    async def set_start(self, action: actions.SetStart, tap: Tap) -> None:
        await self._start(await self._editable(action.id, tap), action.when, tap)

    @handles
    async def zone_chosen(self, action: actions.ZoneChosen, tap: Tap) -> None:
        own = {"zone": action.zone} if action.zone in LIKELY_ZONES else {}
        tournament = await self._revise(action.id, tap, **own)
        if (typed := self._waiting.pop(action.id, None)) and tournament.zone:
            return await self._start(tournament, typed, tap)
        await self._show(tournament, tap)

    async def _start(self, tournament: Tournament, typed: str, tap: Tap, **changes: Any) -> None:
        """Set the starting time. If it is bad or in doubt, the other changes are still kept."""
        try:
            starts_at = start_from(typed, tournament.now, tournament.zone)
        except Refusal as doubt:
            return await self._ask(
                await self._revise(tournament.id, tap, **changes), typed, doubt, tap
            )
        step = partial(drafting.revise, by=manager_of(tap), starts_at=starts_at, **changes)
        await self._retime(tournament, step, tap)

    async def _ask(self, tournament: Tournament, typed: str, doubt: Refusal, tap: Tap) -> None:
        """Ask for what it takes to be sure of a typed time, or refuse it."""
        if isinstance(doubt, AmbiguousTime):
            return await tap.edit_screen(when.which_time_screen, tournament, doubt.choices)
        if not isinstance(doubt, ZoneNeeded):
            raise doubt
        self._waiting[tournament.id] = typed
        if tap.interaction.permissions.manage_guild:
            return await tap.route(ChooseZone(actions.ZoneChosen(tournament.id)))
        await tap.edit_screen(when.which_zone_screen, tournament)

    @handles
    async def repeat_weekly(self, action: actions.RepeatWeekly, tap: Tap) -> None:
        tap.managed_server()
        tournament = await self._editable(action.id, tap)
        if action.on and not (tournament.zone or action.zone_asked):
            return await tap.route(ChooseZone(actions.RepeatWeekly(action.id, True, True)))
        await self._retime(
            tournament, partial(drafting.repeat_weekly, by=manager_of(tap), on=action.on), tap
        )

    async def _retime(self, tournament: Tournament, step: TournamentStep, tap: Tap) -> None:
        """Take a step that may turn the repetition on or off, which has its own limit."""
        after = step(tournament)
        if after.weekly != tournament.weekly and after.phase is not Phase.DRAFT:
            await self._tournaments.check_room(after)
        await self._show(await self._tournaments.change(tournament.id, step), tap)

    @handles
    async def post(self, action: actions.PostTournament, tap: Tap) -> None:
        by, draft = manager_of(tap), await self._tournaments.get(action.id)
        channel_id, trouble = channel_for(await self._preferences.of_server(tap.server_id), tap)
        await self._tournaments.check_room(drafting.post(draft, by, channel_id))
        if draft.weekly:
            tap.managed_server()
        await tap.allow_post(tap.server_id, channel_id)
        await self._tournaments.post(action.id, by, channel_id)
        await self._posts.settled(action.id)
        await tap.edit_screen(setup.posted_screen, await self._tournaments.get(action.id), trouble)

    async def _editable(self, tournament_id: int, tap: Tap) -> Tournament:
        return drafting.revise(await self._tournaments.get(tournament_id), manager_of(tap))

    async def _revise(self, tournament_id: int, tap: Tap, **changes: Any) -> Tournament:
        step = partial(drafting.revise, by=manager_of(tap), **changes)
        return await self._tournaments.change(tournament_id, step)

    async def _show(
        self, tournament: Tournament, tap: Tap, page: OptionsPage | None = None
    ) -> None:
        server = await self._preferences.of_server(tournament.server_id)
        if page:
            return await tap.edit_screen(setup.options_screen, tournament, server, page)
        missing = lacking_for_tables(tap.interaction.client, server.games_channel or tap.channel_id)
        may_repeat = tap.interaction.permissions.manage_guild
        await tap.edit_screen(setup.setup_screen, tournament, missing, may_repeat)

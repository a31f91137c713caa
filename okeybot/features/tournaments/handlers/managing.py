"""What an organiser or a moderator decides."""

from functools import partial

from okeybot.chat.feature import handles
from okeybot.chat.tap import Tap
from okeybot.features.tournaments import actions
from okeybot.features.tournaments.handlers.access import manager_of
from okeybot.features.tournaments.model import Phase, TournamentStep, rounds
from okeybot.features.tournaments.screens.manage import Decision, manage_screen, question
from okeybot.features.tournaments.service.tournaments import Tournaments


class ManagerHandlers:
    def __init__(self, tournaments: Tournaments) -> None:
        self._tournaments = tournaments

    @handles
    async def manage(self, action: actions.Manage, tap: Tap) -> None:
        tournament = await self._tournaments.get(action.id)
        tournament.check_manager(manager_of(tap))
        await tap.edit_screen(manage_screen, tournament, action.page)

    @handles
    async def decide(self, action: Decision, tap: Tap) -> None:
        _, step = tap.translator, _step_of(action, tap)
        before = await self._tournaments.get(action.id)
        if step(before) == before:  # a second tap
            return await self.manage(actions.Manage(action.id), tap)
        asked = question(before, action, tap.who, _)
        if asked and not await tap.confirm(*asked, _("Back"), back=actions.Manage(action.id)):
            return
        tournament = await self._tournaments.change(action.id, step)
        if tournament.over or isinstance(action, actions.Begin):
            await tap.send_text(_outcome(before.phase, action, tap), instead=True)
        else:
            await tap.edit_screen(manage_screen, tournament, 0)


def _step_of(action: Decision, tap: Tap) -> TournamentStep:
    by = manager_of(tap)
    match action:
        case actions.Begin():
            return partial(rounds.begin, by=by, seen=action.seen)
        case actions.RemoveEntrant():
            return partial(rounds.remove, by=by, person_id=action.person)
        case actions.EndRound():
            return partial(rounds.end_round, by=by, number=action.number)
        case actions.CancelTournament():
            return partial(rounds.cancel, by=by)


def _outcome(was: Phase, action: Decision, tap: Tap) -> str:
    _ = tap.translator
    if not isinstance(action, actions.Begin):
        stopped = was is Phase.PLANNED
        return (
            _("The weekly night has stopped.") if stopped else _("This tournament was cancelled.")
        )
    if was is Phase.CHECK_IN:
        return _("The first round is being drawn.")
    return _("Check-in is open. It starts once everyone has checked in, or the time is up.")

"""Moderating a server's members and matches."""

from contextlib import suppress
from dataclasses import replace

import discord

from okeybot.chat.feature import command, handles
from okeybot.chat.tap import Tap
from okeybot.features.moderation import actions, screens
from okeybot.features.moderation.actions import Moderate
from okeybot.features.moderation.model import ModAction, Named, Profile
from okeybot.features.moderation.service import Moderation
from okeybot.features.scores.screens.sheet import sheet_screen
from okeybot.features.scores.service import Records
from okeybot.rules import Refusal
from okeybot.rules.options import Option
from okeybot.text import N_

MODERATED = Option(N_("member"), N_("Whom it is about; a list if left out"), {}, None)
STILL_HERE = N_("They are still in this server: only someone who has left is taken off.")


class ModerationHandlers:
    def __init__(self, moderation: Moderation, records: Records) -> None:
        self._moderation, self._store, self._records = moderation, moderation.store, records

    @command(N_("moderate"), N_("Remove or bar someone, or void a match"), MODERATED)
    async def moderate_command(
        self, tap: Tap, member: discord.Member | discord.User | None = None
    ) -> None:
        await tap.route(actions.ShowMember(member.id) if member else actions.ShowPlayers())

    @handles
    async def show_players(self, action: actions.ShowPlayers, tap: Tap) -> None:
        page = await self._store.players(_moderated(tap), action.page, screens.PEOPLE_A_PAGE)
        await tap.edit_screen(screens.players_screen, page)

    @handles
    async def show_bars(self, action: actions.ShowBars, tap: Tap) -> None:
        page = await self._store.bars(_moderated(tap), action.page, screens.PEOPLE_A_PAGE)
        bars = [replace(bar, person=await _with_name(tap, bar.person)) for bar in page.items]
        await tap.edit_screen(screens.bars_screen, replace(page, items=tuple(bars)))

    @handles
    async def show_log(self, action: actions.ShowLog, tap: Tap) -> None:
        page = await self._store.log(_moderated(tap), action.page, screens.ENTRIES_A_PAGE)
        log = [replace(each, person=await _with_name(tap, each.person)) for each in page.items]
        await tap.edit_screen(screens.log_screen, replace(page, items=tuple(log)))

    @handles
    async def show_member(
        self, action: actions.ShowMember, tap: Tap, *, done: bool = False
    ) -> None:
        who, profile = action.person, await self._profile(tap, action.person)
        running = await self._moderation.matches_of(_moderated(tap), who)
        offers = [Moderate(ModAction.REMOVE, who, each.id) for each in running]
        offers.append(Moderate(ModAction.LIFT if profile.barred else ModAction.BAR, who))
        if profile.on_boards:
            offers.append(Moderate(ModAction.UNLIST, who))
        refused = await self._refused(tap, offers)
        await tap.edit_screen(screens.member_screen, profile, running, refused, done)

    @handles
    async def show_matches(self, action: actions.ShowMatches, tap: Tap) -> None:
        who, profile = action.person, await self._profile(tap, action.person)
        page = await self._records.store.history(
            who, _moderated(tap), page=action.page, size=screens.MATCHES_A_PAGE
        )
        offers = [Moderate(ModAction.VOID, who, each.table_id) for each in page.items]
        refused = await self._refused(tap, offers)
        await tap.edit_screen(screens.matches_screen, profile.person, page, refused)

    @handles
    async def show_sheet(self, action: actions.ShowModSheet, tap: Tap) -> None:
        _moderated(tap)
        sheet = await self._records.own_sheet(action.table, action.person)
        back = actions.ShowMatches(action.person, action.matches_page)
        await tap.edit_screen(
            sheet_screen, sheet, None, action.page, lambda n: replace(action, page=n), back
        )

    @handles
    async def moderate(self, action: Moderate, tap: Tap) -> None:
        _, kind, back = tap.translator, action.kind, actions.ShowMember(action.person)
        await self._check(tap, action)
        person = (await self._profile(tap, action.person)).person
        match = await self._records.store.match(action.table) if kind is ModAction.VOID else None
        question = screens.question(kind, person, match, _)
        if await tap.confirm(question, _(screens.LABELS[kind]), back=back):
            await self._moderation.rule(
                _moderated(tap), tap.member, kind, action.person, action.table, person.name
            )
            await self.show_member(back, tap, done=True)

    @handles
    async def lift_nameless_bar(self, action: actions.LiftNamelessBar, tap: Tap) -> None:
        _, kind, back = tap.translator, ModAction.LIFT, actions.ShowBars()
        await self._moderation.check_lift(_moderated(tap), tap.who, action.mark)
        question = _("This person has erased their data. Let them play in this server again?")
        if await tap.confirm(question, _(screens.LABELS[kind]), back=back):
            await self._moderation.lift(_moderated(tap), tap.member, action.mark)
            await self.show_bars(back, tap)

    async def _check(self, tap: Tap, action: Moderate) -> None:
        await self._moderation.check(
            _moderated(tap), tap.who, action.kind, action.person, action.table
        )
        if action.kind is ModAction.UNLIST and await _member(tap, action.person):
            raise Refusal(STILL_HERE)

    async def _refused(self, tap: Tap, offers: list[Moderate]) -> dict[Moderate, str]:
        """Return the decisions that would be refused, each with the reason."""
        refused = {}
        for each in offers:
            try:
                await self._check(tap, each)
            except Refusal as refusal:
                refused[each] = refusal.say(tap.translator)
        return refused

    async def _profile(self, tap: Tap, person_id: int) -> Profile:
        profile = await self._store.profile(_moderated(tap), person_id)
        return replace(profile, person=await _with_name(tap, profile.person))


async def _with_name(tap: Tap, person: Named) -> Named:
    """Ask Discord for the name of someone who is not on record."""
    if person.name or not person.id:
        return person
    with suppress(discord.NotFound):
        if member := await _member(tap, person.id):
            return Named(person.id, member.display_name)
        async with tap.chat.api.call():
            user = await tap.interaction.client.fetch_user(person.id)
        return Named(person.id, user.display_name)
    return person


async def _member(tap: Tap, person_id: int) -> discord.Member | None:
    assert tap.interaction.guild
    try:
        async with tap.chat.api.call():
            return await tap.interaction.guild.fetch_member(person_id)
    except discord.NotFound:
        return None


def _moderated(tap: Tap) -> int:
    """This server's id, or a refusal unless the person moderates it just now."""
    if tap.server_id is None:
        raise Refusal(N_("Use `/okey moderate` in a server."))
    if not tap.interaction.permissions.manage_messages:
        raise Refusal(N_("That takes the Manage Messages permission: ask someone who has it."))
    return tap.server_id

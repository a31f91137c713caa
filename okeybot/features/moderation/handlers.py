"""Moderating a server's members and matches."""

from dataclasses import replace

import discord

from okeybot.chat.feature import command, handles
from okeybot.chat.tap import Tap
from okeybot.features.moderation import screens
from okeybot.features.moderation.model import ModAction, Named, Profile
from okeybot.features.moderation.service import Moderation
from okeybot.features.scores.screens.sheet import sheet_screen
from okeybot.features.scores.service import Records
from okeybot.rules import Refusal
from okeybot.rules.options import Option
from okeybot.text import N_

MODERATED = Option(N_("member"), N_("Whom it is about; a list if left out"), {}, None)


class ModerationHandlers:
    def __init__(self, moderation: Moderation, records: Records) -> None:
        self._moderation = moderation
        self._records = records

    @command(N_("moderate"), N_("Remove or bar someone, or void a match"), MODERATED)
    async def moderate_command(
        self, tap: Tap, member: discord.Member | discord.User | None = None
    ) -> None:
        if member is None:
            return await self.people(screens.ShowPeople(), tap)
        await self._show_member(tap, member.id, name=member.display_name)

    @handles
    async def people(self, action: screens.ShowPeople, tap: Tap) -> None:
        page = await self._moderation.store.people(
            _moderated(tap), action.page, screens.PEOPLE_A_PAGE, barred=action.barred
        )
        await tap.edit_screen(screens.people_screen, page, action)

    @handles
    async def rulings(self, action: screens.ShowRulings, tap: Tap) -> None:
        page = await self._moderation.store.past(
            _moderated(tap), action.page, screens.RULINGS_A_PAGE
        )
        await tap.edit_screen(screens.rulings_screen, page)

    @handles
    async def member(self, action: screens.ShowMember, tap: Tap) -> None:
        await self._show_member(tap, action.person)

    @handles
    async def matches(self, action: screens.ShowMatches, tap: Tap) -> None:
        page = await self._records.store.history(
            action.person, _moderated(tap), page=action.page, size=screens.MATCHES_A_PAGE
        )
        await tap.edit_screen(
            screens.matches_screen, (await self._profile(tap, action.person)).person, page
        )

    @handles
    async def score_sheet(self, action: screens.ShowSheet, tap: Tap) -> None:
        _moderated(tap)
        sheet = await self._records.own_sheet(action.table, action.person)
        back = screens.ShowMatches(action.person, action.matches_page)
        await tap.edit_screen(
            sheet_screen, sheet, None, action.page, lambda n: replace(action, page=n), back
        )

    @handles
    async def propose(self, action: screens.Propose, tap: Tap) -> None:
        server_id, measure = _moderated(tap), action.measure
        await self._moderation.check(server_id, tap.who, measure, action.person, action.table)
        if measure is ModAction.UNLIST and await _member(tap, action.person):
            raise Refusal(
                N_("They are still in this server: only someone who has left is taken off.")
            )
        if tap.confirmed:
            await self._moderation.rule(server_id, tap.member, measure, action.person, action.table)
            return await self._show_member(tap, action.person, done=True)
        match = await self._records.store.match(action.table) if measure is ModAction.VOID else None
        person = (await self._profile(tap, action.person)).person
        _ = tap.translator
        question, back = (
            screens.question(action, person, match, _),
            screens.ShowMember(action.person),
        )
        await tap.confirm(question, _(screens.LABELS[measure]), back=back)

    async def _show_member(
        self, tap: Tap, person_id: int, *, name: str = "", done: bool = False
    ) -> None:
        profile = await self._profile(tap, person_id, name)
        running = await self._moderation.matches_of(_moderated(tap), person_id)
        await tap.edit_screen(screens.member_screen, profile, running, done)

    async def _profile(self, tap: Tap, person_id: int, name: str = "") -> Profile:
        """Discord knows the name of a member who has never played."""
        profile = await self._moderation.store.profile(_moderated(tap), person_id)
        name = name or profile.person.name or ""
        if not name and (found := await _member(tap, person_id)):
            name = found.display_name
        return replace(profile, person=Named(person_id, name))


async def _member(tap: Tap, person_id: int) -> discord.Member | None:
    assert tap.interaction.guild
    try:
        async with tap.chat.api.call():
            return await tap.interaction.guild.fetch_member(person_id)
    except discord.NotFound:
        return None


def _moderated(tap: Tap) -> int:
    """The server. Asked on every click, since a message can outlast its reader's role."""
    if tap.server_id is None:
        raise Refusal(N_("Use `/okey moderate` in a server."))
    if not tap.interaction.permissions.manage_messages:
        raise Refusal(N_("That takes the Manage Messages permission: ask someone who has it."))
    return tap.server_id

"""Moderating a server's members and matches."""

from dataclasses import replace

import discord

from okeybot.chat.router import handle
from okeybot.chat.screens import moderation as screens
from okeybot.chat.screens.sheet import sheet_screen
from okeybot.chat.tap import Tap
from okeybot.rules import Refusal
from okeybot.tables.moderation import Measure, Named, Profile
from okeybot.text import N_


async def moderate_command(tap: Tap, member: discord.Member | discord.User | None = None) -> None:
    if member is None:
        return await people(screens.ShowPeople(), tap)
    await _show_member(tap, member.id, name=member.display_name)


@handle.register
async def people(action: screens.ShowPeople, tap: Tap) -> None:
    page = await tap.app.moderation.people(
        _moderated(tap), action.page, screens.PEOPLE_A_PAGE, barred=action.barred
    )
    await tap.show(screens.people_screen, page, action)


@handle.register
async def rulings(action: screens.ShowRulings, tap: Tap) -> None:
    page = await tap.app.moderation.past(_moderated(tap), action.page, screens.RULINGS_A_PAGE)
    await tap.show(screens.rulings_screen, page)


@handle.register
async def member(action: screens.ShowMember, tap: Tap) -> None:
    await _show_member(tap, action.person)


@handle.register
async def matches(action: screens.ShowMatches, tap: Tap) -> None:
    page = await tap.app.records.history(
        action.person, _moderated(tap), page=action.page, size=screens.MATCHES_A_PAGE
    )
    await tap.show(screens.matches_screen, (await _profile(tap, action.person)).person, page)


@handle.register
async def score_sheet(action: screens.ShowSheet, tap: Tap) -> None:
    _moderated(tap)
    sheet = await tap.app.records.own_sheet(action.table, action.person)
    back = screens.ShowMatches(action.person, action.matches_page)
    await tap.show(sheet_screen, sheet, None, action.page, lambda n: replace(action, page=n), back)


@handle.register
async def propose(action: screens.Propose, tap: Tap) -> None:
    server_id, measure = _moderated(tap), action.measure
    await tap.app.moderation.check(server_id, tap.who, measure, action.person, action.table)
    if measure is Measure.UNLIST and await _member(tap, action.person):
        raise Refusal(N_("They are still in this server: only someone who has left is taken off."))
    if isinstance(action, screens.Decide):
        await tap.app.moderation.rule(server_id, tap.member, measure, action.person, action.table)
        return await _show_member(tap, action.person, done=True)
    match = await tap.app.records.match(action.table) if measure is Measure.VOID else None
    person = (await _profile(tap, action.person)).person
    await tap.show(screens.question_screen, action, person, match)


async def _show_member(tap: Tap, person_id: int, *, name: str = "", done: bool = False) -> None:
    profile = await _profile(tap, person_id, name)
    running = await tap.app.moderation.matches_of(_moderated(tap), person_id)
    await tap.show(screens.member_screen, profile, running, done)


async def _profile(tap: Tap, person_id: int, name: str = "") -> Profile:
    """Discord knows the name of a member who has never played."""
    profile = await tap.app.moderation.profile(_moderated(tap), person_id)
    name = name or profile.person.name or ""
    if not name and (found := await _member(tap, person_id)):
        name = found.display_name
    return replace(profile, person=Named(person_id, name))


async def _member(tap: Tap, person_id: int) -> discord.Member | None:
    assert tap.interaction.guild
    try:
        async with tap.frontend.api.call():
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

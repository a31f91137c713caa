"""Buttons outlive a kick or a ban, so none acts in a channel for someone who cannot write there."""

from okeybot.chat import actions
from okeybot.chat.codec import Action
from okeybot.chat.permissions import to_write_in
from okeybot.chat.tap import Tap
from okeybot.rules import Refusal
from okeybot.tables import Stage, TableInfo
from okeybot.text import N_

# Whatever else is done at a table is checked. These only look at it, or give it up.
_HARMLESS = (
    actions.Leave, actions.End,
    actions.Review, actions.HandRecord, actions.AllRacks, actions.MatchSheet,
)  # fmt: skip
_OWN_SEAT = (actions.OnRack, actions.RackMenu, actions.MyRack, actions.Reminded)


async def guard(action: Action | None, tap: Tap) -> None:
    if isinstance(action, actions.OpenTable):
        return await check_may_post(tap, tap.server_id, tap.channel_id)
    if not isinstance(action, actions.AtTable) or isinstance(action, _HARMLESS):
        return
    if (own_seat := isinstance(action, _OWN_SEAT)) and not tap.in_dm:
        return
    table = await tap.app.tables.find(action.table)
    if table and not table.info.solo and (not own_seat or _would_post(action, table.info, tap)):
        await check_may_post(tap, table.info.server_id, table.info.channel_id)


def _would_post(action: Action, info: TableInfo, tap: Tap) -> bool:
    """A hand may be played out, and a match whose channel is gone goes on in DMs."""
    anew = isinstance(action, actions.NextHand) or info.stage is Stage.PAUSED
    return anew and tap.interaction.client.get_channel(info.channel_id) is not None


async def check_may_post(tap: Tap, server_id: int | None, channel_id: int) -> None:
    """A tap in that very channel brings the person's permissions. Otherwise Discord is asked."""
    if server_id is None:
        return
    if channel_id == tap.channel_id:
        granted = tap.interaction.permissions
        may = all(getattr(granted, name) for name in to_write_in(tap.interaction.channel))
    else:
        may = await tap.frontend.api.may_post(server_id, channel_id, tap.who)
    if not may:
        raise Refusal(
            N_("You cannot write in that channel now: open a table elsewhere with `/okey start`.")
        )

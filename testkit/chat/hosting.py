"""What hosts and managers do beyond tapping buttons, and whom the bot has notified."""

from testkit.chat.world import answered


async def fill(person, label, text):
    """Tap a button that opens a form, and send it."""
    form = await person.tap(label)
    return answered(await person.member.submit_modal(form, {"text": text}))


async def pick(person, picker, *handles):
    """Channels or roles, on the newest private message."""
    return answered(await person.member.select(person.last.handle, handles, custom_id=picker))


async def set_server(world, **changes):
    await world.bot.core.preferences.set_server(world.guild.id, **changes)


def notified(world):
    """The ids that each message was allowed to notify, for those that could notify anyone."""
    sent = (each.json for each in world.calls("POST", r"/channels/\d+/messages$") if each.json)
    allowed = (body["allowed_mentions"] for body in sent)
    ids = ({*map(int, [*each.get("users", ()), *each.get("roles", ())])} for each in allowed)
    return [each for each in ids if each]


def lobbies(world):
    return [table.info for table in world.bot.core.tables.running.values()]

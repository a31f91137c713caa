"""Holding a tournament through its buttons, and reading what it posts."""

from okeybot.features.tournaments.model import Phase
from testkit.internals import bot_scope


def message(world):
    (only,) = (
        each for each in world.public() if not each.notifies and each.does("^(cup-|tournament)")
    )
    return only


def notices_in(world):
    return [each for each in world.public() if each.notifies and each.buttons]


async def stored(world):
    with bot_scope(world.env):
        tournaments = world.bot.app.tournaments
        (number,) = await tournaments.store.ids(Phase.DRAFT, Phase.SIGN_UP)
        return await tournaments.get(number)


async def set_zone(world, zone="Europe/Istanbul"):
    with bot_scope(world.env):
        await world.bot.core.preferences.set_server(world.guild.id, zone=zone, zone_set=True)


def in_thread(world, number=-1):
    return world.public(world.channel.threads[number])


def pings(world):
    sent = (each.json or {} for each in world.calls("POST", r"/channels/\d+/messages$"))
    return [[*map(int, who)] for each in sent if (who := each["allowed_mentions"].get("users"))]


async def describe(person, **typed):
    await person.member.submit_modal(await person.tap("Name and time"), typed)


async def sign_up(world, people, *choices):
    await people[0].command("tournament")
    for label in choices:
        await people[0].choose(label, people[0].last)
    await people[0].tap("Open sign-up")
    for person in people:
        await person.tap("Sign up", message(world))


async def begin(world, people):
    await people[0].tap("Begin", message(world))
    for person in people[1:]:
        await person.tap("Check in", message(world))

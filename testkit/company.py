"""Tables with onlookers, and people with Discord pictures."""

from io import BytesIO

from PIL import Image, ImageDraw

from okeybot.pictures.faces import read_face
from okeybot.tables import queueing, watching
from okeybot.tables.clock import run_due
from testkit.scenes import PACE


def photo(colour="orange"):
    """A PNG of a head and shoulders."""
    file, image = BytesIO(), Image.new("RGB", (128, 128), colour)
    ImageDraw.Draw(image).ellipse((40, 20, 88, 72), "bisque")
    ImageDraw.Draw(image).ellipse((20, 76, 108, 170), "navy")
    image.save(file, "PNG")
    return file.getvalue()


def face(colour):
    return read_face(photo(colour))


def give_picture(world, person, data):
    """Put a picture on SimCord's CDN. `discord.Asset.BASE` must be CDN for it to be found."""
    world.env.backend.users[person.id].avatar = "a1"
    path = f"avatars/{person.id}/a1.png?size=128"
    if data:
        world.env.backend.cdn.store_attachment(0, 0, path, data, None)


CDN = "https://cdn.simcord.invalid/attachments/0/0"


def asked(table, watcher, player):
    return watching.ask(table, watcher, player.id, rated=False)


def watched(table, watcher, player):
    return watching.answer(asked(table, watcher, player), player.id, watcher.id, yes=True)


def queued(table, *people):
    for person in people:
        table = run_due(queueing.join(table, person), PACE)
    return table

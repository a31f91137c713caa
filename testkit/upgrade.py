"""Today's bot, started on the database and among the messages that the release left (make.py)."""

import json
import re
import sqlite3
from contextlib import closing
from copy import deepcopy
from pathlib import Path
from unittest.mock import patch

from simcord.components import walk_components

from okeybot.chat.codec import decode
from testkit.chat.world import MENU, Shown, answered

HERE = Path(__file__).parents[1] / "tests" / "released"
LEFT = json.loads((HERE / "discord.json").read_text(encoding="utf-8"))


def offers(components):
    """Each enabled button and menu choice, as (what it does, its component)."""
    for part in walk_components(components):
        if part["type"] == MENU:
            yield from ((option["value"], part) for option in part["options"])
        elif "custom_id" in part and not part.get("disabled"):
            yield part["custom_id"], part


def chosen(components):
    menus = (part for part in walk_components(components) if part["type"] == MENU)
    values = (each["value"] for menu in menus for each in menu["options"] if each.get("default"))
    return {str(decode(value)) for value in values}


def offered(message, pattern):
    found = offers(LEFT["messages"][message]["components"])
    return next((does, part) for does, part in found if re.search(pattern, does))


class Upgraded:
    def __init__(self, world):
        self.world, self.backend = world, world.env.backend
        world.guild = world.env.create_guild(id=LEFT["server"])
        with self._numbered(LEFT["channel"]):
            world.channel = world.guild.create_text_channel("okey")
        self.people = {}
        for name, ids in LEFT["people"].items():
            with self._numbered(ids["id"]):
                self.people[name] = world.person(name, moderator=name == "Ada")
            if ids["dm"]:
                with self._numbered(ids["dm"]):
                    self.backend.get_dm_channel(ids["id"])
        for name in LEFT["messages"]:
            self.restore(name)

    def _numbered(self, first):
        """Whatever SimCord makes next gets this id."""
        ids, fresh = [first], self.backend.snowflake
        return patch.object(self.backend, "snowflake", lambda: ids.pop() if ids else fresh())

    def restore(self, name):
        """The message as it was, like a phone that has missed every edit since."""
        old = LEFT["messages"][name]
        viewer = self.people.get(old["seen_by"])
        origin = viewer and {
            "id": str(old["id"]),
            "type": 3,
            "user": {"id": str(viewer.id), "username": old["seen_by"], "avatar": None}
            | {"discriminator": "0"},
            "authorizing_integration_owners": {},
        }
        with self._numbered(old["id"]):
            stored = self.backend.create_message(
                old["channel_id"],
                self.backend.bot_user.id,
                components=deepcopy(old["components"]),
                flags=old["flags"],
                interaction_metadata=origin,
                broadcast=False,
            )
        return Shown(self.world.env, stored)

    def screens(self, person):
        return {each.id: each for each in [*self.world.public(), *person.sees()]}

    async def press(self, name, message, pattern):
        """An old button or menu choice. Gives each message that the person then sees change."""
        person, shown = self.people[name], self.restore(message)
        before = {number: json.dumps(each.parts) for number, each in self.screens(person).items()}
        does, part = offered(message, pattern)
        if part["type"] == MENU:
            select = person.actor(shown).select
            answered(await select(shown.handle, [does], custom_id=part["custom_id"]))
        else:
            await person.press(part, shown)
        after = self.screens(person).values()
        return [each for each in after if json.dumps(each.parts) != before.get(each.id)]


async def upgrade(world, database):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript((HERE / "database.sql").read_text(encoding="utf-8"))
    await world.wait(3600)  # past the evening, and past the life of its tokens
    old = Upgraded(world)
    world.settings = world.settings.model_copy(update={"database_url": f"sqlite:///{database}"})
    await world.restart()
    return old

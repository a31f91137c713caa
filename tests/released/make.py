"""Plays an evening on the released commit, 402731c, and freezes what it leaves behind.

From a checkout of that commit: PYTHONPATH=. python PATH/TO/THIS/make.py
It imports that commit's code and test helpers, so it does not follow later changes.
"""

import asyncio
import importlib
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
NAMES = "Ada Bora Can Deniz Ece Fatma Gül Hale Irmak Jale Kaya Leman"

# The okey is Y6 in every deal. Each of these racks finishes with any one tile more.
CLASSIC = "R1 R2 R3 R4 K4 K5 K6 B7 B8 B9 R10 K10 B10 Y10"
YUZBIR = "R11 R12 R13 K11 K12 K13 B11 B12 B13 Y11 Y12 Y13 B1 B2 B3 K1 K2 K3 R5 R6 R7"
PAIRS_AND_OKEY = "R1 R1 R5 R5 K2 K2 K9 K9 B3 B3 B11 B11 Y8 Y8 Y6"


def released(name):
    """By name, so that no refactoring tool follows these imports into today's code."""
    return importlib.import_module(name)


def trimmed(part):
    """A component without its pictures, its files and the fields that say nothing."""
    if isinstance(part, list):
        return [trimmed(each) for each in part if each.get("type") not in (12, 13)]
    if isinstance(part, dict):
        idle = ("id", "required", "min_values", "max_values")
        return {key: trimmed(value) for key, value in part.items() if value and key not in idle}
    return part


class Evening:
    def __init__(self, world, dealer):
        self.world, self.dealer = world, dealer
        self.people = {name: world.person(name, moderator=name == "Ada") for name in NAMES.split()}
        self.messages, self.said, self.records = {}, [], {}

    def keep(self, name, shown, seen_by=None):
        stored = self.world.env.backend.get_message(shown.channel_id, shown.id)
        self.messages[name] = {
            "id": shown.id,
            "channel_id": shown.channel_id,
            "seen_by": seen_by.user.name if seen_by else "everyone",
            "flags": stored.flags,
            "components": trimmed(stored.components),
        }

    def keep_last(self, name, person):
        self.keep(name, person.last, person)

    async def keep_record(self, name, person):
        await person.tap("Hand record", self.world.board)
        (self.records[name],) = person.last.files.values()

    async def finished(self):
        world, stack = self.world, self.dealer.stack
        ada, bora, can, *_ = self.people.values()
        stack(PAIRS_AND_OKEY)
        stack(CLASSIC, starter=1)
        await world.seat(ada, bora, can)
        await can.command("leave")
        await can.tap("Leave", can.last)
        await world.play_out(ada, bora)
        self.keep("classic podium", world.board)
        await self.keep_record("classic", ada)

        for starter in range(3):
            stack(YUZBIR, starter=starter, rack_size=21)
        await world.seat(bora, ada, game="101", hands=3)
        step = released("tests.chat.yuzbir").step
        while any([await step(bora), await step(ada)]):
            pass
        self.keep("101 podium", world.board)
        await self.keep_record("101", ada)

        stack(PAIRS_AND_OKEY)
        stack(CLASSIC, starter=1)
        await world.seat(can, bots="hard")
        await world.play_out(can)
        assert not world.bot.hall.tables

    async def paused(self):
        world, deniz, ece = self.world, self.people["Deniz"], self.people["Ece"]
        self.dealer.stack(CLASSIC + " Y13")
        await world.seat(deniz, scoring="single")
        await deniz.throw("Y13")
        await deniz.tap("Throw anyway")
        self.dealer.stack(YUZBIR + " Y1", rack_size=21)
        await ece.command("start", dm=True, game="101", hands=1)
        await ece.throw("Y1")
        await ece.tap("Throw anyway")
        await world.wait(601)
        assert "Paused" in world.board.text and "Paused" in ece.rack.text
        self.keep("paused classic table", world.board)
        self.keep("paused classic rack", deniz.rack, deniz)
        self.keep("paused 101 rack", ece.rack, ece)

    async def running_classic(self):
        """Ada, a point from winning, has drawn. Bora plays in DMs, and Can wants a seat."""
        world = self.world
        ada, bora, can, *_ = self.people.values()
        self.dealer.stack(PAIRS_AND_OKEY)
        self.dealer.stack(CLASSIC, starter=1, pile="K13 K12 Y13 Y12 Y11")
        await world.seat(ada, start=False, hints=True)
        await bora.tap("Join in DMs", world.board)
        await ada.tap("Start", world.board)
        await ada.tap("Finish")
        self.keep("classic result", world.board)
        await ada.tap("Next hand")
        await bora.tap("Next hand")
        await bora.turn()
        self.keep("classic rack, a move ago", ada.rack, ada)
        await ada.tap("Draw")
        await world.wait(31)
        self.keep("reminder", world.reminders[-1])
        await can.tap("Take a seat", world.board)
        await bora.command("end")
        self.keep("classic table", world.board)
        self.keep("classic rack", ada.rack, ada)
        self.keep("classic rack in DMs", bora.rack, bora)
        await ada.throw("R1")
        self.keep("throw anyway?", ada.rack, ada)

    async def running(self):
        world, stack = self.world, self.dealer.stack
        fatma, gul, hale, leman = map(self.people.get, ("Fatma", "Gül", "Hale", "Leman"))
        stack(YUZBIR + " Y1", rack_size=21)
        await world.seat(fatma, gul, game="101", hands=1, rising=True, timer=43200)
        self.keep("101 table", world.board)
        self.keep("101 rack", fatma.rack, fatma)
        await fatma.tap("Open")
        self.keep("open panel", fatma.rack, fatma)

        stack(YUZBIR + " Y1", rack_size=21)
        await hale.command("start", dm=True, game="101", hands=1)
        await hale.tap("Open")
        for meld in ("blue 1–3", "black 1–3"):
            await released("tests.chat.yuzbir").pick(hale, "leave-out", meld)
        await hale.press(hale.rack.does("^open-with"), hale.rack)
        await hale.tap("Lay")
        self.keep("lay panel", hale.rack, hale)

        stack(CLASSIC + " Y13")
        await leman.command("start", dm=True)
        await leman.tap("Finish")
        self.keep("between hands", leman.rack, leman)

    async def lobby(self):
        world, irmak, jale = self.world, self.people["Irmak"], self.people["Jale"]
        await world.seat(irmak, jale, start=False, partners=True, scoring="countdown-10")
        self.keep("lobby", world.board)
        await irmak.tap("Options", world.board)
        self.keep_last("options", irmak)

    async def questions(self):
        ada, deniz, ece, gul, jale, leman = map(
            self.people.get, ("Ada", "Deniz", "Ece", "Gül", "Jale", "Leman")
        )
        public = {each.id: each for each in self.world.public()}
        for person, label, where in (
            (deniz, "Join", "lobby"),
            (ece, "Join in DMs", "lobby"),
            (leman, "Blue side", "lobby"),
            (jale, "Take a seat", "classic table"),
            (gul, "Rematch", "101 podium"),
        ):
            await person.tap(label, public[self.messages[where]["id"]])
            self.keep_last(f"leave it? {label}", person)
        await self.people["Hale"].command("start")
        self.keep_last("leave it? start", self.people["Hale"])
        await self.people["Fatma"].command("leave")
        self.keep_last("leave?", self.people["Fatma"])
        await ada.command("end")
        self.keep_last("which table?", ada)
        await self.people["Can"].command("forget")
        self.keep_last("forget?", self.people["Can"])

    async def pages(self):
        ada, gul, kaya = map(self.people.get, ("Ada", "Gül", "Kaya"))
        for name in ("leaderboard", "stats", "history"):
            await ada.command(name)
            self.keep_last(name, ada)
        await ada.tap("Score sheet", ada.last)
        self.keep_last("score sheet", ada)
        await ada.command("leaderboard")
        await ada.tap("Share", ada.last)
        self.keep("shared leaderboard", self.world.board)
        await kaya.command("rules")
        self.keep_last("rules", kaya)
        await kaya.command("tutorial")
        self.keep_last("tutorial", kaya)

        await gul.command("settings")
        await gul.choose("Reminders off", gul.last)
        await gul.choose("Türkçe", gul.last)
        self.keep_last("settings", gul)
        await ada.command("server")
        for label in ("101 Okey", "5 hands", "Hard computers", "Türkçe"):
            await ada.choose(label, ada.last)
        self.keep_last("server settings", ada)

    async def figures(self):
        async def ask(name, command, **options):
            person = self.people[name]
            given = {key: self.people[v].member for key, v in options.items() if key == "member"}
            await person.command(command, **options | given)
            said = {"who": name, "command": command, "options": options}
            self.said.append(said | {"text": person.last.text})

        for game in ("classic", "101"):
            await ask("Ada", "leaderboard", game=game)
            await ask("Ada", "leaderboard", game=game, ranking="rating", period="month")
        for name in ("Ada", "Bora", "Can"):
            await ask(name, "stats")
            await ask(name, "history")
        await ask("Ada", "stats", member="Bora")

    def write(self, database):
        def line(value):
            return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

        world, dms = self.world, self.world.env.backend.dm_channels
        people = {name: {"id": p.id, "dm": dms.get(p.id)} for name, p in self.people.items()}
        messages = ",\n".join(f"{line(name)}:{line(each)}" for name, each in self.messages.items())
        said = ",\n".join(map(line, self.said))
        actions = sorted(released("okeybot.chat.router")._HANDLERS)  # noqa: SLF001
        (HERE / "discord.json").write_text(
            f'{{"server":{world.guild.id},"channel":{world.channel.id},\n'
            f'"people":{line(people)},\n"actions":{line(actions)},\n'
            f'"messages":{{\n{messages}\n}},\n"said":[\n{said}\n]}}\n',
            encoding="utf-8",
        )
        for name, record in self.records.items():
            (HERE / f"hand-{name}.json").write_bytes(record)
        with closing(sqlite3.connect(database)) as connection:
            dump = "\n".join(connection.iterdump())
        (HERE / "database.sql").write_text(dump + "\n", encoding="utf-8")


async def main(database):
    dealer, play = released("tests.tables.dealer").Dealer(), released("okeybot.tables.play")
    play.shuffled_wall, play.first_starter = dealer.wall, lambda: 0
    budget = released("okeybot.chat.delivery.budget")
    budget.Lane.reserve, budget.MOST_IN_A_SECOND = lambda lane: 0, 10_000
    async with released("tests.chat.world").open_world(f"sqlite:///{database}") as world:
        await world.wait(1)  # so that these ids differ from any that a new world gives out
        world.guild = world.env.create_guild()
        world.channel = world.guild.create_text_channel("okey")
        evening = Evening(world, dealer)
        await evening.finished()
        await evening.paused()
        await evening.running_classic()
        await evening.running()
        await evening.lobby()
        await evening.questions()
        await evening.pages()
        await evening.figures()
        evening.write(database)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder) / "okeybot.db"))

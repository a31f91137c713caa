"""A sample of each screen with faces, talk and tea."""

from dataclasses import replace
from datetime import timedelta

from okeybot.chat.ui.emojis import TileEmojis
from okeybot.features.play.actions import Look
from okeybot.features.play.screens.company import Company
from okeybot.features.play.screens.private import private_screen
from okeybot.features.play.screens.public import public_screen
from okeybot.features.play.screens.rack_context import Viewing
from okeybot.features.scores.screens.plates import Portraits
from okeybot.features.talk.model import Phrase, Talk, say, send_tea
from okeybot.pictures import Badge
from okeybot.rules import Finish
from okeybot.tables import Person, play
from testkit.company import face
from testkit.dealer import JUNK, WINNING
from testkit.scenes import ADA, BORA, CAN, DENIZ, ECE, NOW, move, started, turn

FOUR = ADA, BORA, CAN, DENIZ
PORTRAITS = Portraits(
    {ADA.id: face("orange"), CAN.id: face("teal")}, {ADA.id: Badge.GOLD, BORA.id: Badge.FIRST_WIN}
)


def lively(table):
    """Everyone has spoken, and an onlooker has sent tea."""
    now = table.info, table.dealt.public_view()
    talk = send_tea(Talk(), *now, ECE, None)
    phrases = Phrase.NO_TILES, Phrase.COME_ON, Phrase.WELL_DONE, Phrase.HELLO
    for person, phrase in zip(FOUR, phrases, strict=True):
        talk = say(talk, *now, person, phrase)
    return talk


def samples(_):
    def timed(table):
        deadline = None if table.closed else NOW + timedelta(seconds=45)
        return replace(table, deadline=deadline).with_info(language=_.language)

    def rack(table, talk=None, who=BORA, **viewing):
        viewing = Viewing(company=Company(PORTRAITS, talk or Talk()), **viewing)
        return private_screen(timed(table), who.id, viewing, TileEmojis(), _)

    table = started(*FOUR, racks=[JUNK + " K2"])
    for _seat in range(4):
        table = turn(table)
    yuzbir, panel = started(*FOUR, game="101"), Look(table.id, "say")
    ended = move(started(*FOUR, racks=[WINNING], scoring="countdown-20"), Finish())
    over = move(started(*FOUR, racks=[WINNING], scoring="single"), Finish())
    return {
        "rack: all have spoken": rack(table, lively(table)),
        "rack: a computer's greeting": rack(started(ADA, BORA)),
        "rack: Say list": rack(table, panel=panel),
        "rack: Say again": rack(table, lively(table), panel=panel),
        "rack: Say muted": rack(table, panel=panel, settings=Person(BORA.id, talk=False)),
        "rack: Play for me": rack(play.step_out(table, BORA.id)),
        "scrolls: 101 rack": rack(yuzbir, lively(yuzbir)),
        "table": public_screen(timed(table), TileEmojis(), Company(PORTRAITS, lively(table))),
        "ending": rack(ended, lively(ended)),
        "ending: podium": rack(over),
    }

"""The public table, which onlookers follow."""

from functools import partial

from discord import ButtonStyle

from okeybot.chat.actions import AskForSeat, MyRack, ShowRules
from okeybot.chat.ui.emojis import TileEmojis
from okeybot.chat.ui.options import summary
from okeybot.chat.ui.parts import Item, Part, Picture, Screen, button, countdown, dotted, lines, row
from okeybot.chat.ui.words import (
    describe_table,
    name_of,
    plates,
    tell_turn,
    tell_undrawable,
    turns,
)
from okeybot.features.play.actions import AnswerRequest, FairDeal
from okeybot.features.play.screens.games import SCREENS
from okeybot.features.play.screens.votes import tell_break, tell_leavers, tell_votes
from okeybot.rules import PublicView
from okeybot.tables import Role, Scene, Stage, TableInfo
from okeybot.text import Translator


def table_screen(scene: Scene[PublicView], emojis: TileEmojis, _: Translator) -> Screen:
    info, view = scene.info, scene.view
    game = SCREENS[info.options.game]
    png = game.table_picture(view, plates(info, _))
    alt = describe_table(info, view, _, game.describe_laid(info, view, _))
    name = f"**{name_of(info, view.turn)}**"
    playing = "▶️ " + _("{name} is playing", name=name)
    clock = countdown(scene.deadline) if scene.deadline else None
    ended = turns(view, view.rules.seats)
    ended = ended[:-1] if ended and ended[-1][0].seat == view.turn else ended
    told = dotted(*(tell_turn(info, turn, view.okey, emojis, _) for turn in ended))
    hand = _("Hand {number}", number=view.hand_number)
    return Screen(
        lines(
            tell_pause(info, _) or tell_break(info, _) or dotted(playing, clock),
            told and f"-# {told}",
        ),
        Picture("table.png", png, alt),
        lines(
            tell_undrawable(info, _),
            dotted(tell_votes(scene, _), tell_leavers(scene, _)),
            "-# " + dotted(hand, summary(info.options, _, rules_only=True)),
        ),
        row(*seat_buttons(info, _)),
        row(
            button(_("How to play"), ShowRules(info.options.game, table=info.id)),
            button(_("Fair deal"), FairDeal(info.id, view.hand_number)),
        ),
        *newcomers(info, _),
    )


def tell_pause(info: TableInfo, _: Translator) -> str:
    if info.stage is not Stage.PAUSED:
        return ""
    return "⏸️ " + _("Paused. Its players have 7 days to press **My rack** and play on.")


def seat_buttons(info: TableInfo, _: Translator) -> list[Item]:
    buttons = [button(_("My rack"), MyRack(info.id), ButtonStyle.primary)]
    if info.free_seats and not (info.options.rules.single or info.contest):
        buttons.append(button(_("Take a seat"), AskForSeat(info.id)))
    return buttons


def newcomers(info: TableInfo, _: Translator) -> list[Part | None]:
    parts: list[Part | None] = [
        "-# " + _("{name} joins at the next deal.", name=name_of(info, person))
        for person in info.people(Role.PROMISED)
    ]
    for person in info.people(Role.ASKING):
        answer = partial(AnswerRequest, info.id, person.id)
        parts += (
            "🙋 " + _("{name} asks the host for a seat.", name=name_of(info, person)),
            row(
                button(_("Give a seat"), answer(True)),
                button(_("Not now"), answer(False)),
            ),
        )
    return parts

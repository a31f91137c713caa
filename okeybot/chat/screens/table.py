"""The public table, which onlookers follow."""

from functools import partial

from discord import ButtonStyle

from okeybot.chat import actions
from okeybot.chat.emojis import TileEmojis
from okeybot.chat.parts import Item, Part, Picture, Screen, button, countdown, lines, plain, row
from okeybot.chat.screens.context import screens_of
from okeybot.chat.screens.options import summary
from okeybot.chat.screens.rack import tell_votes, tell_wall
from okeybot.chat.screens.words import (
    describe_table,
    name_of,
    plates,
    tell_scores,
    tell_turn,
    turns,
)
from okeybot.rules import PublicView
from okeybot.tables import Role, Scene, Stage, TableInfo
from okeybot.text import Translator


def table_screen(scene: Scene[PublicView], emojis: TileEmojis, _: Translator) -> Screen:
    info, view = scene.info, scene.view
    game = screens_of(info.options.game)
    png = game.table_picture(view, plates(info, _))
    alt = describe_table(info, view, _, game.describe_laid(info, view, _))
    clock = f" · {countdown(scene.deadline)}" if scene.deadline else ""
    name = f"**{name_of(info, view.turn)}**"
    playing = "▶️ " + _("{name} is playing", name=name) + clock
    hand = _("Hand {number}", number=view.hand_number)
    return Screen(
        lines(
            tell_pause(info, _) or playing,
            *(f"-# {tell_turn(info, turn, view.okey, emojis, _)}" for turn in turns(view, 4)),
        ),
        Picture("table.png", png, alt),
        lines(
            tell_scores(info, view),
            tell_votes(info, _),
            f"-# {hand} · {summary(info.options, _, rules_only=True)} · {tell_wall(scene, _)}",
        ),
        row(
            *seat_buttons(info, _),
            button(_("How to play"), actions.ShowRules(info.options.game, table=info.id)),
        ),
        *newcomers(info, _),
    )


def tell_pause(info: TableInfo, _: Translator) -> str:
    if info.stage is not Stage.PAUSED:
        return ""
    return "⏸️ " + _("Paused. Its players have 7 days to press **My rack** and play on.")


def seat_buttons(info: TableInfo, _: Translator) -> list[Item]:
    buttons = [button(_("My rack"), actions.MyRack(info.id), ButtonStyle.primary)]
    if info.free_seats and not info.options.rules.single:
        buttons.append(button(_("Take a seat"), actions.AskForSeat(info.id)))
    return buttons


def newcomers(info: TableInfo, _: Translator) -> list[Part | None]:
    parts: list[Part | None] = [
        "-# " + _("{name} joins at the next deal.", name=plain(person.name))
        for person in info.people(Role.PROMISED)
    ]
    for person in info.people(Role.ASKING):
        answer = partial(actions.AnswerRequest, info.id, person.id)
        parts += (
            "🙋 " + _("{name} asks the host for a seat.", name=plain(person.name)),
            row(
                button(_("Give a seat"), answer(True), ButtonStyle.success),
                button(_("Not now"), answer(False)),
            ),
        )
    return parts


def reminder_screen(scene: Scene[PublicView], person_id: int, _: Translator) -> Screen:
    mention = f"<@{person_id}>"
    return Screen(
        _("{name}, the next hand is waiting for you.", name=mention)
        if scene.view.ending
        else _("{name}, it is your turn.", name=mention),
        row(button(_("My rack"), actions.Reminded(scene.info.id, person_id), ButtonStyle.primary)),
        mention=person_id,
    )

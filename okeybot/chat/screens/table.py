"""The public table, which onlookers follow."""

from discord import ButtonStyle

from okeybot.chat.marks import Marks
from okeybot.chat.screens.games import GAME_SCREENS
from okeybot.chat.screens.options import summary
from okeybot.chat.screens.parts import (
    Item,
    Part,
    Picture,
    Screen,
    action,
    button,
    countdown,
    lines,
    plain,
    row,
)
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
from okeybot.store.values import Role, Sheet, Stage
from okeybot.tables.table import Scene, free_seats, people
from okeybot.text import Translator


def table_screen(scene: Scene[PublicView], marks: Marks, _: Translator) -> Screen:
    sheet, view = scene.sheet, scene.view
    game = GAME_SCREENS[sheet.options.game]
    png = game.table_picture(view, plates(sheet, _))
    alt = describe_table(sheet, view, _, game.describe_laid(sheet, view, _))
    clock = f" · {countdown(scene.deadline)}" if scene.deadline else ""
    name = f"**{name_of(sheet, view.turn)}**"
    playing = "▶️ " + _("{name} is playing", name=name) + clock
    hand = _("Hand {number}", number=view.hand_number)
    return Screen(
        lines(
            tell_pause(sheet, _) or playing,
            *(f"-# {tell_turn(sheet, turn, view.okey, marks, _)}" for turn in turns(view, 4)),
        ),
        Picture("table.png", png, alt),
        lines(
            tell_scores(sheet, view),
            tell_votes(sheet, _),
            f"-# {hand} · {summary(sheet.options, _, rules_only=True)} · {tell_wall(scene, _)}",
        ),
        row(*seat_buttons(sheet, _), button(_("How to play"), action("rules", sheet.options.game))),
        *newcomers(sheet, _),
    )


def tell_pause(sheet: Sheet, _: Translator) -> str:
    if sheet.stage is not Stage.PAUSED:
        return ""
    return "⏸️ " + _("Paused. Its players have 7 days to press **My rack** and play on.")


def seat_buttons(sheet: Sheet, _: Translator) -> list[Item]:
    buttons = [button(_("My rack"), action("rack", sheet.id), ButtonStyle.primary)]
    if free_seats(sheet) and not sheet.options.rules.single:
        buttons.append(button(_("Take a seat"), action("ask-seat", sheet.id)))
    return buttons


def newcomers(sheet: Sheet, _: Translator) -> list[Part | None]:
    parts: list[Part | None] = [
        "-# " + _("{name} joins at the next deal.", name=plain(person.name))
        for person in people(sheet, Role.PROMISED)
    ]
    for person in people(sheet, Role.ASKING):
        answer = action("request", sheet.id, person.id)
        parts += (
            "🙋 " + _("{name} asks the host for a seat.", name=plain(person.name)),
            row(
                button(_("Give a seat"), action(answer, "yes"), ButtonStyle.success),
                button(_("Not now"), action(answer, "no")),
            ),
        )
    return parts


def reminder_screen(sheet: Sheet, person_id: int, *, between_hands: bool, _: Translator) -> Screen:
    mention = f"<@{person_id}>"
    return Screen(
        _("{name}, the next hand is waiting for you.", name=mention)
        if between_hands
        else _("{name}, it is your turn.", name=mention),
        row(button(_("My rack"), action("reminded", sheet.id, person_id), ButtonStyle.primary)),
        mention=person_id,
    )

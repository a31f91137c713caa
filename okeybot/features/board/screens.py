"""The board, its set-up, and the bot's hello."""

from collections.abc import Sequence

from discord import ButtonStyle

from okeybot.chat.actions import SetUpBoard, Tutorial
from okeybot.chat.places import channel_mention
from okeybot.chat.ui.name_lists import names_by_id
from okeybot.chat.ui.options import summary
from okeybot.chat.ui.parts import (
    Item,
    Screen,
    beside,
    button,
    dotted,
    escape_markdown,
    lines,
    link,
    note,
    row,
)
from okeybot.chat.ui.words import list_names, url_of
from okeybot.features.board.actions import JoinFromBoard, PostBoard, RemoveBoard
from okeybot.features.board.model import Board
from okeybot.features.board.section import Section
from okeybot.features.lobby.actions import Join, ShowTables, StartTable
from okeybot.features.scores.model.records import Standing
from okeybot.features.settings.actions import ShowServer
from okeybot.tables import Address, Stage, TableInfo
from okeybot.text import Translator

MOST_LOBBIES = 2  # so that it fits a phone; All tables has the rest
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def board_screen(
    tables: Sequence[TableInfo],
    sections: Sequence[Section],
    leaders: Sequence[Standing],
    _: Translator,
) -> Screen:
    lobbies = [each for each in tables if each.stage is Stage.LOBBY]
    return Screen(
        lines("### ☕ " + _("The coffee house"), _tell_tables(len(lobbies), len(tables), _)),
        *(_lobby(each, _) for each in lobbies[:MOST_LOBBIES]),
        *(beside(each.text, each.button) for each in sections),
        _tell_leaders(leaders, _),
        row(
            button(_("Quick join"), JoinFromBoard(), ButtonStyle.success),
            button(_("All tables"), ShowTables()) if tables else None,
        ),
    )


def set_up_screen(board: Board | None, channel_id: int, _: Translator) -> Screen:
    """The screen on which a manager turns the board on or off.

    `channel_id` is where the board would be posted.
    """
    about = _(
        "One message that keeps itself up to date with the open tables, what is coming and the "
        "week's top three. It is posted afresh each morning, and calls nobody."
    )
    on, back = board is not None and board.enabled, button(_("Back"), ShowServer())
    remove = button(_("Turn it off"), RemoveBoard()) if on else None
    if board and on and board.posted_in and board.message_id:
        state = _("It is up in {channel}.", channel=channel_mention(board.posted_in))
        address = Address(board.posted_in, board.message_id)
        first = link(_("See it"), url_of(board.server_id, address))
    else:
        state = _("It would go in {channel}.", channel=channel_mention(channel_id))
        if on:
            state = _("It is on, but its message is not up just now.")
        first = button(_("Post the board"), PostBoard(), ButtonStyle.success)
    return Screen(lines("### " + _("The board"), about), state, row(first, remove), row(back))


def hello_screen(_: Translator) -> Screen:
    text = _(
        "Hello! I deal Okey and 101. **Play** opens a table for you and your friends, and "
        "computers fill the empty seats."
    )
    for_managers = _("For managers: a board of tables and winners, and the server's settings.")
    greeting = note(
        f"☕ {text}",
        button(_("Play"), StartTable(), ButtonStyle.success),
        button(_("Tutorial"), Tutorial()),
    )
    return Screen(*greeting.parts, beside(f"-# {for_managers}", button(_("Set up"), SetUpBoard())))


def _tell_tables(lobbies: int, tables: int, _: Translator) -> str:
    if not tables:
        return _("**Quick join** seats you at a table, or opens one.")
    waiting = _.ngettext("{count} table has room", "{count} tables have room", lobbies)
    playing = _.ngettext("{count} table is playing", "{count} tables are playing", tables - lobbies)
    return dotted(waiting if lobbies else None, playing if tables > lobbies else None)


def _lobby(info: TableInfo, _: Translator) -> Item:
    free = _.ngettext("{count} free seat", "{count} free seats", len(info.free_seats))
    text = lines(
        dotted(f"🪑 {list_names(info, info.people())}", free), f"-# {summary(info.options, _)}"
    )
    return beside(text, button(_("Join"), Join(info.id)))


def _tell_leaders(leaders: Sequence[Standing], _: Translator) -> str | None:
    names = names_by_id([(each.person_id, each.name) for each in leaders], _)
    rows = [
        dotted(
            f"{MEDALS[each.place]} {escape_markdown(name)}",
            _.ngettext("{count} win", "{count} wins", each.wins)
            if each.wins
            else _.ngettext("{count} hand won", "{count} hands won", each.hands_won),
        )
        for each, name in zip(leaders, names, strict=True)
        if each.place in MEDALS and (each.wins or each.hands_won)
    ]
    return lines(f"**{_('This week')}**", *rows) if rows else None

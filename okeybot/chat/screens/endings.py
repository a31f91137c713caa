"""The end of a hand and of a match, in the channel and on every rack."""

from discord import ButtonStyle

from okeybot.chat import actions
from okeybot.chat.parts import Item, Part, Picture, Screen, button, countdown, lines, plain, row
from okeybot.chat.screens.context import RackContext, screens_of
from okeybot.chat.screens.points import tell_points
from okeybot.chat.screens.rack import notice_of, rack_menu, tell_wall
from okeybot.chat.screens.table import newcomers, seat_buttons, tell_pause
from okeybot.chat.screens.words import CLOSINGS, name_of, name_tiles, plates, tell_scores
from okeybot.pictures import podium_picture
from okeybot.rules import PublicView
from okeybot.tables import ContestKind, Scene, Stage, TableInfo
from okeybot.text import Translator


def public_ending(scene: Scene[PublicView], _: Translator) -> Screen:
    """It stays in the channel as the hand's record, so it holds nothing that goes stale."""
    info = scene.info
    if info.stage is Stage.CLOSED:
        return last_screen(scene, _)
    return Screen(
        *_result(scene, _),
        tell_pause(info, _),
        row(*seat_buttons(info, _), *_looking_back(scene, _)),
        *newcomers(info, _),
    )


def rack_ending(ctx: RackContext) -> Screen:
    _, scene = ctx.translator, ctx.scene
    me = scene.info.in_seat(ctx.view.seat)
    # Someone away, or at a paused table, needs a button to come back by.
    waiting = me is not None and me.ready and scene.info.stage is Stage.PLAYING
    next_hand = actions.NextHand(ctx.table, ctx.view.hand_number)
    return Screen(
        *_result(scene, _, ctx.view.seat),
        lines(_tell_wait(scene, _) if waiting or scene.deadline else None, notice_of(ctx)),
        row(
            button(_("Next hand"), next_hand, ButtonStyle.primary, enabled=not waiting),
            *_looking_back(scene, _),
        ),
        rack_menu(ctx),
    )


def last_screen(scene: Scene[PublicView], _: Translator) -> Screen:
    """A closed table: the podium if the match was played out, or else why it stopped."""
    info, view = scene.info, scene.view
    parts = _result(scene, _) if view.ending else [tell_scores(info, view)]
    parts += _podium(scene, _) if view.winners else [_(CLOSINGS[info.closed_because])]
    return Screen(*parts, row(_onward(info, _), *(_looking_back(scene, _) if view.ending else ())))


def _onward(info: TableInfo, _: Translator) -> Item:
    if info.contest is None:
        return button(_("Rematch"), actions.Rematch(info.id), ButtonStyle.success)
    if info.part_of(ContestKind.DAILY):
        return button(_("Daily board"), actions.ShowDaily(info.contest.id), ButtonStyle.success)
    return button(_("Standings"), actions.ShowTournament(info.contest.id), ButtonStyle.success)


def _result(scene: Scene[PublicView], _: Translator, viewer: int | None = None) -> list[Part]:
    info, view = scene.info, scene.view
    ending, game = view.ending, screens_of(info.options.game)
    assert ending
    alt = [_("Scores: {scores}.", scores=tell_scores(info, view, changes=True, raw=True))]
    if laid := game.describe_laid(info, view, _):
        alt.append(laid)
    elif ending.groups:
        groups = "; ".join(name_tiles(group, view.okey, _) for group in ending.groups)
        alt.insert(0, _("The winning rack: {tiles}.", tiles=groups))
    hand = _("Hand {number}", number=view.hand_number)
    names = [name_of(info, seat) for seat in range(len(view.scores))]
    return [
        f"### {game.tell_ending(info, view, ending, _)}",
        Picture("result.png", game.result_picture(view, plates(info, _), _), " ".join(alt)),
        lines(
            tell_scores(info, view, changes=True),
            *(f"-# {line}" for line in tell_points(view.points, names, _, viewer)),
            f"-# {hand} · {tell_wall(scene, _)}",
        ),
    ]


def _podium(scene: Scene[PublicView], _: Translator) -> list[Part]:
    info, view = scene.info, scene.view
    by_person = {change.person_id: (change.before, change.after) for change in scene.ratings}
    ratings = {each.seat: by_person[each.id] for each in info.people() if each.id in by_person}
    names = " & ".join(name_of(info, seat) for seat in view.winners)
    headline = _.ngettext(
        "{names} wins the match", "{names} win the match", len(view.winners), names=names
    )
    changes = " · ".join(
        "{} {} → **{}**".format(plain(each.name), *by_person[each.id])
        for each in info.participants
        if each.id in by_person
    )
    alt = _("The podium: {scores}.", scores=tell_scores(info, view, raw=True))
    return [
        f"## 🏆 {headline}",
        Picture("podium.png", podium_picture(view, plates(info, _), _, ratings), alt),
        changes and _("Ratings: {changes}", changes=changes),
    ]


def _looking_back(scene: Scene[PublicView], _: Translator) -> list[Item]:
    if scene.info.part_of(ContestKind.DAILY):  # others have yet to play these walls
        return []
    hand = (scene.info.id, scene.view.hand_number)
    return [
        button(_("Review"), actions.Review(*hand)),
        button(_("Hand record"), actions.HandRecord(*hand)),
    ]


def _tell_wait(scene: Scene[PublicView], _: Translator) -> str:
    slow = [each for each in scene.info.people() if not each.ready and not each.away]
    text = "⏳ " + _("Not ready yet: {names}", names=", ".join(plain(each.name) for each in slow))
    return f"{text} · {countdown(scene.deadline)}" if scene.deadline else text

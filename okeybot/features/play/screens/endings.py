"""The end of a hand and of a match, in the channel and on every rack."""

from discord import ButtonStyle

from okeybot.chat.actions import Rematch, Review
from okeybot.chat.codec import decode
from okeybot.chat.ui.parts import Item, Part, Picture, Screen, beside, button, countdown, lines, row
from okeybot.chat.ui.points import tell_points
from okeybot.chat.ui.scores import scored
from okeybot.chat.ui.words import (
    CLOSINGS,
    list_names,
    name_of,
    name_tiles,
    plates,
    raw_name,
    tell_scores,
    tell_wall,
)
from okeybot.features.play.actions import AllRacks, NextHand, Switch
from okeybot.features.play.screens.games import SCREENS
from okeybot.features.play.screens.rack import notice_of
from okeybot.features.play.screens.rack_context import RackContext
from okeybot.features.play.screens.rack_menu import rack_menu
from okeybot.features.play.screens.table import newcomers, seat_buttons, tell_pause
from okeybot.features.play.screens.votes import tell_break, tell_leavers
from okeybot.features.scores.actions import HandRecord
from okeybot.pictures import podium_picture, racks_picture
from okeybot.rules import PublicView
from okeybot.tables import Scene, Stage, TableInfo
from okeybot.tables.person import Sorting
from okeybot.tables.rack_order import sorted_groups
from okeybot.text import Translator


def public_ending(scene: Scene[PublicView], _: Translator) -> Screen:
    """It stays in the channel as the hand's record."""
    info = scene.info
    if info.stage is Stage.CLOSED:
        return last_screen(scene, _)
    return Screen(
        *_result(scene, _),
        tell_pause(info, _),
        row(*seat_buttons(info, _)),
        _looking_back(scene, _),
        *newcomers(info, _),
    )


def rack_ending(ctx: RackContext) -> Screen:
    _, scene = ctx.translator, ctx.scene
    # Someone away, or at a paused table, needs a button to come back by.
    waiting = ctx.me is not None and ctx.me.ready and scene.info.stage is Stage.PLAYING
    next_hand = NextHand(ctx.table, ctx.view.hand_number)
    return Screen(
        *_result(scene, _, ctx.view.seat),
        lines(tell_break(scene.info, _) or _tell_wait(ctx, waiting), notice_of(ctx)),
        row(button(_("Next hand"), next_hand, ButtonStyle.primary, enabled=not waiting)),
        _looking_back(scene, _),
        rack_menu(ctx),
    )


def last_screen(scene: Scene[PublicView], _: Translator, viewer: int | None = None) -> Screen:
    """A closed table: the podium if the match was played out, or else why it stopped."""
    info, view = scene.info, scene.view
    parts = _result(scene, _, viewer) if view.ending else []
    if not view.ending:
        parts.append(lines(tell_scores(info, view), _small(tell_leavers(scene, _))))
    if view.winners:
        parts += _podium(scene, _)
    elif view.called_off:
        parts.append(_("The match has stopped too early, or too level, to have a winner."))
    else:
        parts.append(_(CLOSINGS[info.closed_because]))
    return Screen(*parts, row(_onward(info, _)), _looking_back(scene, _) if view.ending else None)


def last_rack(ctx: RackContext) -> Screen:
    _, scene = ctx.translator, ctx.scene
    if ctx.viewing.last_screen:
        ended = _result(scene, _) if ctx.view.over else [_(CLOSINGS[scene.info.closed_because])]
        parts = [*ended, *ctx.viewing.last_screen(_)]
    else:
        parts = [*last_screen(scene, _, ctx.view.seat).parts]
    if not ctx.viewing.offers_quick_draw:
        return Screen(*parts)
    if ctx.viewing.settings.quick_draw:
        return Screen(*parts, "⚡ " + _("Quick draw is on. It is in the menu, **More…**, too."))
    offer = _("Fewer taps next time? I can draw for you when the tile on your left is of no use.")
    turn_on = button(_("Quick draw"), Switch(ctx.table, "quick_draw", True))
    return Screen(*parts, beside(f"⚡ {offer}", turn_on))


def all_racks_screen(scene: Scene[PublicView], _: Translator) -> Screen:
    info, view = scene.info, scene.view
    assert view.ending
    finisher, racks, alt = view.ending.finisher, [], []
    for seat, rack in enumerate(view.racks):
        by = Sorting.PAIRS if seat == finisher and view.ending.pairs else Sorting.RUNS
        racks.append(sorted_groups(info.options.game, rack, view.okey, by))
        groups = "; ".join(name_tiles(group.tiles, view.okey, _) for group in racks[-1])
        alt.append(f"{raw_name(info, seat)}: {groups or '–'}.")
    png = racks_picture(racks, plates(info, _), view.okey, finisher=finisher)
    title = _("The racks as hand {number} ended", number=view.hand_number)
    return Screen(f"### {title}", Picture("racks.png", png, " ".join(alt)))


def _onward(info: TableInfo, _: Translator) -> Item | None:
    if (contest := info.contest) is None:
        return button(_("Rematch"), Rematch(info.id), ButtonStyle.success)
    standings = decode(f"{contest.kind}:{contest.id}")
    return button(_(contest.standings), standings, ButtonStyle.success) if standings else None


def _result(scene: Scene[PublicView], _: Translator, viewer: int | None = None) -> list[Part]:
    info, view = scene.info, scene.view
    ending, game = view.ending, SCREENS[info.options.game]
    assert ending
    alt = [_("Scores: {scores}.", scores=tell_scores(info, view, changes=True, raw=True))]
    if laid := game.describe_laid(info, view, _):
        alt.append(laid)
    elif ending.groups:
        groups = "; ".join(name_tiles(group, view.okey, _) for group in ending.groups)
        alt.insert(0, _("The winning rack: {tiles}.", tiles=groups))
    hand = _("Hand {number}", number=view.hand_number)
    names = [name_of(info, seat) for seat in view.rules.all_seats]
    return [
        f"### {game.tell_ending(info, view, ending, _)}",
        Picture("result.png", game.result_picture(view, plates(info, _), _), " ".join(alt)),
        lines(
            tell_scores(info, view, changes=True),
            *map(_small, tell_points(view.points, names, _, viewer)),
            _small(tell_leavers(scene, _)),
            _small(f"{hand} · {tell_wall(scene, _)}"),
        ),
    ]


def _podium(scene: Scene[PublicView], _: Translator) -> list[Part]:
    info, view = scene.info, scene.view
    by_person = {change.person_id: (change.before, change.after) for change in scene.ratings}
    ratings = {each.seat: by_person[each.id] for each in info.people() if each.id in by_person}
    changes = " · ".join(
        scored(name_of(info, each), "{} → **{}**".format(*by_person[each.id]))
        for each in info.participants
        if each.id in by_person
    )
    company = [each for each in info.people() if each.id in scene.tally]
    wins = " · ".join(
        scored(name_of(info, each), f"**{scene.tally[each.id]}**") for each in company
    )
    tally = {each.seat: scene.tally[each.id] for each in company if any(scene.tally.values())}
    png = podium_picture(view, plates(info, _), _, ratings, tally=tally)
    alt = _("The podium: {scores}.", scores=tell_scores(info, view, raw=True))
    return [
        f"## 🏆 {_tell_winners(scene, _)}",
        Picture("podium.png", png, alt),
        lines(
            changes and _("Ratings: {changes}", changes=changes),
            _("Wins this evening: {tally}", tally=wins) if tally else None,
        ),
    ]


def _tell_winners(scene: Scene[PublicView], _: Translator) -> str:
    """A single hand is no match, here or in the statistics."""
    view, count = scene.view, len(scene.view.winners)
    names = " & ".join(name_of(scene.info, seat) for seat in view.winners)
    if view.rules.single:
        return _.ngettext("{names} wins the hand", "{names} win the hand", count, names=names)
    return _.ngettext("{names} wins the match", "{names} win the match", count, names=names)


def _looking_back(scene: Scene[PublicView], _: Translator) -> Item | None:
    if scene.sealed:
        return None
    hand = (scene.info.id, scene.view.hand_number)
    return row(
        button(_("All racks"), AllRacks(*hand)),
        button(_("Review"), Review(*hand)),
        button(_("Hand record"), HandRecord(*hand)),
    )


def _tell_wait(ctx: RackContext, waiting: bool) -> str:
    _, info, deadline = ctx.translator, ctx.scene.info, ctx.scene.deadline
    if ctx.me and ctx.me.behind:
        text = _("The next hand has been dealt.")
        text = "▶️ **{} {}**".format(text, _("It is your turn.")) if deadline else text
    elif waiting or deadline:
        slow = list_names(info, (each for each in info.present if not each.ready))
        text = "⏳ " + _("Not ready yet: {names}", names=slow)
    else:
        return ""
    return f"{text} · {countdown(deadline)}" if deadline else text


def _small(text: str) -> str:
    return text and f"-# {text}"

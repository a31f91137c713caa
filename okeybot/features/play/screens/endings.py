"""The end of a hand and of a match, in the channel and on every rack."""

from discord import ButtonStyle

from okeybot.chat.actions import Rematch, Review
from okeybot.chat.codec import decode
from okeybot.chat.ui.name_lists import tell_undrawable
from okeybot.chat.ui.parts import Item, Part, Picture, Screen, button, countdown, dotted, lines, row
from okeybot.chat.ui.points import describe_points
from okeybot.chat.ui.words import (
    CLOSINGS,
    list_names,
    name_of,
    name_tiles,
    plates,
    raw_name,
    tell_scores,
)
from okeybot.features.play.actions import AllRacks, FairDeal, NextHand
from okeybot.features.play.screens.company import NO_COMPANY, Company
from okeybot.features.play.screens.games import SCREENS
from okeybot.features.play.screens.rack import tell_notice
from okeybot.features.play.screens.rack_context import RackContext
from okeybot.features.play.screens.rack_menu import menu_panel, rack_menu
from okeybot.features.play.screens.table import newcomers, seat_buttons, tell_pause
from okeybot.features.play.screens.votes import (
    answer_buttons,
    say_button,
    tell_break,
    tell_leavers,
    tell_open_vote,
    watch_question,
)
from okeybot.features.scores.actions import MatchSheet
from okeybot.features.talk.screens import tell_talk
from okeybot.pictures import podium_picture, racks_picture
from okeybot.rules import PublicView
from okeybot.tables import Scene, Stage, TableInfo
from okeybot.tables.person import Sorting
from okeybot.tables.rack_order import sorted_groups
from okeybot.text import Translator


def public_ending(scene: Scene[PublicView], _: Translator, company: Company = NO_COMPANY) -> Screen:
    """A hand's result, which stays in the channel."""
    info = scene.info
    return Screen(
        *result(scene, _, company),
        lines(_small(tell_leavers(scene, _)), tell_pause(info, _)),
        row(*seat_buttons(info, _)),
        row(_all_racks(scene, _), _review(scene, _), _fair_deal(scene, _)),
        *newcomers(info, _),
    )


def rack_ending(ctx: RackContext) -> Screen:
    _, scene, company = ctx.translator, ctx.scene, ctx.company
    # Someone away, or at a paused table, needs a button to come back by.
    waiting = ctx.me is not None and ctx.me.ready and scene.info.stage is Stage.PLAYING
    answers = answer_buttons(ctx)
    style = ButtonStyle.secondary if answers or waiting else ButtonStyle.primary
    deal = NextHand(ctx.table, ctx.view.hand_number)
    next_hand = button(_("Next hand"), deal, style, enabled=not waiting)
    state = tell_break(scene.info, _) or _tell_wait(ctx, waiting)
    usual = _review(scene, _), say_button(ctx)
    onward = row(next_hand, *answers) if answers else row(next_hand, *usual)
    return Screen(
        *result(scene, _, company),
        lines(
            state,
            tell_notice(ctx) or tell_open_vote(ctx) or _small(tell_leavers(scene, _)),
            tell_talk(company.talk, scene.info, _),
        ),
        *(menu_panel(ctx) or [onward]),
        *watch_question(ctx),
        rack_menu(ctx),
    )


def last_screen(
    scene: Scene[PublicView], _: Translator, company: Company = NO_COMPANY, news: str = ""
) -> Screen:
    """A closed table: the podium if the match was played out, or else why it stopped."""
    info, view = scene.info, scene.view
    if view.winners:
        parts = _podium(scene, _, company)
    elif view.called_off:
        why = _("The match has stopped too early, or too level, to have a winner.")
        parts = [*result(scene, _, company), why]
    elif view.ending:
        parts = [*result(scene, _, company), _(CLOSINGS[info.closed_because])]
    else:
        parts = [lines(_(CLOSINGS[info.closed_because]), tell_scores(info, view))]
    talk = tell_talk(company.talk, info, _)
    sheet = button(_("Score sheet"), MatchSheet(info.id))
    return Screen(
        *parts,
        lines(news, _small(dotted(tell_leavers(scene, _), _tell_latecomers(scene, _), talk))),
        row(_onward(info, _), sheet, _review(scene, _)),
        row(_all_racks(scene, _), _fair_deal(scene, _)),
    )


def last_rack(ctx: RackContext) -> Screen:
    _, scene, company = ctx.translator, ctx.scene, ctx.company
    if not ctx.viewing.last_screen:
        return last_screen(scene, _, company, ctx.viewing.news)
    ended = result(scene, _, company) if ctx.view.over else [_(CLOSINGS[scene.info.closed_because])]
    return Screen(*ended, *ctx.viewing.last_screen(_))


def all_racks_screen(
    scene: Scene[PublicView], _: Translator, company: Company = NO_COMPANY
) -> Screen:
    """What everyone held as a hand ended. A match's last hand has its result here too."""
    info, view = _credited(scene), scene.view
    assert view.ending
    finisher, racks, alt = view.ending.finisher, [], []
    for seat, rack in enumerate(view.racks):
        by = Sorting.PAIRS if seat == finisher and view.ending.pairs else Sorting.RUNS
        racks.append(sorted_groups(info.options.game, rack, view.okey, by))
        groups = "; ".join(name_tiles(group.tiles, view.okey, _) for group in racks[-1])
        alt.append(f"{raw_name(info, seat)}: {groups or '–'}.")
    png = racks_picture(racks, company.plates(info, _), view.okey, finisher=finisher)
    title = _("The racks as hand {number} ended", number=view.hand_number)
    above = (
        result(scene, _, company)
        if view.over
        else [lines(f"### {title}", tell_undrawable(plates(info, _)))]
    )
    return Screen(*above, Picture("racks.png", png, " ".join(alt)))


def tell_winners(scene: Scene[PublicView], _: Translator) -> str:
    """Who has won. A single hand is no match, here or in the statistics."""
    view, count = scene.view, len(scene.view.winners)
    names = " & ".join(name_of(_credited(scene), seat) for seat in view.winners)
    if view.rules.single:
        return _.ngettext("{names} wins the hand", "{names} win the hand", count, names=names)
    return _.ngettext("{names} wins the match", "{names} win the match", count, names=names)


def _credited(scene: Scene[PublicView]) -> TableInfo:
    return scene.info.as_of_hand(scene.view.hand_number)


def result(scene: Scene[PublicView], _: Translator, company: Company) -> list[Part]:
    info, view = _credited(scene), scene.view
    ending, game = view.ending, SCREENS[info.options.game]
    assert ending
    names = [raw_name(info, seat) for seat in view.rules.all_seats]
    alt = [
        _("Hand {number}", number=view.hand_number) + ".",
        _("Scores: {scores}.", scores=tell_scores(info, view, changes=True, raw=True)),
        describe_points(view.points, names, _),
    ]
    if laid := game.describe_laid(info, view, _):
        alt.append(laid)
    elif ending.groups:
        groups = "; ".join(name_tiles(group, view.okey, _) for group in ending.groups)
        alt.insert(0, _("The winning rack: {tiles}.", tiles=groups))
    return [
        lines(f"### {game.tell_ending(info, view, ending, _)}", tell_undrawable(plates(info, _))),
        Picture("result.png", game.result_picture(view, company.plates(info, _), _), " ".join(alt)),
    ]


def _podium(scene: Scene[PublicView], _: Translator, company: Company) -> list[Part]:
    info, view = _credited(scene), scene.view
    by_person = {change.person_id: (change.before, change.after) for change in scene.ratings}
    ratings = {each.seat: by_person[each.id] for each in info.people() if each.id in by_person}
    regulars = [each for each in info.people() if each.id in scene.tally]
    tally = {each.seat: scene.tally[each.id] for each in regulars if any(scene.tally.values())}
    alt = [_("The podium: {scores}.", scores=tell_scores(info, view, raw=True))]
    if by_person:
        rated = (each for each in info.participants if each.id in by_person)
        changes = ("{}: {} → {}".format(raw_name(info, p), *by_person[p.id]) for p in rated)
        alt.append(_("Ratings: {changes}", changes=dotted(*changes)) + ".")
    if tally:
        wins = dotted(*(f"{raw_name(info, seat)}: {count}" for seat, count in tally.items()))
        alt.append(_("Wins tonight: {tally}", tally=wins) + ".")
    png = podium_picture(view, company.plates(info, _), _, ratings, tally=tally)
    return [
        lines(f"## 🏆 {tell_winners(scene, _)}", tell_undrawable(plates(info, _))),
        Picture("podium.png", png, " ".join(alt)),
    ]


def _tell_latecomers(scene: Scene[PublicView], _: Translator) -> str:
    info = scene.info
    late = list_names(info, (each for each in info.people() if each.late))
    back = list_names(info, (each for each in info.people() if each.returned and not each.late))
    if not scene.view.winners:
        return ""
    return dotted(
        late and _("Joined late, so not in the statistics: {names}", names=late),
        back and _("Left and came back, so the loss stands: {names}", names=back),
    )


def _onward(info: TableInfo, _: Translator) -> Item | None:
    if (contest := info.contest) is None:
        return button(_("Rematch"), Rematch(info.id), ButtonStyle.success)
    standings = decode(f"{contest.kind}:{contest.id}")
    return button(_(contest.standings), standings, ButtonStyle.success) if standings else None


def _all_racks(scene: Scene[PublicView], _: Translator) -> Item | None:
    does = AllRacks(scene.info.id, scene.view.hand_number)
    return button(_("All racks"), does) if scene.view.ending and not scene.sealed else None


def _review(scene: Scene[PublicView], _: Translator) -> Item | None:
    does = Review(scene.info.id, scene.view.hand_number)
    return button(_("Review"), does) if scene.view.ending and not scene.sealed else None


def _fair_deal(scene: Scene[PublicView], _: Translator) -> Item:
    return button(_("Fair deal"), FairDeal(scene.info.id, scene.view.hand_number))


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
    return dotted(text, countdown(deadline) if deadline else None)


def _small(text: str) -> str:
    return text and f"-# {text}"

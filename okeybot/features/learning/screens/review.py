"""A hand's review: a page for each costly decision, the costliest first, and then the chances."""

from okeybot.chat.ui.emojis import TileEmojis
from okeybot.chat.ui.paging import page_buttons, tell_page
from okeybot.chat.ui.parts import Part, Picture, Screen, lines, row
from okeybot.features.learning.actions import TurnReview
from okeybot.features.learning.service import HandReview
from okeybot.features.play.screens.games import rack_context
from okeybot.features.play.screens.rack import picture
from okeybot.features.play.screens.rack_context import RackContext
from okeybot.paging import page_of
from okeybot.pictures.chart import chance_chart
from okeybot.players import Fortune, Lesson
from okeybot.players.chances import percent
from okeybot.rules import LayOff, Move, SeatView, Swap, Throw
from okeybot.tables import Scene
from okeybot.text import N_, Translator

MOVES = {  # by the move's word
    "draw": N_("Draw"),
    "take": N_("Take {tile}"),
    "throw": N_("Throw {tile}"),
    "finish": N_("Finish"),
    "show": N_("Show indicator"),
    "pass": N_("Pass"),
    "open": N_("Open"),
    "lay": N_("Lay"),
    "layoff": N_("Lay off {tile}"),
    "swap": N_("Swap {tile} for the okey"),
    "putback": N_("Put back"),
}
ORDINARY = 0.25  # a deal is ordinary while its chance is within this share of the even one


def review_screen(review: HandReview, number: int, emojis: TileEmojis, _: Translator) -> Screen:
    lessons, fortune = review.findings
    subjects: list[Lesson | Fortune] = [*lessons, fortune] if fortune else [*lessons]
    page = page_of(subjects, number, 1)
    body: list[Part] = []
    for shown in page.items:
        if isinstance(shown, Lesson):
            ctx = rack_context(Scene(review.info, shown.view), emojis, _)
            body = [picture(ctx), _tell_lesson(shown, ctx, costliest=page.number == 0)]
        else:
            body = [_chart(shown, lessons, _), _tell_fortune(shown, lessons, _)]
    return Screen(
        lines(
            "### " + _("Review of hand {number}", number=review.number),
            "-# " + _("You made no move in your latest hand, so this is an earlier one.")
            if review.earlier
            else None,
            None if lessons else _("Well played: none of your moves cost you much."),
        ),
        *body,
        tell_page(page, _),
        row(*page_buttons(page, lambda to: TurnReview(review.info.id, review.number, to), _)),
    )


def _tell_lesson(lesson: Lesson, ctx: RackContext, *, costliest: bool) -> str:
    _, turn = ctx.translator, _turn_number(lesson.view)
    title = (
        _("Turn {number} cost you most", number=turn)
        if costliest
        else _("Turn {number}", number=turn)
    )
    return lines(
        f"**{title}**",
        "❌ " + _("Played: {move}", move=_name(lesson.played, ctx)),
        "✅ " + _("Better: {move}", move=_name(lesson.better, ctx)),
        lesson.reason,
        "-# " + _("Judged only on what you could see then.") if costliest else None,
    )


def _chart(fortune: Fortune, lessons: list[Lesson], _: Translator) -> Picture:
    title, costly = _("Chance to finish first"), {_turn_number(each.view) for each in lessons}
    png = chance_chart(title, fortune.chances, _, costly=costly, even=fortune.even)
    chances = ", ".join(percent(chance, _) for chance in fortune.chances)
    return Picture("chance.png", png, _("Your chance, turn by turn: {chances}.", chances=chances))


def _tell_fortune(fortune: Fortune, lessons: list[Lesson], _: Translator) -> str:
    """Say how good the deal was, and how much of the result was the person's own doing."""
    first, even = fortune.chances[0], fortune.even
    words = {"chance": percent(first, _), "even": percent(even, _)}
    if first > even * (1 + ORDINARY):
        deal = _("You were dealt a good rack: {chance} to finish first; {even} is usual.", **words)
    elif first < even * (1 - ORDINARY):
        deal = _("You were dealt a poor rack: {chance} to finish first; {even} is usual.", **words)
    else:
        deal = _("You were dealt an ordinary rack: {chance} to finish first.", **words)
    # Without a lesson, all that was given away is within the model's own error.
    if lost := min(round(-100 * fortune.choice), 99) if lessons else 0:
        return lines(
            deal,
            _.ngettext(
                "Your slips would lose you about {count} hand in 100. The rest was the tiles.",
                "Your slips would lose you about {count} hands in 100. The rest was the tiles.",
                lost,
            ),
        )
    return lines(deal, _("From there on, it was down to the tiles."))


def _turn_number(view: SeatView) -> int:
    return 1 + sum(seat == view.seat and isinstance(move, Throw) for seat, move, _ in view.events)


def _name(move: Move, ctx: RackContext) -> str:
    tile = move.tile if isinstance(move, Throw | LayOff | Swap) else ctx.view.left_tile
    mark = ctx.emojis.text(tile, ctx.view.okey) if tile else ""
    return ctx.translator(MOVES[move.word], tile=mark)

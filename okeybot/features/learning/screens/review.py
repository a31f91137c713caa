"""A finished hand: how the chance went, and the costliest decisions with the racks of then."""

from dataclasses import replace

from okeybot.chat.ui.emojis import TileEmojis
from okeybot.chat.ui.parts import Part, Picture, Screen, lines
from okeybot.chat.ui.scores import signed
from okeybot.features.learning.service import HandReview
from okeybot.features.play.screens.games import rack_context
from okeybot.features.play.screens.rack import picture
from okeybot.features.play.screens.rack_context import RackContext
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


def review_screen(review: HandReview, emojis: TileEmojis, _: Translator) -> Screen:
    parts: list[Part] = ["### " + _("Review of hand {number}", number=review.number)]
    if review.earlier:
        parts.append("-# " + _("You made no move in your latest hand, so this is an earlier one."))
    if review.fortune:
        parts += [_chart(review.fortune, review.lessons, _), _luck_and_choice(review.fortune, _)]
    if not review.lessons:
        return Screen(*parts, _("Well played: none of your moves cost you much."))
    parts.append("-# " + _("The costliest first, judged only on what you could see then."))
    for number, lesson in enumerate(review.lessons, 1):
        ctx = rack_context(Scene(review.info, lesson.view), emojis, _)
        parts += [_tell(lesson, ctx), replace(picture(ctx), name=f"review{number}.png")]
    return Screen(*parts)


def _chart(fortune: Fortune, lessons: list[Lesson], _: Translator) -> Picture:
    title, costly = _("Chance to finish first"), {_turn_number(each.view) for each in lessons}
    png = chance_chart(title, fortune.chances, _, costly=costly, even=fortune.even)
    chances = ", ".join(percent(chance, _) for chance in fortune.chances)
    return Picture("chance.png", png, _("Your chance, turn by turn: {chances}.", chances=chances))


def _luck_and_choice(fortune: Fortune, _: Translator) -> str:
    luck, deal, choice = map(signed, fortune.in_points())
    first, *_between, last = (percent(chance, _) for chance in fortune.chances)
    best, even = percent(max(fortune.chances[:-1]), _), percent(fortune.even, _)
    return lines(
        "**" + _("Luck {luck}, your choices {choice}", luck=luck, choice=choice) + "**",
        _("Your chance was best at the deal: {first}.", first=first)
        if first == best
        else _("Your chance began at {first} and peaked at {best}.", first=first, best=best),
        "-# "
        + _(
            "Together they lead from an even {even} to {last}. Of the luck, {deal} was the deal.",
            even=even,
            last=last,
            deal=deal,
        ),
    )


def _tell(lesson: Lesson, ctx: RackContext) -> str:
    _ = ctx.translator
    return lines(
        "**" + _("Turn {number}", number=_turn_number(lesson.view)) + "**",
        "❌ " + _("Played: {move}", move=_name(lesson.played, ctx)),
        "✅ " + _("Better: {move}", move=_name(lesson.better, ctx)),
        lesson.reason,
    )


def _turn_number(view: SeatView) -> int:
    return 1 + sum(seat == view.seat and isinstance(move, Throw) for seat, move, _ in view.events)


def _name(move: Move, ctx: RackContext) -> str:
    tile = move.tile if isinstance(move, Throw | LayOff | Swap) else ctx.view.left_tile
    mark = ctx.emojis.text(tile, ctx.view.okey) if tile else ""
    return ctx.translator(MOVES[move.word], tile=mark)

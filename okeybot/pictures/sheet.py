"""The score sheet (yazboz): players across, hands down, totals below."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

from okeybot.pictures import shapes
from okeybot.pictures.canvas import CENTRE, LEFT, MARGIN, RIGHT, WIDTH, Box, Canvas, Style
from okeybot.pictures.lettering import figure
from okeybot.pictures.palette import Ink
from okeybot.pictures.plates import Plate, Theme, draw_face, draw_name, told_apart
from okeybot.rules import Ending, Points, Reason, Rules
from okeybot.text import N_, Translator

HANDS_A_SHEET = 11
PENALTIES = frozenset(
    {
        Reason.THROWN_OKEY,
        Reason.THROWN_FITTING,
        Reason.OKEY_LEFT,
        Reason.SIDE_OPENING,
        Reason.SWAPPED_OKEY,
    }
)
_HEAD, _ROW, _TOTALS, _LEGEND = 136, 64, 84, 52
_LEFT, _RIGHT = MARGIN + 124, WIDTH - MARGIN  # of the players' columns
_PAPER = Theme(Ink.IVORY, Ink.BLACK, Ink.BROWN)
_FAINT = Style(32, Ink.BROWN, Ink.IVORY)


class SheetHand(Protocol):
    """A hand as the sheet needs it. `ending` is None until it ends, `points` if none are stored."""

    @property
    def number(self) -> int: ...
    @property
    def ending(self) -> Ending | None: ...
    @property
    def changes(self) -> Sequence[int]: ...
    @property
    def scores(self) -> Sequence[int]: ...
    @property
    def points(self) -> Sequence[Points] | None: ...


class _Mark(Enum):
    FINISHED = auto()
    SHOWING = auto()
    DOUBLED = auto()
    PENALTY = auto()


_MEANINGS = {
    _Mark.FINISHED: N_("Finisher"),
    _Mark.SHOWING: N_("Indicator shown"),
    _Mark.DOUBLED: N_("Doubled"),
    _Mark.PENALTY: N_("Penalty included"),
}


class _Cell(NamedTuple):
    """One side's part in one hand."""

    change: int
    finished: bool
    showed: bool
    times: int
    penalty: int

    @property
    def marks(self) -> list[_Mark]:
        held = self.finished, self.showed, self.times > 1, self.penalty
        return [mark for mark, holds in zip(_Mark, held, strict=True) if holds]


def _cell(hand: SheetHand, side: tuple[int, ...]) -> _Cell:
    change, lines = hand.changes[side[0]], hand.points or ()
    own = [line for line in lines if side[0] in line.scorers and line.total]
    doublings = (len(line.doublings) for line in own if line.reason not in PENALTIES)
    times = 1 << max(doublings, default=0)
    if hand.points is None and hand.ending and change:
        times = hand.ending.multiplier
    return _Cell(
        change,
        finished=hand.ending is not None and hand.ending.finisher in side,
        showed=any(line.reason is Reason.SHOWING and line.seat in side for line in lines),
        times=times,
        penalty=sum(line.total for line in own if line.reason in PENALTIES),
    )


def score_sheet_picture(
    rules: Rules,
    plates: Sequence[Plate],
    hands: Sequence[SheetHand],
    _: Translator,
    *,
    more: bool = False,
) -> bytes:
    """Draw one page of a match's hands, with a column for each side. `more` means not the last.

    What the sides had before the page's first hand stands on top, so each column adds up.
    """
    if len(hands) > HANDS_A_SHEET:
        raise ValueError(f"a score sheet holds {HANDS_A_SHEET} hands")
    sides, plates = list(dict.fromkeys(map(rules.side, rules.all_seats))), told_apart(plates)
    cells = [[_cell(hand, side) for side in sides] for hand in hands]
    totals = [hands[-1].scores[side[0]] if hands else rules.first_score for side in sides]
    before = [total - sum(row[at].change for row in cells) for at, total in enumerate(totals)]
    marks = [mark for mark in _Mark if any(mark in cell.marks for row in cells for cell in row)]
    rows = max(1, len(hands) + any(before))
    paper = Box(MARGIN, MARGIN, WIDTH - 2 * MARGIN, _HEAD + rows * _ROW + _TOTALS)
    canvas = Canvas.felt(paper.bottom + MARGIN + _LEGEND * bool(marks))
    width = (_RIGHT - _LEFT) // len(sides)
    columns = range(_LEFT + width // 2, _RIGHT, width)
    _draw_paper(canvas, paper, rows, width)
    _draw_label(canvas, _("Hand"), paper.y + _HEAD - 28)
    for side, x in zip(sides, columns, strict=True):
        _draw_heading(canvas, [plates[seat] for seat in side], x, paper.y, width)
    y = paper.y + _HEAD + _ROW // 2
    if any(before):
        _draw_label(canvas, _("Before"), y)
        for score, x in zip(before, columns, strict=True):
            canvas.write(figure(score), x + 28, y, _FAINT._replace(size=40), 112, RIGHT)
        y += _ROW
    for hand, row in zip(hands, cells, strict=True):
        _draw_label(canvas, str(hand.number), y)
        for cell, x in zip(row, columns, strict=True):
            _draw_cell(canvas, cell, x, y, ended=hand.ending is not None)
        y += _ROW
    y = paper.bottom - _TOTALS // 2
    _draw_label(canvas, _("So far") if more else _("Total"), y)
    _draw_totals(canvas, rules, totals, columns, y)
    _draw_legend(canvas, marks, paper.bottom + 34, _)
    return canvas.png()


def _draw_paper(canvas: Canvas, paper: Box, rows: int, column: int) -> None:
    canvas.panel(paper, 12, Ink.IVORY)
    for row in range(1, rows):
        canvas.fill(Box(paper.x, paper.y + _HEAD + row * _ROW - 1, paper.width, 2), Ink.SKY)
    for x in range(_LEFT, _RIGHT - column // 2, column):
        canvas.fill(Box(x - 1, paper.y, 3, paper.height), Ink.RED if x == _LEFT else Ink.EDGE)
    for y in (paper.y + _HEAD, paper.bottom - _TOTALS):
        canvas.fill(Box(paper.x, y - 2, paper.width, 4), Ink.BLACK)


def _draw_label(canvas: Canvas, text: str, y: int) -> None:
    canvas.write(text, (MARGIN + _LEFT) // 2, y, _FAINT, _LEFT - MARGIN - 10)


def _draw_heading(canvas: Canvas, plates: Sequence[Plate], x: int, top: int, width: int) -> None:
    room = width // len(plates)
    for index, plate in enumerate(plates):
        middle = x - width // 2 + index * room + room // 2
        draw_face(canvas, plate, middle, top + 46, 70, Ink.IVORY)
        y = top + _HEAD - 28
        draw_name(canvas, plate, middle, y, room - 12, _PAPER, align=CENTRE, note=False, face=False)


def _draw_cell(canvas: Canvas, cell: _Cell, x: int, y: int, *, ended: bool) -> None:
    if cell.change or ended:
        text = figure(cell.change) if cell.change else "–"
        style = Style(42, Ink.BLACK if ended else Ink.SAND, Ink.IVORY)
        canvas.write(text, x + 28, y, style, 94, RIGHT)
    icons: list[_Mark] = [mark for mark in cell.marks if mark in (_Mark.FINISHED, _Mark.SHOWING)]
    for index, mark in enumerate(icons):
        _draw_icon(canvas, mark, x - 86, y + 30 * index - 15 * (len(icons) - 1))
    texts = {_Mark.DOUBLED: f"×{cell.times}", _Mark.PENALTY: figure(cell.penalty)}
    tags = [mark for mark in cell.marks if mark in texts]
    for index, mark in enumerate(tags):
        _draw_tag(canvas, mark, texts[mark], x + 66, y + 30 * index - 15 * (len(tags) - 1))


def _draw_icon(canvas: Canvas, mark: _Mark, x: int, y: int) -> None:
    shape, ink = (shapes.crown, Ink.WOOD) if mark is _Mark.FINISHED else (shapes.flag, Ink.BLUE)
    canvas.centre(shapes.icon(shape, 28, ink, Ink.IVORY), x, y)


def _draw_tag(canvas: Canvas, mark: _Mark, text: str, x: int, y: int) -> None:
    """Draw a double in a light, round tag and a penalty in a dark, square one."""
    doubled, box = mark is _Mark.DOUBLED, Box.around(x, y, 66, 28)
    ink, fill = (Ink.PURPLE, Ink.GOLD) if doubled else (Ink.IVORY, Ink.RED)
    canvas.panel(box, 14 if doubled else 3, fill, Ink.IVORY)
    canvas.write(text, x, y, Style(30, ink, fill, "Black"), box.width - 6)


def _draw_totals(
    canvas: Canvas, rules: Rules, totals: Sequence[int], columns: range, y: int
) -> None:
    best = max(totals, key=rules.standing)
    for total, x in zip(totals, columns, strict=True):
        leads = total == best and len(set(totals)) > 1
        ink, ground = (Ink.GOLD, Ink.PANEL) if leads else (Ink.BLACK, Ink.IVORY)
        box = Box.around(x, y, 172, 62)
        canvas.pill(figure(total), box, Style(52, ink, ground, "Black"), Ink.IVORY)


def _draw_legend(canvas: Canvas, marks: Sequence[_Mark], y: int, _: Translator) -> None:
    x = MARGIN + 4
    for mark in marks:
        tag = {_Mark.DOUBLED: "×2", _Mark.PENALTY: "101"}.get(mark)
        box = Box(x, y - 20, 76 if tag else 44, 40)
        canvas.panel(box, 8, Ink.IVORY)
        if tag:
            _draw_tag(canvas, mark, tag, *box.middle)
        else:
            _draw_icon(canvas, mark, *box.middle)
        room = _RIGHT - box.right - 10
        width = canvas.write(_(_MEANINGS[mark]), box.right + 10, y, Style(32), room, LEFT)
        x = box.right + 36 + width

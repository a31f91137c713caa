"""How to play: a few illustrated pages for each game."""

from discord import ButtonStyle

from okeybot.chat.actions import Tutorial
from okeybot.chat.ui.options import house_rule_title
from okeybot.chat.ui.paging import page_buttons, tell_page
from okeybot.chat.ui.parts import Picture, Screen, button, dotted, lines, row
from okeybot.chat.ui.words import name_tiles
from okeybot.features.learning.actions import TurnRules
from okeybot.features.learning.screens.rules import classic, yuzbir
from okeybot.features.learning.screens.rules.pages import OKEY, RulePage
from okeybot.paging import page_of
from okeybot.pictures import examples_picture
from okeybot.rules import GAMES
from okeybot.rules.options import Option, options_of
from okeybot.tables import OPTIONS, Options, TableInfo
from okeybot.text import Translator

RULEBOOKS = {"classic": classic.PAGES, "101": yuzbir.PAGES}


def rules_screen(game: str, number: int, info: TableInfo | None, _: Translator) -> Screen:
    """One page of a game's rules. A table's own rules stand above its game's first page."""
    paged, table = page_of(RULEBOOKS[game], number, 1), info.id if info else 0
    (page,) = paged.items
    assist = info.options.assist if info else True
    points = [_(point).replace(" †", "\u00a0†") for point in page.points_for(assist)]
    if page.lists_house_rules:
        declared = options_of(GAMES[game]).values()
        points += (_house_rule(each, True, _) for each in declared if each.house_rule)
    footnote = _("† Rules differ on this point, and this is okeybot's choice.")
    return Screen(
        _this_table(info.options, _)
        if info and info.options.game == game and not paged.number
        else None,
        lines(
            f"### {_(OPTIONS['game'].choices[game])} · {_(page.title)}",
            *(f"- {point}" for point in points),
        ),
        _picture(page, _),
        dotted(tell_page(paged, _), footnote if any("†" in each for each in points) else None),
        row(*page_buttons(paged, lambda to: TurnRules(game, to, table), _)),
        row(
            button(_("Tutorial"), Tutorial(game), ButtonStyle.success),
            *(
                button(_(OPTIONS["game"].choices[other]), TurnRules(other, 0, table))
                for other in GAMES
                if other != game
            ),
        ),
    )


def _this_table(options: Options, _: Translator) -> str:
    rules, declared = options.rules, options_of(options.rules)
    ordinary = {name: getattr(rules, name) for name in declared if not declared[name].house_rule}
    labels = [
        _(declared[name].choices[value])
        if value in declared[name].choices
        else _.ngettext("{count} hand", "{count} hands", rules.fixed_hands or 0)  # a contest's
        for name, value in ordinary.items()
        if value
    ]
    labels += [] if options.assist else [_(OPTIONS["assist"].choices[False])]
    house = [_house_rule(declared[name], getattr(rules, name), _) for name in rules.house_rules]
    return lines(
        "### " + _("At this table"),
        " · ".join([*labels, *([] if house else [_("No house rules")])]),
        *(f"- {rule}" for rule in house),
    )


def _house_rule(rule: Option, on: bool, _: Translator) -> str:
    """Name and explain a house rule, which may be a usual rule that is switched off."""
    about = _(rule.about) if on else _("Switched off at this table")
    return f"{house_rule_title(rule, on, _)}: {about}."


def _picture(page: RulePage, _: Translator) -> Picture:
    examples = [figure.example(_) for figure in page.figures]
    alt = " ".join(
        f"{each.caption}: {'; '.join(name_tiles(group, OKEY, _) for group in each.groups)}."
        for each in examples
    )
    return Picture("rules.png", examples_picture(examples, OKEY), alt)

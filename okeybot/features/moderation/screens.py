"""A moderator's screens: members, their matches, the question before each measure, and the log."""

from collections.abc import Iterable, Sequence

from discord.utils import format_dt

from okeybot.chat.codec import Action
from okeybot.chat.ui.name_lists import names_by_id
from okeybot.chat.ui.paging import page_buttons, tell_page
from okeybot.chat.ui.parts import (
    Item,
    Screen,
    beside,
    button,
    choice,
    dotted,
    escape_markdown,
    lines,
    menu,
    row,
    tab,
)
from okeybot.chat.ui.table_names import table_name
from okeybot.features.moderation.model import ModAction, ModLogEntry, Named, Profile
from okeybot.features.scores.model.records import PastMatch
from okeybot.features.scores.screens.history import tell_match
from okeybot.paging import Page
from okeybot.tables import TableInfo
from okeybot.text import N_, Translator

PEOPLE_A_PAGE, RULINGS_A_PAGE, MATCHES_A_PAGE = 20, 8, 4


class ShowPeople(Action, word="mod"):
    barred: bool = False
    page: int = 0


class ShowRulings(Action, word="mod-log"):
    page: int = 0


class ShowMember(Action, word="mod-member"):
    person: int


class ShowMatches(Action, word="mod-matches"):
    person: int
    page: int = 0


class ShowSheet(Action, word="mod-sheet"):
    person: int
    matches_page: int
    table: int
    page: int = 0


class Propose(Action, word="mod-ask"):
    measure: ModAction
    person: int
    table: int = 0


LABELS = {
    ModAction.REMOVE: N_("Remove from match"),
    ModAction.BAR: N_("Bar"),
    ModAction.LIFT: N_("Lift the bar"),
    ModAction.UNLIST: N_("Take off the boards"),
    ModAction.VOID: N_("Void"),
}
QUESTIONS = {
    ModAction.REMOVE: N_(
        "Remove {name} from that match? A computer takes the seat, and it counts as leaving."
    ),
    ModAction.BAR: N_(
        "Bar {name} from this server's tables, tournaments and daily deal? "
        "They can finish a running match unless you remove them."
    ),
    ModAction.LIFT: N_("Let {name} play in this server again?"),
    ModAction.UNLIST: N_(
        "Take {name} off this season's boards for good? Other people keep their results."
    ),
    ModAction.VOID: N_(
        "Void that match of {name} for good? It comes off everyone's boards and statistics, "
        "and ratings are worked out again."
    ),
}
DEEDS = {
    ModAction.REMOVE: N_("{moderator} removed {name} from a match"),
    ModAction.BAR: N_("{moderator} barred {name}"),
    ModAction.LIFT: N_("{moderator} lifted the bar on {name}"),
    ModAction.UNLIST: N_("{moderator} took {name} off the boards"),
    ModAction.VOID: N_("{moderator} voided a match of {name}"),
}


def people_screen(page: Page[Named], at: ShowPeople, _: Translator) -> Screen:
    choices = [
        choice(name, ShowMember(each.id or 0))
        for each, name in zip(page.items, _names(page.items, _), strict=True)
    ]
    nobody = _("Nobody is barred.") if at.barred else _("Nobody has played here yet.")
    hint = _("For any other member, name them in `/okey moderate`.")
    return Screen(
        lines(_title(_), None if choices else nobody, f"-# {hint}"),
        menu("member", _("Choose a member"), choices) if choices else None,
        tell_page(page, _),
        row(*page_buttons(page, lambda number: ShowPeople(at.barred, number), _)),
        _tabs(ShowPeople(at.barred), _),
    )


def rulings_screen(page: Page[ModLogEntry], _: Translator) -> Screen:
    people = list(dict.fromkeys(one for r in page.items for one in (r.moderator, r.person)))
    names = dict(zip(people, map(escape_markdown, _names(people, _)), strict=True))
    told = (
        dotted(
            _(DEEDS[each.measure], moderator=names[each.moderator], name=names[each.person]),
            format_dt(each.at, "R"),
        )
        for each in page.items
    )
    return Screen(
        _title(_),
        lines(*told) or _("No moderator has had to act yet."),
        tell_page(page, _),
        row(*page_buttons(page, ShowRulings, _)),
        _tabs(ShowRulings(), _),
    )


def member_screen(
    profile: Profile, running: Sequence[TableInfo], done: bool, _: Translator
) -> Screen:
    who = profile.person.id or 0

    def propose(measure: ModAction, table: int = 0) -> Item:
        return button(_(LABELS[measure]), Propose(measure, who, table))

    facts = dotted(
        _.ngettext("{count} match", "{count} matches", profile.matches),
        _("Barred from this server's tables") if profile.barred else None,
    )
    return Screen(
        lines(_title(_), f"**{_name(profile.person, _)}** · <@{who}>", f"-# {facts}"),
        "✅ " + _("Done, and noted in the log.") if done else None,
        *(
            beside(
                f"{table_name(info, _)} · <#{info.channel_id}>", propose(ModAction.REMOVE, info.id)
            )
            for info in running
        ),
        row(
            button(_("Their matches"), ShowMatches(who), enabled=profile.matches > 0),
            propose(ModAction.LIFT if profile.barred else ModAction.BAR),
        ),
        row(
            propose(ModAction.UNLIST) if profile.on_boards else None,
            button(_("Back"), ShowPeople()),
        ),
    )


def matches_screen(person: Named, page: Page[PastMatch], _: Translator) -> Screen:
    who = person.id or 0
    parts: list[str | Item | None] = []
    for match in page.items:
        void = Propose(ModAction.VOID, who, match.table_id)
        parts += (
            tell_match(match, None, _),
            row(
                button(_("Score sheet"), ShowSheet(who, page.number, match.table_id)),
                button(_(LABELS[ModAction.VOID]), void, enabled=not match.void),
            ),
        )
    return Screen(
        lines(_title(_), _("The matches of {name} in this server", name=_name(person, _))),
        *parts,
        tell_page(page, _),
        row(
            button(_("Back"), ShowMember(who)),
            *page_buttons(page, lambda number: ShowMatches(who, number), _),
        ),
    )


def question(at: Propose, person: Named, match: PastMatch | None, _: Translator) -> str:
    told = tell_match(match, None, _) if match else None
    return lines(_(QUESTIONS[at.measure], name=_name(person, _)), told)


def _title(_: Translator) -> str:
    return "### 🛡️ " + _("Moderation")


def _tabs(chosen: Action, _: Translator) -> Item | None:
    tabs = {_("Players"): ShowPeople(), _("Barred"): ShowPeople(True), _("Log"): ShowRulings()}
    return row(*(tab(label, does, chosen=does == chosen) for label, does in tabs.items()))


def _names(people: Iterable[Named], _: Translator) -> list[str]:
    """Someone who is not on record goes by their id."""
    return names_by_id([(each.id, each.name or str(each.id or "")) for each in people], _)


def _name(person: Named, _: Translator) -> str:
    return escape_markdown(_names([person], _)[0])

"""A moderator's screens: the lists, a member, their matches, and each question."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from babel.dates import format_date
from discord.utils import format_dt

from okeybot.chat.codec import Action
from okeybot.chat.ui.name_lists import names_by_id
from okeybot.chat.ui.paging import page_buttons, tell_page
from okeybot.chat.ui.parts import (
    Item,
    Part,
    Screen,
    beside,
    button,
    choice,
    dotted,
    escape_markdown,
    lines,
    mentions,
    menu,
    row,
    tab,
)
from okeybot.chat.ui.table_names import table_name
from okeybot.features.moderation.actions import (
    LiftNamelessBar,
    Moderate,
    ShowBars,
    ShowLog,
    ShowMatches,
    ShowMember,
    ShowModSheet,
    ShowPlayers,
)
from okeybot.features.moderation.model import Bar, ModAction, ModLogEntry, Named, Profile
from okeybot.features.scores.model.records import PastMatch
from okeybot.features.scores.screens.history import tell_match
from okeybot.paging import Page
from okeybot.tables import TableInfo
from okeybot.text import N_, Translator

PEOPLE_A_PAGE, ENTRIES_A_PAGE, MATCHES_A_PAGE = 15, 8, 3

Refused = Mapping[Moderate, str]  # decisions that get no button, each with the reason

TABS = {ShowPlayers: N_("Players"), ShowBars: N_("Barred"), ShowLog: N_("Log")}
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
        "They leave its tournaments, and can finish a running match unless you remove them."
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


def players_screen(page: Page[Named], _: Translator) -> Screen:
    names = _names(page.items, _)
    choices = [choice(names[each], ShowMember(each.id or 0)) for each in page.items]
    return _list_screen(
        page,
        ShowPlayers,
        _,
        menu("member", _("Choose a member"), choices)
        if choices
        else _("Nobody has played here yet."),
        "-# " + _("For any other member, name them in `/okey moderate`."),
    )


def bars_screen(page: Page[Bar], _: Translator) -> Screen:
    names = _names((bar.person for bar in page.items), _)
    choices = [
        choice(
            names[bar.person],
            ShowMember(bar.person.id) if bar.person.id else LiftNamelessBar(bar.mark),
            more=_(
                "Barred on {date}", date=format_date(bar.at, locale=_.language.replace("-", "_"))
            ),
        )
        for bar in page.items
    ]
    listed = menu("member", _("Choose a member"), choices) if choices else _("Nobody is barred.")
    return _list_screen(page, ShowBars, _, listed)


def log_screen(page: Page[ModLogEntry], _: Translator) -> Screen:
    people = (one for each in page.items for one in (each.moderator, each.person))
    names = {person: escape_markdown(name) for person, name in _names(people, _).items()}
    told = (
        dotted(
            _(DEEDS[each.kind], moderator=names[each.moderator], name=names[each.person]),
            format_dt(each.at, "R"),
        )
        for each in page.items
    )
    return _list_screen(page, ShowLog, _, lines(*told) or _("No moderator has had to act yet."))


def member_screen(
    profile: Profile, running: Sequence[TableInfo], refused: Refused, done: bool, _: Translator
) -> Screen:
    who = profile.person.id or 0
    bar = Moderate(ModAction.LIFT if profile.barred else ModAction.BAR, who)
    unlist = Moderate(ModAction.UNLIST, who)
    facts = dotted(
        mentions(who),
        _.ngettext("{count} match", "{count} matches", profile.matches),
        _("Barred from this server's tables") if profile.barred else None,
    )

    def seat(info: TableInfo) -> Part:
        remove, table = Moderate(ModAction.REMOVE, who, info.id), table_name(info, _)
        text = lines(f"<#{info.channel_id}> · {table}", _reason(remove, refused))
        return beside(text, offer) if (offer := _offer(remove, refused, _)) else text

    return Screen(
        lines(f"### 🛡️ {_name(profile.person, _)}", f"-# {facts}"),
        "✅ " + _("Done, and noted in the log.") if done else None,
        *map(seat, running),
        _reason(bar, refused),
        row(_offer(bar, refused, _), _offer(unlist, refused, _) if profile.on_boards else None),
        row(
            button(_("Their matches"), ShowMatches(who)) if profile.matches else None,
            button(_("Back"), ShowPlayers()),
        ),
    )


def matches_screen(person: Named, page: Page[PastMatch], refused: Refused, _: Translator) -> Screen:
    who = person.id or 0
    parts: list[Part | None] = []
    for match in page.items:
        void = Moderate(ModAction.VOID, who, match.table_id)
        sheet = button(_("Score sheet"), ShowModSheet(who, page.number, match.table_id))
        parts += (
            lines(tell_match(match, None, _), None if match.void else _reason(void, refused)),
            row(sheet, _offer(void, refused, _)),
        )
    return Screen(
        lines("### 🛡️ " + _("Matches of {name}", name=_name(person, _)), tell_page(page, _)),
        *parts,
        row(
            button(_("Back"), ShowMember(who)),
            *page_buttons(page, lambda number: ShowMatches(who, number), _),
        ),
    )


def question(kind: ModAction, person: Named, match: PastMatch | None, _: Translator) -> str:
    told = tell_match(match, None, _) if match else None
    return lines(told, _(QUESTIONS[kind], name=_name(person, _)))


def _list_screen(
    page: Page[Any], turn: Callable[[int], Action], _: Translator, *parts: Part
) -> Screen:
    return Screen(
        "### 🛡️ " + _("Moderation"),
        row(*(tab(_(label), kind(), chosen=kind is turn) for kind, label in TABS.items())),
        *parts,
        tell_page(page, _),
        row(*page_buttons(page, turn, _)),
    )


def _offer(action: Moderate, refused: Refused, _: Translator) -> Item | None:
    return None if action in refused else button(_(LABELS[action.kind]), action)


def _reason(action: Moderate, refused: Refused) -> str | None:
    return f"-# {refused[action]}" if action in refused else None


def _names(people: Iterable[Named], _: Translator) -> dict[Named, str]:
    """Each person's name, with look-alikes told apart."""
    distinct = list(dict.fromkeys(people))
    given = [(each.id, each.name if each.id else _("(data erased)")) for each in distinct]
    return dict(zip(distinct, names_by_id(given, _), strict=True))


def _name(person: Named, _: Translator) -> str:
    return escape_markdown(_names([person], _)[person])

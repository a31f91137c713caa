"""A moderator's screens: members, their matches, the question before each measure, and the log."""

from collections.abc import Iterable, Sequence
from enum import Enum

from discord import ButtonStyle
from discord.utils import format_dt

from okeybot.chat.codec import Action
from okeybot.chat.parts import Item, Screen, beside, button, choice, lines, menu, note, plain, row
from okeybot.chat.screens.browsing import dotted, names_by_id, page_buttons, tab, tell_page
from okeybot.chat.screens.history import tell_match
from okeybot.chat.screens.several import table_name
from okeybot.tables import TableInfo
from okeybot.tables.moderation import Denied, Measure, Named, Profile, Ruling
from okeybot.tables.records import Page, PastMatch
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
    measure: Measure
    person: int
    table: int = 0


class Decide(Propose, word="mod-do"): ...


DENIALS: dict[Enum, str] = {
    Denied.BARRED: N_("You are barred from this server's tables: ask a moderator."),
    Denied.ONESELF: N_("You cannot do that to yourself: ask another moderator."),
    Denied.OWN_MATCH: N_("That is a match of your own: ask another moderator."),
    Denied.NO_MATCH: N_("That match is not on record in this server."),
    Denied.STILL_RUNNING: N_("That match is still running: close it with `/okey end` first."),
    Denied.OLD_SEASON: N_("That match belongs to a closed season, whose results are final."),
    Denied.DONE: N_("That has been done already."),
}
LABELS = {
    Measure.REMOVE: N_("Remove from match"),
    Measure.BAR: N_("Bar"),
    Measure.LIFT: N_("Lift the bar"),
    Measure.UNLIST: N_("Take off the boards"),
    Measure.VOID: N_("Void"),
}
QUESTIONS = {
    Measure.REMOVE: N_(
        "Remove {name} from that match? A computer takes the seat, and it counts as leaving."
    ),
    Measure.BAR: N_(
        "Bar {name} from this server's tables, tournaments and daily deal? "
        "They can finish a running match unless you remove them."
    ),
    Measure.LIFT: N_("Let {name} play in this server again?"),
    Measure.UNLIST: N_(
        "Take {name} off this season's boards for good? Other people keep their results."
    ),
    Measure.VOID: N_(
        "Void that match of {name} for good? It comes off everyone's boards and statistics, "
        "and ratings are worked out again."
    ),
}
DEEDS = {
    Measure.REMOVE: N_("{moderator} removed {name} from a match"),
    Measure.BAR: N_("{moderator} barred {name}"),
    Measure.LIFT: N_("{moderator} lifted the bar on {name}"),
    Measure.UNLIST: N_("{moderator} took {name} off the boards"),
    Measure.VOID: N_("{moderator} voided a match of {name}"),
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


def rulings_screen(page: Page[Ruling], _: Translator) -> Screen:
    people = list(dict.fromkeys(one for r in page.items for one in (r.moderator, r.person)))
    names = dict(zip(people, map(plain, _names(people, _)), strict=True))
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

    def propose(measure: Measure, table: int = 0) -> Item:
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
                f"{table_name(info, _)} · <#{info.channel_id}>", propose(Measure.REMOVE, info.id)
            )
            for info in running
        ),
        row(
            button(_("Their matches"), ShowMatches(who), enabled=profile.matches > 0),
            propose(Measure.LIFT if profile.barred else Measure.BAR),
        ),
        row(
            propose(Measure.UNLIST) if profile.on_boards else None,
            button(_("Back"), ShowPeople()),
        ),
    )


def matches_screen(person: Named, page: Page[PastMatch], _: Translator) -> Screen:
    who = person.id or 0
    parts: list[str | Item | None] = []
    for match in page.items:
        void = Propose(Measure.VOID, who, match.table_id)
        parts += (
            tell_match(match, None, _),
            row(
                button(_("Score sheet"), ShowSheet(who, page.number, match.table_id)),
                button(_(LABELS[Measure.VOID]), void, enabled=not match.void),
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


def question_screen(at: Propose, person: Named, match: PastMatch | None, _: Translator) -> Screen:
    return note(
        lines(
            _(QUESTIONS[at.measure], name=_name(person, _)),
            tell_match(match, None, _) if match else None,
        ),
        button(_(LABELS[at.measure]), Decide(**vars(at)), ButtonStyle.danger),
        button(_("Cancel"), ShowMember(at.person)),
    )


def _title(_: Translator) -> str:
    return "### 🛡️ " + _("Moderation")


def _tabs(chosen: Action, _: Translator) -> Item | None:
    tabs = {_("Players"): ShowPeople(), _("Barred"): ShowPeople(True), _("Log"): ShowRulings()}
    return row(*(tab(label, does, chosen=does == chosen) for label, does in tabs.items()))


def _names(people: Iterable[Named], _: Translator) -> list[str]:
    """Someone who is not on record goes by their id."""
    return names_by_id([(each.id, each.name or str(each.id or "")) for each in people], _)


def _name(person: Named, _: Translator) -> str:
    return plain(_names([person], _)[0])

"""A table before its first deal: the lobby, and the private note of someone who waits in it."""

from collections.abc import Mapping
from dataclasses import replace

from discord import ButtonStyle

from okeybot.chat.actions import MyRack, ShowRules, Start
from okeybot.chat.codec import Action
from okeybot.chat.places import channel_mention
from okeybot.chat.ui.options import summary
from okeybot.chat.ui.parts import (
    Choice,
    Item,
    Part,
    Screen,
    button,
    choice,
    dotted,
    lines,
    menu,
    row,
)
from okeybot.chat.ui.table_names import named
from okeybot.chat.ui.words import name_of, there_link
from okeybot.features.lobby.actions import (
    CallPlayers,
    ChooseGame,
    ChooseSide,
    Join,
    JoinInDms,
    ShowOptions,
    UnseatLast,
    UsePreset,
)
from okeybot.features.lobby.model import QUICK_GAMES, days_for, minutes_for
from okeybot.features.play.actions import JoinQueue, Leave
from okeybot.features.play.screens.onlookers import tell_queue
from okeybot.features.scores.model.ratings import why_unrated
from okeybot.features.scores.screens.rated import tell_rated
from okeybot.features.settings.screens.presets import key_of
from okeybot.pictures.sides import SIDES
from okeybot.tables import Options, Role, TableInfo
from okeybot.tables.lobby import host_of, who_gets_up
from okeybot.text import Translator


def lobby_screen(
    info: TableInfo, _: Translator, presets: Mapping[str, Options] | None = None, *, clocks: bool
) -> Screen:
    options, rules = info.options, info.options.rules
    order = sorted(rules.all_seats, key=lambda seat: seat % 2 * rules.partners)
    complete = not (info.people(Role.INVITED) or (info.free_seats and not info.private))
    lit, grey = ButtonStyle.success, ButtonStyle.secondary
    screen = Screen(
        lines(
            "## " + _("Okey table"),
            summary(options, _, clocks=clocks),
            f"-# ⏱️ {tell_length(info, _)} {tell_if_rated(info, _)}",
        ),
        lines(*(_seat(info, seat, _) for seat in order), *(f"-# {tip}" for tip in _tips(info, _))),
        row(
            button(_("Join"), Join(info.id), grey if complete else lit),
            button(_("Join in DMs"), JoinInDms(info.id)),
            button(_("Start"), Start(info.id), lit if complete else grey),
        ),
        _game_menu(info, presets or {}, _),
        _more_menu(info, _),
    )
    return named(screen, info, _)


def waiting_screen(info: TableInfo, person_id: int, notice: str, _: Translator) -> Screen:
    """The private screen that stands in for a rack until the deal.

    After a restart, only My rack can replace it.
    """
    if host_of(info).id == person_id:
        text = _("You are the host. Press **Start** when everyone has joined.")
        if info.rematch:
            text = _("The rematch starts when everyone has joined, or when you press **Start**.")
        tip = _("The table is in {channel}.", channel=channel_mention(info.channel_id))
        hosting = row(
            button(_("Start"), Start(info.id), ButtonStyle.success),
            button(_("Options"), ShowOptions(info.id)),
        )
    else:
        text = _("You have a seat. Your rack appears here when the match starts.")
        tip = _("If the host is silent for two minutes, you can press **Start** on the table.")
        hosting = None
    screen = Screen(
        lines(text, f"-# {tip}", notice),
        hosting,
        *(_getting_up(info, _) if hosting else ()),
        row(button(_("My rack"), MyRack(info.id)), there_link(info, _)),
    )
    return named(screen, info, _)


def _getting_up(info: TableInfo, _: Translator) -> list[Part | None]:
    if (last := who_gets_up(info)) is None:
        return []
    text = _(
        "{name} is next for a seat, and {other} came last.",
        name=name_of(info, info.queue[0]),
        other=name_of(info, last),
    )
    return [text, row(button(_("Last place gets up"), UnseatLast(info.id)))]


def tell_length(info: TableInfo, _: Translator) -> str:
    """How long the match takes with the people who are here or invited, and with a full table."""
    if info.options.slow:
        return _.ngettext(
            "About {count} day, at three turns a day.",
            "About {count} days, at three turns a day.",
            days_for(info.options),
        )
    least, most = (minutes_for(info.options, people) for people in _company(info, info.options))
    if least == most:
        return _("About {minutes} min.", minutes=least)
    return _("About {minutes} min, or {most} if the seats fill.", minutes=least, most=most)


def tell_if_rated(info: TableInfo, _: Translator) -> str:
    """Whether the match is rated once its guests have joined, since their Join may deal it."""
    come = (replace(each, role=Role.SEATED) for each in info.people(Role.SEATED, Role.INVITED))
    whole = replace(info, participants=tuple(come))
    if why_unrated(info) and not why_unrated(whole):
        return _("It will be rated if the guests join.")
    return tell_rated(whole, _)


def game_choice(
    label: str, options: Options, company: tuple[int, int], does: Action, _: Translator
) -> Choice:
    """An entry of the Game menu, with its length for the fewest and the most people."""
    least, most = (minutes_for(options, people) for people in company)
    minutes = least if least == most else f"{least}–{most}"
    length = _("{minutes} min", minutes=minutes)
    if options.slow and company != (1, 1):
        length = _.ngettext("{count} day", "{count} days", days_for(options))
    return choice(dotted(label, length), does)


def _company(info: TableInfo, options: Options) -> tuple[int, int]:
    """The fewest and the most people that the match may start with."""
    here = len(info.people(Role.SEATED, Role.INVITED))
    return here, here if info.private else options.rules.seats


def _game_menu(info: TableInfo, presets: Mapping[str, Options], _: Translator) -> Item:
    games: list[tuple[str, Options, Action]] = [
        (_(game.label), info.options.choosing(**game.values), ChooseGame(info.id, name))
        for name, game in QUICK_GAMES.items()
    ]
    games += [(name, each, UsePreset(info.id, key_of(name))) for name, each in presets.items()]
    choices = (game_choice(name, each, _company(info, each), does, _) for name, each, does in games)
    return menu("game", _("Game"), choices)


def _more_menu(info: TableInfo, _: Translator) -> Item:
    sides = enumerate(SIDES if info.options.rules.partners else ())
    may_call = info.free_seats and not info.private
    choices = [
        *(choice(_(side.label), ChooseSide(info.id, number)) for number, side in sides),
        choice(_("Options"), ShowOptions(info.id)),
        *([choice(_("Call players"), CallPlayers(info.id))] if may_call else []),
        *([choice(_("I'm next"), JoinQueue(info.id))] if not info.free_seats else []),
        *([choice(_("Last place gets up"), UnseatLast(info.id))] if who_gets_up(info) else []),
        choice(_("How to play"), ShowRules(info.options.game, table=info.id)),
        choice(_("Leave"), Leave(info.id)),
    ]
    return menu("lobby", _("More…"), choices)


def _seat(info: TableInfo, seat: int, _: Translator) -> str:
    side = f"{SIDES[seat % 2].emoji} " if info.options.rules.partners else ""
    if guest := next((each for each in info.people(Role.INVITED) if each.seat == seat), None):
        return f"{side}⏳ " + _("Kept for {name}", name=name_of(info, guest))
    if person := info.in_seat(seat):
        name = f"**{name_of(info, person)}**"
        return side + ("👑 " + _("{name}, host", name=name) if person.host else f"🙂 {name}")
    if info.private:
        return f"{side}🤖 " + _("{name} (computer)", name=name_of(info, seat))
    return f"{side}🪑 " + _("Free, or {name} (computer)", name=name_of(info, seat))


def _tips(info: TableInfo, _: Translator) -> list[str]:
    tips = [tell_queue(info, _)] if info.queue else []
    if info.private:
        tips.append("🔒 " + _("Only those who are invited may join."))
    if info.rematch:
        tips.append(_("The rematch starts when everyone has joined."))
    elif info.options.rules.partners:
        tips.append(_("**More…** lets you choose your side."))
    if info.options.slow:
        tips.append(_("A game by the day: racks go to DMs, and this lobby waits 24 hours."))
    return tips

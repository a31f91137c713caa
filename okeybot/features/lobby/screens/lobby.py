"""A table before its first deal, and after it has closed."""

from functools import partial

from discord import ButtonStyle

from okeybot.chat.actions import AtTable, MyRack, ShowRules, Start
from okeybot.chat.places import channel_mention
from okeybot.chat.ui.options import house_rule_menus, option_menus, summary
from okeybot.chat.ui.parts import Item, Screen, button, choice, lines, menu, row
from okeybot.chat.ui.table_names import named
from okeybot.chat.ui.words import LEVELS, name_of, raw_name, there_link
from okeybot.core.server import Server
from okeybot.features.lobby.actions import (
    ChooseSide,
    Join,
    JoinInDms,
    Remove,
    SetOption,
    ShowOptions,
)
from okeybot.features.play.actions import Leave
from okeybot.features.scores.screens.rated import tell_rated
from okeybot.features.settings.screens.presets import NamePreset, key_of
from okeybot.pictures.sides import SIDES
from okeybot.rules.length import expected_turns
from okeybot.tables import Options, Role, TableInfo
from okeybot.text import Translator

PERSON_TURN, COMPUTER_TURN = 9, 1  # seconds: two taps of 4 s and the wait between hands; a pause
TURNS_A_DAY = 3  # for each person at a game by the day


class TakeOver(AtTable, word="take-over"): ...


class CallPlayers(AtTable, word="call"): ...


class TurnOptions(AtTable, word="options-page"):
    house_rules: bool = False


class PickPreset(AtTable, word="pick-preset"): ...


def lobby_screen(info: TableInfo, _: Translator, *, clocks: bool) -> Screen:
    options, rules = info.options, info.options.rules
    order = sorted(rules.all_seats, key=lambda seat: seat % 2 * rules.partners)
    sides = (
        button(_(side.label), ChooseSide(info.id, number), emoji=side.emoji)
        for number, side in enumerate(SIDES if rules.partners else ())
    )
    may_call = info.free_seats and not info.private
    screen = Screen(
        lines(
            "## " + _("Okey table"),
            summary(options, _, clocks=clocks),
            f"-# ⏱️ {tell_length(info, _)} {tell_rated(info, _)}",
        ),
        lines(*(_seat(info, seat, _) for seat in order), *(f"-# {tip}" for tip in _tips(info, _))),
        row(
            button(_("Join"), Join(info.id), ButtonStyle.primary),
            button(_("Join in DMs"), JoinInDms(info.id)),
            button(_("Leave"), Leave(info.id)),
        ),
        row(*sides),
        row(
            *_host_buttons(info, _),
            button(_("How to play"), ShowRules(options.game, table=info.id)),
        ),
        row(button(_("Call players"), CallPlayers(info.id)) if may_call else None),
    )
    return named(screen, info, _)


def tell_length(info: TableInfo, _: Translator) -> str:
    """With those who sit there now or are invited, and computers in the other seats."""
    rules = info.options.rules
    rounds, free = expected_turns(rules) / rules.seats, len(info.free_seats)
    if info.options.slow:
        days = max(1, round(rounds / TURNS_A_DAY))
        return _.ngettext(
            "About {count} day, at three turns a day.",
            "About {count} days, at three turns a day.",
            days,
        )

    def minutes(computers: int) -> int:
        exact = rounds * ((rules.seats - computers) * PERSON_TURN + computers * COMPUTER_TURN) / 60
        step = 5 if exact > 10 else 1
        return max(1, step * round(exact / step))

    if info.private or minutes(free) == minutes(0):
        return _("About {minutes} min.", minutes=minutes(free))
    return _(
        "About {minutes} min, or {most} if the seats fill.", minutes=minutes(free), most=minutes(0)
    )


def _seat(info: TableInfo, seat: int, _: Translator) -> str:
    side = f"{SIDES[seat % 2].emoji} " if info.options.rules.partners else ""
    if guest := next((each for each in info.people(Role.INVITED) if each.seat == seat), None):
        return f"{side}⏳ " + _("Kept for {name}", name=name_of(info, guest))
    if (person := info.in_seat(seat)) is None:
        level = _(LEVELS[info.options.bots])
        return f"{side}🪑 " + _("Free, or {name} ({level})", name=name_of(info, seat), level=level)
    name = f"**{name_of(info, person)}**"
    return side + ("👑 " + _("{name}, host", name=name) if person.host else f"🙂 {name}")


def _tips(info: TableInfo, _: Translator) -> list[str]:
    tips = []
    if info.private:
        tips.append("🔒 " + _("Only those who are invited may join."))
    if info.rematch:
        tips.append(_("The rematch starts when everyone has joined."))
    if len(info.people()) < info.options.rules.seats:
        tips.append(_("Computers fill the empty seats when the host presses Start."))
    if info.options.slow:
        tips.append(_("A game by the day: racks go to DMs, and this lobby waits 24 hours."))
    return tips


def options_screen(info: TableInfo, _: Translator) -> Screen:
    guests = [
        choice(f"{person.seat + 1}. {raw_name(info, person)}", Remove(info.id, person.id))
        for person in info.people(Role.SEATED, Role.INVITED)
        if not person.host
    ]
    return Screen(
        lines("### " + _("Table options"), f"-# {summary(info.options, _)}"),
        *option_menus(info.options, partial(SetOption, info.id), _),
        menu("remove", _("Remove someone"), guests) if guests else None,
        row(
            button(_("Start"), Start(info.id), ButtonStyle.success),
            button(_("House rules"), TurnOptions(info.id, house_rules=True)),
            button(_("Presets"), PickPreset(info.id)),
        ),
    )


def house_rules_screen(info: TableInfo, _: Translator) -> Screen:
    return Screen(
        "### " + _("House rules"),
        *house_rule_menus(info.options, partial(SetOption, info.id), _),
        row(
            button(_("Start"), Start(info.id), ButtonStyle.success),
            button(_("Back"), TurnOptions(info.id)),
        ),
    )


def waiting_screen(info: TableInfo, notice: str, _: Translator, *, host: bool) -> Screen:
    """The lobby may be out of sight. After a restart, only My rack can replace this note."""
    if host:
        text = _("You are the host. Press **Start** when everyone has joined.")
        if info.rematch:
            text = _("The rematch starts when everyone has joined, or when you press **Start**.")
        tip = _("The table is in {channel}.", channel=channel_mention(info.channel_id))
        buttons = _host_buttons(info, _)
    else:
        text = _("You have a seat. Your rack appears here when the match starts.")
        tip = _("If the host is silent for two minutes, you can take over.")
        buttons = [button(_("Take over"), TakeOver(info.id))]
    return Screen(
        lines(text, f"-# {tip}", notice),
        row(*buttons),
        row(button(_("My rack"), MyRack(info.id)), there_link(info, _)),
    )


def _host_buttons(info: TableInfo, _: Translator) -> list[Item]:
    return [
        button(_("Start"), Start(info.id), ButtonStyle.success),
        button(_("Options"), ShowOptions(info.id)),
    ]


class UsePreset(AtTable, word="use-preset"):
    key: int | None = None  # None is the standard game


def picking_screen(info: TableInfo, server: Server, manager: bool, _: Translator) -> Screen:
    standard = choice(
        _("Standard game"), UsePreset(info.id), more=summary(Options(game=info.options.game), _)
    )
    saved = (choice(name, UsePreset(info.id, key_of(name))) for name in server.presets)
    return Screen(
        lines("### " + _("Presets"), "-# " + _("A server's managers keep them in `/okey server`.")),
        menu("preset", _("Use a preset"), [standard, *saved]),
        row(
            button(_("Save as a preset"), NamePreset(info.id)) if manager else None,
            button(_("Back"), TurnOptions(info.id)),
        ),
    )

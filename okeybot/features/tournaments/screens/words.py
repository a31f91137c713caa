"""A tournament in words, for all of its screens."""

import json
from datetime import datetime, timedelta
from itertools import accumulate

from babel.dates import format_timedelta
from discord.utils import format_dt

from okeybot.chat.ui.names import told_apart
from okeybot.chat.ui.options import summary
from okeybot.chat.ui.parts import countdown, dotted, escape_markdown, lines
from okeybot.chat.ui.words import url_of
from okeybot.features.tournaments.model import Entrant, Phase, Tournament
from okeybot.tables import Address
from okeybot.text import N_, Translator

PHASES = {
    Phase.SIGN_UP: N_("Sign-up is open"),
    Phase.CHECK_IN: N_("Check-in is open"),
    Phase.FINISHED: N_("Final standings"),
    Phase.CANCELLED: N_("This tournament was cancelled."),
    Phase.DESERTED: N_("Too few people took part, so this tournament is off."),
}


def raw_title(tournament: Tournament, _: Translator) -> str:
    return tournament.name or _("Okey tournament")


def title(tournament: Tournament, _: Translator) -> str:
    return escape_markdown(raw_title(tournament, _))


def heading(tournament: Tournament, _: Translator) -> str:
    return lines(f"### 🏆 {title(tournament, _)}", f"-# {tell_format(tournament, _)}")


def tell_format(tournament: Tournament, _: Translator) -> str:
    options = tournament.table_options.changed(hints=tournament.options.hints)
    game, *rest = summary(options, _).split(" · ")
    return dotted(game, tell_shape(tournament.rounds, tournament.final, _), *rest)


def tell_shape(rounds: int, final: bool, _: Translator) -> str:
    if final:
        return _.ngettext("{count} round and a final", "{count} rounds and a final", rounds)
    return _.ngettext("{count} round", "{count} rounds", rounds)


def tell_length(tournament: Tournament, _: Translator) -> str:
    step = timedelta(minutes=5)
    length = max(1, round(tournament.length / step)) * step
    locale = _.language.replace("-", "_")
    said = format_timedelta(length, threshold=3, locale=locale)
    return "⏱️ " + _("Expected length: about {length}", length=said)


def tell_start(tournament: Tournament, _: Translator) -> str:
    if tournament.starts_at is None:
        return "🕘 " + _("It starts when the organiser presses **Begin**.")
    return "🕘 " + _("It starts {when}.", when=_moment(tournament.starts_at))


def _moment(moment: datetime) -> str:
    return f"{format_dt(moment, 'f')} ({countdown(moment)})"


def tell_round(tournament: Tournament, _: Translator) -> str:
    if tournament.round > tournament.rounds:
        return _("The final")
    return _("Round {number} of {rounds}", number=tournament.round, rounds=tournament.rounds)


def tell_phase(tournament: Tournament, _: Translator) -> str:
    return _(PHASES[tournament.phase]) if tournament.phase in PHASES else tell_round(tournament, _)


def names_in(tournament: Tournament, _: Translator) -> dict[Entrant, str]:
    names = told_apart((each.name for each in tournament.entrants), _)
    return dict(zip(tournament.entrants, names, strict=True))


def mention(person_id: int) -> str:
    return f"<@{person_id}>"


def url_to(tournament: Tournament) -> str:
    channel_id, message_id = tournament.channel_id, tournament.message_id
    place = Address(channel_id, message_id) if message_id else channel_id
    return url_of(tournament.server_id, place)


def listed(items: list[str], room: int, between: str = ", ") -> str:
    """As many as fit in `room` bytes of a message, and then how many more there are."""
    sizes = accumulate(len(json.dumps(each + between)) - 2 for each in items)
    shown = [each for each, size in zip(items, sizes, strict=True) if size <= room]
    return between.join(shown + [f"+{len(items) - len(shown)}"] * (shown != items))

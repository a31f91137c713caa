"""A tournament in words, for all of its screens."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from babel.dates import format_datetime, format_timedelta
from discord.utils import format_dt

from okeybot.chat.permissions import Lacking
from okeybot.chat.ui.name_lists import listed_names
from okeybot.chat.ui.options import summary
from okeybot.chat.ui.parts import Item, countdown, dotted, escape_markdown, lines, link
from okeybot.chat.ui.words import url_of
from okeybot.features.tournaments.model import Entrant, Phase, Tournament
from okeybot.tables import Address
from okeybot.text import N_, Translator

PHASES = {
    Phase.PLANNED: N_("Sign-up opens two days ahead"),
    Phase.SIGN_UP: N_("Sign-up is open"),
    Phase.CHECK_IN: N_("Check-in is open"),
    Phase.FINISHED: N_("Final standings"),
    Phase.CANCELLED: N_("This tournament was cancelled."),
    Phase.DESERTED: N_("Too few people took part, so this tournament is off."),
    Phase.SKIPPED: N_("I was offline at the starting time, so this night is skipped."),
}


def raw_title(tournament: Tournament, _: Translator) -> str:
    return tournament.name or (_("Okey night") if tournament.weekly else _("Okey tournament"))


def title(tournament: Tournament, _: Translator) -> str:
    return escape_markdown(raw_title(tournament, _))


def heading(tournament: Tournament, _: Translator) -> str:
    return lines(f"### 🏆 {title(tournament, _)}", f"-# {tell_format(tournament, _)}")


def tell_format(tournament: Tournament, _: Translator) -> str:
    options = tournament.table_options.changed(hints=tournament.options.hints)
    game, *rest = summary(options, _).split(" · ")
    return dotted(game, tell_shape(tournament.rounds, tournament.has_final, _), *rest)


def tell_shape(rounds: int, final: bool, _: Translator) -> str:
    if final:
        return _.ngettext("{count} round and a final", "{count} rounds and a final", rounds)
    return _.ngettext("{count} round", "{count} rounds", rounds)


def tell_length(tournament: Tournament, _: Translator) -> str:
    step = timedelta(minutes=5)
    length = max(1, round(tournament.length / step)) * step
    said = format_timedelta(length, threshold=3, locale=_locale(_))
    return "⏱️ " + _("Expected length: about {length}", length=said)


def tell_start(tournament: Tournament, _: Translator) -> str:
    if (starts_at := tournament.starts_at) is None:
        return "🕘 " + _("It starts when the organiser presses **Begin**.")
    when = f"{format_dt(starts_at, 'F')} ({countdown(starts_at)})"
    return lines(
        "🕘 " + _("It starts {when}.", when=when),
        "🔁 " + _("It repeats every week.") if tournament.weekly else None,
    )


def on_the_clock(moment: datetime, pattern: str, _: Translator) -> str:
    """Spell a moment as its own zone shows it, for labels, which cannot hold a timestamp."""
    return format_datetime(moment, pattern, tzinfo=moment.tzinfo, locale=_locale(_))


def _locale(_: Translator) -> str:
    return _.language.replace("-", "_")


def tell_round(tournament: Tournament, _: Translator) -> str:
    if tournament.round > tournament.rounds:
        return _("The final")
    return _("Round {number} of {rounds}", number=tournament.round, rounds=tournament.rounds)


def tell_phase(tournament: Tournament, _: Translator) -> str:
    return _(PHASES[tournament.phase]) if tournament.phase in PHASES else tell_round(tournament, _)


def tell_no_threads(missing: Lacking, _: Translator) -> str | None:
    if not missing:
        return None
    return "-# " + _(
        "Without {permissions} I cannot give each table a thread, so all will be in the channel.",
        permissions=missing.spelled(_),
    )


def names_in(tournament: Tournament, _: Translator) -> dict[Entrant, str]:
    names = listed_names((each.name for each in tournament.entrants), _)
    return dict(zip(tournament.entrants, names, strict=True))


def url_to(tournament: Tournament) -> str:
    channel_id, message_id = tournament.channel_id, tournament.message_id
    place = Address(channel_id, message_id) if message_id else channel_id
    return url_of(tournament.server_id, place)


def link_to(tournament: Tournament, _: Translator) -> Item:
    return link(_("Go there"), url_to(tournament))


def first_of(items: Sequence[str], most: int, between: str = ", ") -> str:
    """Join the first items, and say how many more there are."""
    more = [f"+{len(items) - most}"] if len(items) > most else []
    return between.join([*items[:most], *more])

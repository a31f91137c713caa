"""Seats, moves and scores in words, for every screen of a table."""

from collections.abc import Iterable, Sequence
from itertools import groupby, islice
from operator import attrgetter
from threading import Lock

from cachetools import TTLCache, cached

from okeybot.chat.ui.emojis import TileEmojis
from okeybot.chat.ui.names import computer_names, told_apart
from okeybot.chat.ui.parts import Item, escape_markdown, link
from okeybot.chat.ui.scores import score_line, signed
from okeybot.pictures import Plate
from okeybot.rules import Draw, Event, Lay, Open, PublicView
from okeybot.rules.events import PenalisedThrow
from okeybot.rules.yuzbir.scoring import PENALTY
from okeybot.solver.yuzbir import Meld, worth_of
from okeybot.tables import Address, Closing, Onlooker, Participant, Role, TableInfo
from okeybot.text import N_, Translator, translator
from okeybot.tiles import Tile
from okeybot.tiles.names import tile_name

LEVELS = {"easy": N_("easy"), "normal": N_("normal"), "hard": N_("hard"), "expert": N_("expert")}

MOST_MARKS = 5  # tiles shown for one kind of move; more would crowd the line and the message

# By the move's word.
DEEDS = {
    "take": N_("took {tile}"),
    "putback": N_("put it back"),
    "lay": N_("laid {tile}"),
    "layoff": N_("laid off {tile}"),
    "swap": N_("swapped {tile} for an okey"),
    "show": N_("showed {tile}"),
    "throw": N_("threw {tile}"),
    "pass": N_("passed"),
    "finish": N_("finished"),
}

CLOSINGS: dict[str | None, str] = {
    Closing.FINISHED: N_("The match is over."),
    Closing.EMPTY: N_("Everyone has left, so this table has closed."),
    Closing.NEVER_STARTED: N_("Nobody started this table, so it has closed."),
    Closing.BY_HOST: N_("The host has closed this table."),
    Closing.AGREED: N_("Everyone agreed to stop. Finished hands stay on record."),
    Closing.BY_MODERATOR: N_("A moderator has closed this table."),
    Closing.BY_TOURNAMENT: N_("The tournament has closed this table."),
    Closing.EXPIRED: N_("Nobody came back for 7 days, so this table has closed."),
    Closing.CHANNEL_GONE: N_("The table's channel is gone, so the table has closed."),
    Closing.DAY_OVER: N_("The day is over, so only the hands that ended in it count."),
}


@cached(TTLCache(64, 60), lock=Lock())  # a screen asks many times, and people may be forgotten
def _names(info: TableInfo) -> tuple[dict[int, str], list[str]]:
    """The people's names by id, and the computers' by seat."""
    given = {each.id: each.name for each in info.participants}
    given |= {each.id: each.name for each in info.onlookers if each.id not in given}
    names = told_apart(given.values(), translator(info.language))
    return dict(zip(given, names, strict=True)), computer_names(info.options.rules.seats, names)


def named_for(info: TableInfo, seat: int) -> Participant | None:
    """The person whose name a seat bears. Once all have left, that is its last person."""
    if info.closed_because in (Closing.EMPTY, Closing.EXPIRED):
        return next((each for each in info.people(Role.LEFT)[::-1] if each.seat == seat), None)
    return info.in_seat(seat)


def raw_name(info: TableInfo, who: int | Participant | Onlooker) -> str:
    """A seat's or a person's name for pictures, menus and alt text, which have no Markdown."""
    people, computers = _names(info)
    if not isinstance(who, int):
        return people[who.id]
    return people[person.id] if (person := named_for(info, who)) else computers[who]


def name_of(info: TableInfo, who: int | Participant | Onlooker) -> str:
    return escape_markdown(raw_name(info, who))


def list_names(info: TableInfo, people: Iterable[Participant | Onlooker]) -> str:
    return ", ".join(name_of(info, person) for person in people)


def plates(info: TableInfo, _: Translator) -> list[Plate]:
    return [
        Plate(
            raw_name(info, seat), note=_("away") if person.away else "", fallback=_player(seat, _)
        )
        if (person := named_for(info, seat))
        else Plate(raw_name(info, seat), computer=True, note=_(LEVELS[info.options.bots]))
        for seat in info.options.rules.all_seats
    ]


def _player(seat: int, _: Translator) -> str:
    return _("Player {number}", number=seat + 1)


def turns(view: PublicView, count: int) -> list[list[Event]]:
    """The last turns, oldest first, each with its events."""
    latest = islice(groupby(reversed(view.events), attrgetter("seat")), count)
    return [list(turn)[::-1] for _seat, turn in latest][::-1]


def tell_turn(
    info: TableInfo, turn: Sequence[Event], okey: Tile, emojis: TileEmojis, _: Translator
) -> str:
    """A turn in words, such as "Ada laid off 4 5, threw 9". A draw goes without saying."""
    kinds: dict[str, list[Event]] = {}
    for event in turn:
        if not isinstance(event.move, Draw):
            kinds.setdefault(event.move.word, []).append(event)
    deeds = (_tell_deed(events, okey, emojis, _) for events in kinds.values())
    return f"{name_of(info, turn[0].seat)} {', '.join(deeds)}"


def _tell_deed(events: Sequence[Event], okey: Tile, emojis: TileEmojis, _: Translator) -> str:
    first = events[0].move
    if isinstance(first, Open):
        if first.melds[0].is_pair:
            return _("opened with {pairs} pairs", pairs=len(first.melds))
        return _("opened with {points} points", points=worth_of(first.melds))
    melds = [meld for _seat, move, _tile in events if isinstance(move, Lay) for meld in move.melds]
    count = sum(len(meld.tiles) for meld in melds) or len(events)
    if count > MOST_MARKS:
        return _(DEEDS[first.word], tile=_.ngettext("{count} tile", "{count} tiles", count))
    laid = " · ".join(mark_meld(meld, okey, emojis) for meld in melds)
    tiles = " ".join(emojis.text(event.tile, okey) for event in events if event.tile)
    if isinstance(events[-1], PenalisedThrow):
        tiles += f" ({signed(PENALTY)})"
    return _(DEEDS[first.word], tile=laid or tiles)


def mark_meld(meld: Meld, okey: Tile, emojis: TileEmojis) -> str:
    """A meld as marks and numbers. An okey wears the number that it stands for."""
    places = zip(*meld, strict=True)
    # A wide space, so that each number reads with its own mark.
    return "\u2002".join(f"{emojis.emoji(tile, okey)}{face.number}" for tile, face in places)


def tell_scores(
    info: TableInfo, view: PublicView, *, changes: bool = False, raw: bool = False
) -> str:
    names = [(raw_name if raw else name_of)(info, seat) for seat in view.rules.all_seats]
    return score_line(view.rules, names, view.scores, view.changes if changes else (), raw=raw)


def cost_of_leaving(info: TableInfo, person_id: int, _: Translator) -> str:
    """What leaving costs. Only someone who was there for a match's first deal can lose it."""
    person = info.person(person_id)
    if info.contest and info.contest.cost_of_leaving:
        return _(info.contest.cost_of_leaving)
    if info.options.rules.single or (info.contest and (person is None or person.late)):
        return _("That gives up your seat for good.")
    if person is None or person.late or person.returned:
        return _("A computer takes your seat.")
    return _("Leaving its match counts as a loss.")


def name_tiles(tiles: Iterable[Tile], okey: Tile, _: Translator) -> str:
    return ", ".join(tile_name(tile, _, okey) for tile in tiles)


def describe_table(info: TableInfo, view: PublicView, _: Translator, laid: str = "") -> str:
    """Alt text for the table, in any picture of it. Discord may cut it, so scores come last."""
    tops = [
        f"{raw_name(info, seat)}: {tile_name(thrown[-1], _, view.okey)}"
        for seat, thrown in enumerate(view.discards)
        if thrown
    ]
    return " ".join(
        (
            _(
                "Turn: {name}. Indicator: {indicator}. Okey: {okey}. Tiles in the pile: {pile}.",
                name=raw_name(info, view.turn),
                indicator=tile_name(view.indicator, _),
                okey=tile_name(view.okey, _),
                pile=view.pile,
            ),
            *([laid] if laid else []),
            *([_("Last throws: {throws}.", throws="; ".join(tops))] if tops else []),
            _("Scores: {scores}.", scores=tell_scores(info, view, raw=True)),
        )
    )


def url_of(server_id: int | None, place: Address | int) -> str:
    """A link to a message or a channel."""
    path = place if isinstance(place, int) else f"{place.channel_id}/{place.message_id}"
    return f"https://discord.com/channels/{server_id or '@me'}/{path}"


def there_link(info: TableInfo, _: Translator) -> Item:
    return link(_("Go to the table"), url_of(info.server_id, info.channel_id))

"""Tables as plain values, for tests of their steps."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from okeybot.rules import Draw, Throw
from okeybot.tables import (
    MatchResult,
    Member,
    Options,
    Participant,
    Person,
    Stage,
    Table,
    TableInfo,
    lobby,
)
from okeybot.tables import play as playing
from okeybot.tables.clock import Pace, alarm_for, run_due
from testkit.dealer import Dealer

NOW = datetime(2026, 3, 18, 20, 30, tzinfo=UTC)
SERVER, CHANNEL = 900, 800
ADA, BORA, CAN, DENIZ, ECE = (
    Member(n, name) for n, name in enumerate(["Ada", "Bora", "Can", "Deniz", "Ece"], 1)
)
PACE = Pace(computer=0)


def new_lobby(host, *guests, dealer=None, **options):
    people = (Participant(*host, seat=0, host=True),)
    info = TableInfo(7, SERVER, CHANNEL, "en", Options.of(**options), Stage.LOBBY, NOW, people)
    table = Table(info, dealer or Dealer(), NOW)
    for guest in guests:
        table = lobby.join(table, guest)
    return table


def started(host, *guests, racks=(), pile="", quick_draw=False, **options):
    """A dealt table. Its people draw for themselves, unless `quick_draw` is None or True."""
    dealer = Dealer()
    if racks:
        size = 21 if options.get("game") == "101" else 14
        dealer.stack(*racks, pile=pile, rack_size=size, seats=options.get("seats", 4))
    settings = {each.id: Person(each.id, quick_draw=quick_draw) for each in (host, *guests)}
    table = replace(new_lobby(host, *guests, dealer=dealer, **options), settings=settings)
    return run_due(lobby.start(table, host.id), PACE)


def move(table, *moves):
    """By the person on turn. Then the computers play."""
    return run_due(playing.move(table, table.info.in_seat(table.dealt.turn).id, *moves), PACE)


def turn(table):
    """Throw the tile just drawn, or any."""
    table = table if table.dealt.hand.must_throw else move(table, Draw())
    return move(table, Throw(table.dealt.hand.new_tile or table.dealt.hand.rack[0]))


def ring(table):
    """Nobody does anything until the alarm."""
    alarm = alarm_for(table, PACE)
    return run_due(
        alarm.step(replace(table, now=table.now + timedelta(seconds=alarm.seconds))), PACE
    )


def next_hand(table):
    """Computers play the hand out, and the next is dealt."""
    while not table.dealt.ending:
        table = playing.computer_turn(table)
    return run_due(playing.deal(table), PACE)


def match_results(table):
    return [each for each in table.unsaved_results if isinstance(each, MatchResult)]

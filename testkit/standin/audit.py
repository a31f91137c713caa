"""What people were shown, held against what the database says."""

from okeybot.rules import parse_entry, replay
from okeybot.tables.options import Options
from testkit.store.databases import sql


async def log_of(url, party):
    query = f"SELECT line FROM entries WHERE table_id = {party.table} ORDER BY number"
    return [parse_entry(line) for (line,) in await sql(url, query)]


async def lost_moves(url, party, options):
    """Each rack that was shown, but that the stored log does not lead to."""
    query = f"SELECT person_id, seat FROM sitters WHERE table_id = {party.table}"
    seats = dict(await sql(url, query))
    matches = list(replay(options.rules, await log_of(url, party)))
    return [
        f"table {party.table}: line {rack.number} is not as seat {seats[person]} saw it"
        for person, rack in party.shown
        if rack.number > len(matches)
        or sorted(rack.tiles) != sorted(matches[rack.number - 1].hand.racks[seats[person]])
    ]


async def scoring_faults(url, party, options):
    """Whether the match ended, and it and each of its hands was counted exactly once."""
    matches = list(replay(options.rules, await log_of(url, party)))
    if not matches[-1].over:
        return [f"table {party.table}: the match did not end"]
    endings = [match.ending for match in matches if match.ending]
    won = sum(ending.finisher is not None for ending in endings)
    here = f"WHERE table_id = {party.table}"
    people = ", ".join(str(player.user.id) for player in party.players)
    # Rows are unique by their keys. It is the running totals that could count twice.
    totals = f"FROM totals WHERE scope = 0 AND person_id IN ({people})"
    size = len(party.players)
    expected = {
        f"SELECT count(*) FROM matches {here}": 1,
        f"SELECT count(*) FROM hands {here}": len(endings),
        f"SELECT count(finisher) FROM hands {here}": won,
        f"SELECT sum(listed) {totals}": size,
        f"SELECT sum(matches) {totals}": 0 if options.rules.single else size,
        f"SELECT sum(hands) {totals}": size * len(endings),
    }
    return [
        f"{query} gave {found}, not {count}"
        for query, count in expected.items()
        if (found := (await sql(url, query))[0][0]) != count
    ]


async def audit(url, party, **options):
    """All that is wrong with a match that should be over."""
    options = Options.of(**options)
    return await lost_moves(url, party, options) + await scoring_faults(url, party, options)

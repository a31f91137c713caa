"""Nobody moderates a contest that they play in."""

from dataclasses import replace

from okeybot.features.daily.model import DailyContest
from okeybot.features.moderation.model import ModAction
from okeybot.features.moderation.service import OWN_CONTEST, RIVAL
from okeybot.features.tournaments.model.values import PLAYS_IN_IT, TournamentContest
from okeybot.features.tournaments.store import TournamentStore
from okeybot.tables import Member, Stage
from okeybot.tables.info import Participant
from testkit import tournaments
from testkit.refusals import refused
from testkit.scenes import SERVER
from testkit.store import samples

OUTSIDER = Member(50, "Mod")


async def store_match(app, contest, *person_ids):
    people = (Participant(each, f"P{each}", seat) for seat, each in enumerate(person_ids))
    info = replace(samples.info(*people, stage=Stage.CLOSED, server=SERVER), contest=contest)
    await app.core.table_store.save(
        info.id, info=info, results=[samples.hand(info), samples.match(info)]
    )
    return info.id


async def test_a_moderator_in_a_tournament_voids_none_of_its_matches_and_bars_no_rival(app):
    cup = tournaments.begun(tournaments.signed_up(8))
    await TournamentStore(app.core.database).save(cup)
    table_id = await store_match(app, TournamentContest(cup.id), 2, 3)

    with refused(PLAYS_IN_IT):
        await app.moderation.rule(SERVER, Member(1, "P1"), ModAction.VOID, 2, table_id)
    with refused(RIVAL):
        await app.moderation.rule(SERVER, Member(1, "P1"), ModAction.BAR, 2, 0)

    await app.moderation.rule(SERVER, Member(1, "P1"), ModAction.BAR, 9, 0)
    await app.moderation.check(SERVER, OUTSIDER.id, ModAction.VOID, 2, table_id)
    await app.moderation.check(SERVER, OUTSIDER.id, ModAction.BAR, 2, 0)


async def test_a_moderator_in_a_tournament_removes_nobody_from_its_other_tables(evening):
    cup = tournaments.begun(tournaments.signed_up(8))
    await TournamentStore(evening.app.core.database).save(cup)
    await tournaments.Hall(evening).open()
    ours, theirs = sorted(evening.app.core.tables.running.values(), key=lambda t: not t.has(1))
    rival, check = theirs.info.people()[0].id, evening.app.moderation.check

    assert ours.has(1)
    with refused(OWN_CONTEST):
        await check(SERVER, 1, ModAction.REMOVE, rival, theirs.id)
    await check(SERVER, OUTSIDER.id, ModAction.REMOVE, rival, theirs.id)


async def test_a_moderator_voids_no_try_at_a_daily_deal_that_they_played(app):
    await store_match(app, DailyContest(1), 1)
    same_day, other_day = [await store_match(app, DailyContest(day), 2) for day in (1, 2)]

    with refused(OWN_CONTEST):
        await app.moderation.check(SERVER, 1, ModAction.VOID, 2, same_day)
    await app.moderation.check(SERVER, 1, ModAction.VOID, 2, other_day)

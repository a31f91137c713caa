"""What a tournament has posted beside its own message. A post goes once its moment has passed."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from zlib import crc32

from okeybot.features.tournaments.model import weekly
from okeybot.features.tournaments.model.standings import winners
from okeybot.features.tournaments.model.values import Phase, Post, PostKind, Sent, Tournament

NEWS_FOR = timedelta(days=1)  # after which a winner is not announced any more


def wanted(tournament: Tournament) -> Iterator[Post]:
    """Yield the posts that should stand in Discord just now."""
    here, phase, starts_at = tournament.channel_id, tournament.phase, tournament.starts_at
    billing = _mark((tournament.name, starts_at and starts_at.timestamp()))
    if phase is Phase.SIGN_UP and tournament.weekly:
        # A call that tells an old name or time goes, and no second one follows.
        call = Post(PostKind.SIGN_UP_CALL, billing, here)
        if all(each == call for each in tournament.posts if each.kind is call.kind):
            yield call
    if phase is Phase.CHECK_IN:
        # A check-in before the date may fail and be tried again, but it calls only once a day.
        early = tournament.by_hand and starts_at
        yield Post(PostKind.REMINDER, tournament.since.toordinal() if early else 0, here)
    for fixture in tournament.unplayed:
        if fixture.channel_id and not tournament.over:
            yield Post(PostKind.TABLE_CALL, fixture.table_id, fixture.channel_id)
    if phase is Phase.FINISHED and (won := winners(tournament)):
        post = Post(PostKind.WINNER, _mark(sorted({each.side or 0 for each in won})), here)
        if post in tournament.posts or tournament.now < tournament.since + NEWS_FOR:
            yield post
    if weekly.is_last(tournament):
        yield Post(PostKind.STOPPED, 0, here)
    if tournament.weekly and starts_at:
        on_time = tournament.under_way and tournament.now >= starts_at
        if tournament.gathering or on_time:
            yield Post(PostKind.EVENT, billing, here)


def note(tournament: Tournament, post: Post, discord_id: int | None = None) -> Tournament:
    """Note what became of a post, or with no id, that it is about to be sent."""
    at = tournament.posts.get(post, Sent(tournament.now)).at
    return replace(tournament, posts={**tournament.posts, post: Sent(at, discord_id)})


def note_removal(tournament: Tournament, post: Post) -> Tournament:
    """Note that a post has gone. One that calls nobody may come again."""
    if post.kind not in (PostKind.EVENT, PostKind.WINNER):
        return note(tournament, post, 0)
    return replace(tournament, posts={p: s for p, s in tournament.posts.items() if p != post})


def _mark(facts: object) -> int:
    """A number that changes with the facts, so that a post which tells them is replaced."""
    return crc32(repr(facts).encode())

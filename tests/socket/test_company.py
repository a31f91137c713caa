"""Talk and stepping out, from a rack in DMs whose table another process runs."""

from testkit.standin.cluster import Cluster, channel_on
from testkit.standin.parties import Party
from testkit.standin.process import until
from testkit.standin.turns import on_turn
from testkit.store.databases import postgres_only


@postgres_only
async def test_say_and_play_for_me_reach_the_tables_process(discord, tmp_path, database_url):
    discord.gateway.max_concurrency = 2
    async with Cluster(discord, tmp_path, database_url, computer_delay=0) as cluster:
        party = await Party(discord, 2, channel_on(discord, 1)).sit(dms=True, timer=120)
        player = await on_turn(party)
        (other,) = (each for each in party.players if each is not player)

        async def tap(find):
            assert await other.click(other.screen, await until(find)).answered()

        await tap(lambda: other.screen.button("Say"))
        await tap(lambda: next((c for c in other.screen.choices if "come-on" in c.custom_id), None))
        await until(lambda: "Come on!" in player.screen.text)
        await tap(lambda: other.screen.button("Play for me"))
        await until(lambda: "A computer plays for you" in other.screen.text)

        assert other.taps[-1].channel is other.dm
        assert " ERROR " not in cluster.output, cluster.output

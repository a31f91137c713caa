"""The commands for what outlives a table: scores, settings and one's data."""

from discord import Interaction, Member, User, app_commands
from discord.app_commands import Choice

from okeybot.chat.actions import forgetting, past, settings
from okeybot.chat.actions.leaderboard import leaderboard_command
from okeybot.chat.club import Club
from okeybot.chat.commands.plain import add
from okeybot.chat.commands.tables import choices
from okeybot.chat.router import serve
from okeybot.chat.screens.leaderboard import PERIODS, RANKINGS
from okeybot.store import Period, Ranking
from okeybot.text import N_


def add_to(okey: app_commands.Group, club: Club) -> None:
    @okey.command(name=N_("leaderboard"), description=N_("See who leads in this server"))
    @app_commands.rename(game=N_("game"), period=N_("period"), ranking=N_("ranking"))
    @app_commands.describe(
        game=N_("Classic Okey or 101"),
        period=N_("All time, this month or this week"),
        ranking=N_("By match wins or by rating"),
    )
    @app_commands.choices(
        game=choices("game"),
        period=[Choice(name=label, value=each.value) for each, label in PERIODS.items()],
        ranking=[Choice(name=label, value=each.value) for each, label in RANKINGS.items()],
    )
    async def leaderboard(
        interaction: Interaction,
        game: str | None = None,
        period: str = Period.ALL.value,
        ranking: str = Ranking.WINS.value,
    ) -> None:
        await serve(club, interaction, leaderboard_command, game, Period(period), Ranking(ranking))

    @okey.command(name=N_("stats"), description=N_("See your statistics, or a member's"))
    @app_commands.rename(member=N_("member"))
    @app_commands.describe(member=N_("Whose statistics to show; yours if left out"))
    async def stats(interaction: Interaction, member: Member | User | None = None) -> None:
        await serve(club, interaction, past.stats_command, member)

    add(okey, club, N_("history"), N_("See your past matches"), past.history_command)
    add(okey, club, N_("settings"), N_("Your language, rack and reminders"), settings.show_settings)
    add(okey, club, N_("server"), N_("This server's language and options"), settings.server_command)
    add(okey, club, N_("forget"), N_("Get your data, or erase it"), forgetting.forget_command)

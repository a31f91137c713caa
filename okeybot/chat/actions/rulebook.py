"""Opening the rules, and turning their pages."""

from okeybot.chat.club import Club
from okeybot.chat.delivery.click import Click
from okeybot.chat.router import handles
from okeybot.chat.screens.rulebook import rules_screen
from okeybot.store.values import Options


async def rules_command(club: Club, click: Click, game: str | None) -> None:
    """By default, the game that the caller is playing, or else the one that this server plays."""
    if game is None:
        if table := await club.door.table_of(click.who):
            game = table.sheet.options.game
        elif click.server_id:
            game = (await club.store.servers.get(click.server_id)).options.game
    await rules(club, click, game or Options.game)


@handles("rules")
async def rules(club: Club, click: Click, game: str) -> None:
    await click.tell(rules_screen(game, 0, click.translator))


@handles("rules-page")
async def turn_page(club: Club, click: Click, game: str, number: int) -> None:
    await click.show(rules_screen(game, number, click.translator))

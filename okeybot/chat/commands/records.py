from discord import app_commands

from okeybot.chat.club import Club


def add_to(okey: app_commands.Group, club: Club) -> None:
    pass

"""What every start of the bot would do alike, done once before the forks."""

from importlib import import_module

from okeybot.db.migrate import revisions
from okeybot.pictures import warm_up

for module in ("pytest", "okeybot.cli.run", "okeybot.cli.doctor", "aiosqlite"):
    import_module(module)
warm_up()
revisions()

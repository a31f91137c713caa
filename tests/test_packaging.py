"""An installed copy, far from the checkout, creates its database and plays a hand."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
PLAY = """
import asyncio
import simcord
import okeybot
from testkit.chat.world import World

async def main():
    assert "installed" in okeybot.__file__
    async with simcord.run(okeybot.create_bot()) as env:
        world = World(env, None)
        ada = world.person("Ada")
        await ada.command("start", dm=True, scoring="single", bots="hard")
        while not ada.last.does("^(next|rematch)"):
            assert await ada.step()
        print(ada.last.text)

asyncio.run(main())
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_an_installed_copy_creates_its_database_and_plays_a_hand(tmp_path):
    copy, site, data = tmp_path / "source", tmp_path / "installed", tmp_path / "new" / "okey.db"
    for folder in ("okeybot", "migrations"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    pip = (sys.executable, "-m", "pip", "--disable-pip-version-check")
    offline = ("--no-deps", "--no-index", "--no-build-isolation")
    git = ("git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.com")
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "-m", "Copy")
    # This builds the wheel and installs that.
    run(*pip, "install", *offline, "--no-compile", "--target", site, f"git+{copy.as_uri()}")
    shutil.copytree(ROOT / "testkit", site / "testkit")

    settings = {"OKEYBOT_DATABASE_URL": f"sqlite:///{data}", "OKEYBOT_COMPUTER_DELAY": "0"}
    environment = os.environ | settings | {"PYTHONPATH": str(site)}
    shown = run(sys.executable, "-c", PLAY, cwd=tmp_path, env=environment)

    assert re.search("wins the hand|nobody wins this hand", shown)
    assert data.exists()
    for game in ("classic", "yuzbir"):
        weights = f"okeybot/players/{game}/model/weights.npz"
        assert (site / weights).read_bytes() == (ROOT / weights).read_bytes()

"""What docs/api.md promises, run from the page itself."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import okeybot
from okeybot.cli import COMMANDS, main

PAGE = Path(__file__).parents[1] / "docs" / "api.md"
TEXT = PAGE.read_text("utf-8")


def test_the_python_examples_run():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert tried > 10
    assert not failed


def test_the_shell_examples_run(capsys):
    examples = re.findall(r"^\$ okeybot (.*)\n([^$`]*)", TEXT, re.MULTILINE)
    assert examples
    for command, output in examples:
        assert main(command.split()) == 0
        assert capsys.readouterr().out == output


def test_every_public_name_and_command_is_on_the_page():
    assert all(hasattr(okeybot, name) for name in okeybot.__all__)
    names = (*okeybot.__all__, *COMMANDS)
    assert [name for name in names if not re.search(rf"`(okeybot )?{name}[`(]", TEXT)] == []


def test_only_create_bot_loads_discord(tmp_path):
    script = (
        "import sys, okeybot\n"
        "assert 'discord' not in sys.modules\n"
        "assert isinstance(okeybot.create_bot(), sys.modules['discord'].Client)\n"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr

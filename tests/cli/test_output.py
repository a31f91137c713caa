"""Output that cannot be written ends no command in a traceback."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

RECORD = Path(__file__).parents[1] / "rules" / "hand-version-1.json"
# One prints as it goes, one leaves its output in the buffer, and one ends inside argparse.
commands = pytest.mark.parametrize("words", [["solve", "Y5: R1"], ["verify", RECORD], ["--help"]])


def run(words, stdout):
    environment = os.environ | {"PYTHONUNBUFFERED": ""}
    command = [sys.executable, "-m", "okeybot", *words]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=environment)


@commands
def test_a_closed_pipe_ends_it_in_silence(words):
    reading, writing = os.pipe()
    os.close(reading)
    done = run(words, writing)
    os.close(writing)
    assert done.stderr == b""
    assert done.returncode in ([0] if words[0] == "solve" else [0, 141])


@commands
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_gets_one_line(words):
    with Path("/dev/full").open("wb") as full:
        done = run(words, full)
    said = b"okeybot: the output cannot be written: No space left on device.\n"
    assert (done.returncode, done.stderr) == (1, said)

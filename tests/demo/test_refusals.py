"""Whatever keeps the demo from starting gets one clear line."""

import socket
import sys

import pytest

from okeybot.cli import demo, main


@pytest.fixture
def refusal(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(demo, "data_folder", lambda: tmp_path)

    def refusal(*options):
        assert main(["demo", "--no-browser", *options]) == 2
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return refusal


def test_without_simcord_it_names_the_extra(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert "[demo]" in refusal()


def test_a_port_that_cannot_be_had(refusal):
    assert "65535" in refusal("--port", "70000")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert port in refusal("--port", port)


def test_a_damaged_file_of_scores_is_named_and_left_alone(refusal, tmp_path):
    scores = tmp_path / "demo.db"
    scores.write_text("no database" * 100)
    assert str(scores) in refusal()
    assert scores.read_text() == "no database" * 100

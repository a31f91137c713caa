import pytest

from okeybot.pictures.canvas import Canvas


@pytest.fixture
def written(monkeypatch):
    """Every text that goes into a picture, in order."""
    texts, write = [], Canvas.write

    def record(canvas, text, *arguments):
        texts.append(text)
        return write(canvas, text, *arguments)

    monkeypatch.setattr(Canvas, "write", record)
    return texts

import pytest

from okeybot.pictures import laid, lettering, seats
from okeybot.pictures.canvas import CENTRE, WIDTH, Canvas


@pytest.fixture
def written(monkeypatch):
    """Every text that goes into a picture, in order, and cut as it is there."""
    texts, write = [], Canvas.write

    def record(canvas, text, x, y, style, room=WIDTH, align=CENTRE):
        texts.append(lettering.fitted(text, style.size, style.weight, room)[0])
        return write(canvas, text, x, y, style, room, align)

    for kept in (seats.plate_sprite, laid.laid_sprite):
        kept.cache_clear()
    monkeypatch.setattr(Canvas, "write", record)
    return texts

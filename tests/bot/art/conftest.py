import pytest

from bot.art.canvas import Pen


@pytest.fixture
def written(monkeypatch):
    """Every text that is lettered on a picture."""
    texts, write = [], Pen.write

    def noting(pen, tone, block, *args, **kwargs):
        texts.append(" ".join(block.lines))
        write(pen, tone, block, *args, **kwargs)

    monkeypatch.setattr(Pen, "write", noting)
    return texts

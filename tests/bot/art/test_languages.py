from bot import art
from engine import language
from engine.language import Catalogue, speaking


class Marked(dict):
    """A catalogue that has every message."""

    def __bool__(self):
        return True

    def get(self, key):
        return (f"¿{key[1]}",)


def draw_everything():
    art.card_picture(art.Face("cyclemental", "freeze", "¿name", "¿effect", "spell"))
    art.hand_picture([])
    art.cycle_picture({"fire": ["wood"]}, lambda element: f"¿{element}")
    for name, winner in (("¿Ana", 0), ("李", 0), ("¿Ana", None)):
        art.result_picture("cyclemental", "¿title", winner, [(name, "¿3")], "¿turns")
        art.champion_picture("cyclemental", "¿title", name, "¿players")


def test_no_english_is_drawn_for_another_language_even_after_it_was_cached(written, monkeypatch):
    draw_everything()
    written.clear()
    monkeypatch.setattr(language, "catalogue", lambda name: Catalogue(name, Marked()))
    with speaking("xx"):
        draw_everything()
    assert {"¿SPELL", "¿No cards in hand", "¿beats", "¿WINS!", "¿A draw", "¿CHAMPION"} <= set(written)
    assert [text for text in written if not text.startswith("¿")] == []

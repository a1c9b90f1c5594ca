from unittest.mock import Mock

import pytest

from bot import art
from bot.art import cards, hands
from bot.art.lettering import drawable, fit
from bot.screens.components import pictures
from engine import language
from engine.games import GAMES
from engine.language import speaking
from engine.rules.resolved import standard_rules
from tests.engine.catalogues import catalogue_of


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
    monkeypatch.setattr(language, "catalogue", lambda name: catalogue_of(name, Marked()))
    with speaking("xy"):
        draw_everything()
    assert {"¿SPELL", "¿No cards in hand", "¿beats", "¿WINS!", "¿A draw", "¿CHAMPION"} <= set(written)
    assert [text for text in written if not text.startswith("¿")] == []


@pytest.mark.parametrize("spoken", language.languages())
def test_every_cards_name_and_effect_is_drawn_whole_in_every_language(spoken, monkeypatch):
    def letters(text):
        return "".join(filter(str.isalnum, text))

    mangled = set()

    def fitting(text, *room):
        block = fit(text, *room)
        if letters("".join(block.lines)) != letters(text) or letters(drawable(text)) != letters(text):
            mangled.add(text)
        return block

    monkeypatch.setattr(cards, "fit", fitting)
    monkeypatch.setattr(cards, "Canvas", Mock())
    monkeypatch.setattr(cards, "_illustrate", Mock())
    with speaking(spoken):
        for rules in map(standard_rules, GAMES):
            for face in pictures.hand_faces(rules):
                for _, _, cut in hands._LAYOUTS:
                    cards.draw_card(face, cut)
            for key in rules.card_file.entries:
                cards.draw_card(pictures.face(rules, key), cards._LARGE)
    assert mangled == set()

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from benchmarks.pictures import held_faces
from bot.art import EXTENSION, Face, card_picture, cards, hand_picture, hands, warm
from bot.art.emblems import spells
from bot.art.lettering import fit
from bot.art.styles import ELEMENTS, style_of
from bot.screens.components import pictures
from engine.rules.card_file import load_card_file
from engine.rules.resolved import standard_rules

GAMES = ("cyclemental", "spellcraft")
FACES = [pictures.face(standard_rules(game), key) for game in GAMES for key in load_card_file(game).entries]
HELD = held_faces("cyclemental")


def opened(picture):
    return Image.open(BytesIO(picture))


def hand(size):
    return [(HELD[place % len(HELD)], 1 + place % 3) for place in range(size)]


@pytest.mark.parametrize("face", FACES, ids=lambda face: f"{face.game}-{face.card}")
def test_every_card_has_an_emblem_and_draws(face):
    picture = opened(card_picture(face))
    assert picture.format.lower() == EXTENSION
    assert picture.size == (528, 728)
    assert style_of(face).emblem is not spells.unknown
    assert bool(style_of(face).badge) == (face.kind in ("double", "blocker", "striker"))


def test_no_two_cards_look_alike_in_greyscale_with_no_words_at_phone_size():
    def thumbnail(face):
        picture = opened(card_picture(replace(face, name="", effect="")))
        return picture.convert("L").resize((33, 45), Image.Resampling.BOX)

    for (one, first), (other, second) in combinations([(face, thumbnail(face)) for face in FACES], 2):
        differing = ImageChops.difference(first, second).point(lambda gap: gap > 24)
        assert ImageStat.Stat(differing).sum[0] >= 5, (one.card, other.card)


def test_each_element_and_spell_has_its_own_hue():
    hues = [style_of(face).hue for face in HELD if face.kind in ("qi", "creature", "spell")]
    assert len(set(hues)) == len(hues) == 14


def test_a_blockers_shield_bears_the_element_that_cannot_counter_it():
    entries = load_card_file("cyclemental").model_dump()["cards"]
    blockers = [face for face in HELD if face.kind == "blocker"]
    shown = [style_of(face).badge.keywords["against"] for face in blockers]
    assert shown == [ELEMENTS[entries[face.card]["proof"]].emblem for face in blockers]
    assert len(blockers) == 10


def test_a_combo_shows_its_price():
    ignite = next(face for face in FACES if face.card == "ignite")
    assert len({card_picture(replace(ignite, price=price)) for price in range(1, 6)}) == 5


def test_a_mixed_price_shows_its_elements():
    mist = Face("cyclemental", "mist", "Mist", "", "combo", price=2, steps=("draw",))
    prices = [("fire", "water"), ("fire", "wood")]
    assert len({card_picture(replace(mist, elements=price)) for price in prices}) == 2


def test_a_flavour_line_is_shown_beside_the_rules_text(written):
    card_picture(Face("cyclemental", "tithe", "Tithe", "Draw 1", "spell", steps=("draw",), flavour="A tenth"))
    assert {"Draw 1", "“A tenth”"} <= set(written)


def test_standard_names_and_effects_are_whole_and_large_enough_in_every_hand(monkeypatch):
    blocks = []
    monkeypatch.setattr(cards, "fit", lambda *args: blocks.append((args[0], fit(*args))) or blocks[-1][1])
    for face in HELD + held_faces("spellcraft"):
        for _, _, cut in hands._LAYOUTS:
            if cut.name:
                cards.draw_card(face, cut)
    assert blocks
    for text, block in blocks:
        assert " ".join(block.lines) == text
        assert block.size >= 20, text


def test_invented_cards_differ_from_each_other_and_from_the_printed_with_no_words():
    def face(game, key, kind, element, *steps):
        return Face(game, key, key.title(), "", kind, element, 3 * (kind == "combo"), steps)

    new = [
        face("cyclemental", "tithe", "spell", None, "give", "draw"),
        face("cyclemental", "levy", "spell", None, "give", "draw"),
        face("cyclemental", "tithe", "spell", None, "discard"),
        face("cyclemental", "dig", "spell", None, "retrieve", "look", "swap"),
        face("cyclemental", "blaze", "combo", "fire", "discard"),
        face("cyclemental", "scorch", "combo", "fire", "discard"),
        face("cyclemental", "zap", "striker", "fire", "draw"),
        face("cyclemental", "fire-ember-two", "striker", "fire", "draw"),
        face("spellcraft", "drain", "element", None, "damage", "heal"),
        face("spellcraft", "ward", "element", None, "shield"),
        face("spellcraft", "odd", "element", None, "a step from a later version"),
    ]
    wordless = hands._LAYOUTS[-3][2]
    tiles = [cards.draw_card(face, wordless).tobytes() for face in new + HELD]
    assert len(set(tiles)) == len(tiles)
    assert {style_of(face).hue for face in new if face.element} == {ELEMENTS["fire"].hue}


def test_an_invented_name_that_cannot_be_drawn_gives_way_to_its_key(written):
    card_picture(Face("spellcraft", "dragon-ward", "龍の盾", "2 shields", "element", steps=("shield",)))
    assert written == ["DW", "dragon-ward", "2 shields"]


def test_a_card_of_a_third_game_gets_a_face():
    face = Face("third", "mystery", "Mystery " * 50, "No end of words. " * 500, "relic", "aether")
    assert style_of(face).emblem is spells.unknown
    assert opened(card_picture(face)).size == (528, 728)
    assert hand_picture([(face, 1)]) != hand_picture([])


@pytest.mark.parametrize("size", range(61))
def test_a_hand_of_any_size_fits_the_same_picture_with_every_card_whole(size):
    groups = [(face, 1) for face, _ in hand(size)]
    picture = opened(hand_picture(groups))
    assert picture.size == (768, 384)
    cut = next(cut for columns, rows, cut in hands._LAYOUTS if size <= columns * rows)
    mat = picture.getpixel((0, 0))
    drawn = sum(cut.width * cut.height - hands._tile(face, cut).histogram()[mat] for face, _ in groups)
    assert not size or 768 * 384 - picture.histogram()[mat] == drawn


def test_a_hand_past_the_limit_is_refused():
    with pytest.raises(ValueError, match="holds 60 kinds of card, not 61"):
        hand_picture(hand(61))


def test_any_ten_cards_in_a_row_take_under_60_kb():
    assert max(len(hand_picture(hand(44)[first : first + 10])) for first in range(34)) < 60_000


def test_a_hand_shows_its_order_counts_and_effects():
    qi, fire = HELD[:2]
    variants = [
        [(qi, 1), (fire, 1)],
        [(fire, 1), (qi, 1)],
        [(qi, 2), (fire, 1)],
        [(qi, 30), (fire, 1)],
        [(replace(qi, effect="Hold 5 to win"), 1), (fire, 1)],
    ]
    assert len({hand_picture(groups) for groups in variants}) == len(variants)


def test_warmed_faces_are_not_drawn_again(monkeypatch):
    faces = [replace(face, effect="Warmed") for face in HELD[:2]]
    warm(faces)
    monkeypatch.delattr(hands, "draw_card")
    assert len({hand_picture([(face, 1) for face in faces] * pairs) for pairs in range(1, 5)}) == 4


def test_the_cache_of_faces_cannot_pass_40_mb():
    assert hands._tile.cache.maxsize <= 40_000_000


def test_threads_drawing_at_once_give_the_same_bytes_as_one():
    deals = [hand(size) for size in (3, 3, 5, 5, 8, 8, 10, 10)]
    alone = [hand_picture(groups) for groups in deals]
    hands._tile.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(hand_picture, deals)) == alone

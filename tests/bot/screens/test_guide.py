"""The primer, the guide and the cards, under any rules."""

import random

import pytest

from bot.screens.games import PRESENTATIONS
from bot.screens.games.in_play import in_play
from bot.screens.help.cards import card, pile
from bot.screens.help.guide import Links, guide
from bot.screens.help.reference import Reference
from bot.screens.lobby.board import rules_words
from engine.games import GAMES
from engine.rules.resolved import resolve, standard_rules
from tests.bot.screens.screens import check_limits, scene_of, walk, words
from tests.games import random_rules

NO_LINKS = Links()


def pages(rules, links=NO_LINKS):
    found = []
    while (page := words(check_limits(guide(Reference(rules), len(found), links)))) not in found:
        found.append(page)
    return found


def dealt(rules, players=2):
    return Reference.at(scene_of(*GAMES[rules.game].deal(rules, players, 1), 0))


def offered(screen):
    return [option["value"] for part in walk(screen.components) for option in part.get("options", [])]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_under_any_rules_everything_in_play_is_taught_and_can_be_looked_up(game, seed):
    rules = random_rules(GAMES[game], random.Random(seed), invent=seed > 0)
    cards, whole = rules.card_file, "\n".join(pages(rules))
    assert len(PRESENTATIONS[game].primer(rules)) == 5
    assert all("unofficial" in page for page in pages(rules))
    assert sorted(offered(check_limits(pile(dealt(rules))))) == sorted(in_play(rules))
    for key, entry in cards.entries.items():
        assert rules.card_text(key) in words(check_limits(card(dealt(rules), key)))
        if key in in_play(rules) and entry.kind not in ("qi", "creature", "double", "blocker"):
            assert f"**{cards.name(key)}" in whole
            assert rules.card_text(key) in whole


def test_invented_creatures_flavour_and_a_hand_limit_are_taught():
    steam = {"kind": "creature", "element": ["water", "fire"], "copies": 2, "text": "It hisses."}
    rules = resolve("cyclemental", {"new": {"steam": steam}, "hand_limit": 7})
    for taught in ("\n".join(pages(rules)), words(card(dealt(rules), "steam"))):
        assert f"{rules.card_text('steam')} “It hisses.”" in taught
    assert "discard down to 7 cards" in pages(rules)[0]


def test_a_dozen_invented_strikers_are_split_over_menus_by_name():
    striker = {"kind": "striker", "element": "fire", "copies": 1, "effect": [{"draw": 1}]}
    new = {f"imp{n}": striker | {"name": f"Imp {chr(65 + n)}"} for n in range(12)}
    rules = resolve("cyclemental", {"new": new})
    screen = check_limits(pile(dealt(rules)))
    assert set(offered(screen)) >= new.keys()
    assert "Look up a creature… (Absorb Wood – " in words(screen)


def test_the_guide_is_true_to_the_house_rules():
    rules = resolve("cyclemental", {"nullify_anything": True, "qi_to_win": 4, "prices": {"ignite": 3}})
    whole = "\n".join(pages(rules))
    for expected in ("holding 4", "Every play asks all other players", "**Ignite** (3 Fire)", "Fire beats"):
        assert expected in whole


@pytest.mark.parametrize(
    ("game", "removed", "gone"),
    [
        ("cyclemental", "freeze", ["Freeze", "last call"]),
        ("cyclemental", "deflect fire-ember", ["Deflect", "Ember"]),
        (
            "cyclemental",
            "metal metal-double metal-fireproof metal-quakeproof metal-salvage",
            ["Metal", "Calibrate", "Transmute", "Qi Mastery"],
        ),
        ("spellcraft", "energy energy-surge", ["Energy"]),
        ("spellcraft", "solar-flare energy-surge tectonic-shift black-hole", ["osmic", "Flare"]),
    ],
)
def test_nothing_that_was_removed_is_taught(game, removed, gone):
    rules = resolve(game, {"copies": dict.fromkeys(removed.split(), 0)})
    for taught, expected in ((standard_rules(game), gone), (rules, [])):
        whole = "\n".join([*PRESENTATIONS[game].primer(taught), *pages(taught)])
        whole = whole.replace("\n".join(rules_words(taught)), "")  # the list of what the rules changed
        assert [word for word in gone if word in whole] == expected
    assert "not in play" in words(card(Reference(rules), removed.split()[0]))


def test_the_qi_card_counts_the_qi_at_this_table():
    rules = resolve("cyclemental", {"qi_in_play": {"2": 4, "3": 5}})
    assert "4 in the deck" in words(card(dealt(rules, 2), "qi"))
    assert "5 in the deck" in words(card(dealt(rules, 3), "qi"))
    assert "in the deck" not in words(card(Reference(rules), "qi"))
    assert "4 / 5 / 8 / 8 / 8" in pages(rules)[0]


def test_the_first_page_is_one_click_from_privacy_and_help():
    rules = standard_rules("cyclemental")
    first, *_, last = pages(rules, Links("https://example.org/privacy", "https://example.org/help"))
    assert "Privacy and help" in first
    assert "[Privacy policy](<https://example.org/privacy>)" in last
    assert "[Report a problem](<https://example.org/help>)" in last
    assert "whoever hosts this bot" in pages(rules)[-1]

"""Every button and menu of a game in play fits a phone, in every language."""

from functools import cache
from importlib.resources import files
from itertools import islice

import pytest
from PIL import ImageFont

from bot.screens.components.labels import LABEL_WIDTH, fit
from bot.screens.games import PRESENTATIONS
from bot.screens.help.cards import pile
from bot.screens.help.guide import Links, guide
from bot.screens.help.lesson import lesson_of, lesson_options, lesson_scene
from bot.screens.help.reference import Reference
from bot.screens.history.log import log
from bot.screens.play.board import board
from bot.screens.play.options import leave_question, options
from bot.screens.play.panel import panel
from bot.screens.play.steps import START, Step
from engine.games import GAMES
from engine.language import languages, speaking
from engine.lesson import Progress
from engine.rules.resolved import standard_rules
from tests.bot.screens.screens import scene_of, walk
from tests.bot.screens.test_controls import HUGE, KINDS
from tests.games import position, random_positions

LONG_NAMES = ("Wolfgang Mühlmann", "Maximiliane Weber", "WWWWWWWWWWWWWWWWWW", "Dev", "Eli", "Fay")
_ICON = 26  # pixels that a label gains where there is none


@cache
def width(label):
    """In the type of the demo's buttons, which imitates Discord's."""
    return _font().getlength(label)


@cache
def _font():
    font = ImageFont.truetype(str(files("simcord") / "preview/static/fonts/noto-sans-latin-v2.015.ttf"), 14)
    font.set_variation_by_name("Medium")
    return font


@cache
def positions():
    """Two random games, and every card on every kind of button."""
    found = [
        one
        for game in GAMES.values()
        for one in islice(random_positions(game, standard_rules(game.name), 3, 1), 40)
    ]
    hands = [[card for card in KINDS if "metal" not in card] + ["qi"], HUGE, ["qi"]]
    found += [position("cyclemental", hands, moves, quicksand=[2]) for moves in ([], ["0 attack fire @1"])]
    found.append(position("cyclemental", [["fire"] * 3, HUGE * 2], ["0 inferno fire fire fire @1", "1 pass"]))
    counters = position("cyclemental", hands)[0].ruleset.counters
    for card, others in counters.items():
        counter = max(sorted(others), key=len)
        found.append(
            position("cyclemental", [[card], [counter]], [f"0 attack {card} @1", f"1 counter {counter}"])
        )
    for event in (None, "solar-flare", "tectonic-shift"):
        hand = ["fire", "water", "earth"] * 3 + ["energy"]
        found.append(
            position("spellcraft", [hand, ["fire"], ["fire"]], event=event, shields=[0, 9, 0], hp=[9, 9, 1])
        )
    return found


def screens():
    for state, events in positions():
        scene = scene_of(state, events, state.awaited()[0], LONG_NAMES)
        steps = {
            Step(move.verb, cards)
            for move in (*scene.view.legal[::7], *scene.view.legal[:9])
            for cards in (None, move.cards)
        }
        yield from (panel(scene, step) for step in (START, Step(page=1), *islice(sorted(steps, key=str), 12)))
    for game in GAMES.values():
        rules = standard_rules(game.name)
        scene = scene_of(*game.deal(rules, 3, 1), 0)
        yield from (
            options(scene),
            leave_question(scene),
            log(scene, None),
            pile(Reference.at(scene)),
            board(scene),
        )
        yield from (
            guide(Reference.at(scene), page, Links())
            for page in range(len(PRESENTATIONS[game.name].guide(rules)) + 1)
        )
        yield lesson_options(lesson_of(game), lesson_scene(lesson_of(game), Progress()))


@pytest.mark.parametrize("language", languages())
def test_every_label_fits_a_phone_whole(language):
    with speaking(language):
        controls = [part for screen in screens() for part in walk(screen.components) if "custom_id" in part]
    rooms = {
        part.get("label") or part["placeholder"]: LABEL_WIDTH + _ICON * ("emoji" not in part)
        for part in controls
    }
    assert len(rooms) > 100
    assert [label for label, room in rooms.items() if width(label) > room] == []
    buttons = {part["label"] for part in controls if "label" in part}
    assert [label for label in buttons if label.endswith("…") and not label.startswith("WWW")] == []


def test_a_label_that_does_not_fit_gives_way_to_a_shorter_one_or_loses_whole_words():
    long = "Ultimate Fire: 3 damage to Maximiliane"
    assert fit(long, "Ultimate Fire") == "Ultimate Fire"
    assert fit(long) == "Ultimate Fire: 3 damage to…"
    assert fit("W" * 30) == "W" * 15 + "…"

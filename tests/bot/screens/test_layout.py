"""No move is made by accident, and an answer and its choice take one step."""

import random
from itertools import islice
from typing import NamedTuple

import pytest

from bot.screens.components.ids import read_control
from bot.screens.play import controls
from bot.screens.play.panel import panel
from bot.screens.play.steps import START, Decision, Step
from engine.games import GAMES
from engine.rules.resolved import standard_rules
from tests.bot.screens.reach import decisions, move_controls, reachable, use, uses
from tests.bot.screens.screens import scene_of, walk, words
from tests.bot.screens.test_controls import HUGE
from tests.games import position, random_positions, random_rules

PHONE, DESKTOP = 265, 480
_GAP, _HEIGHTS = 8, {2: 32, 3: 40, 12: 120, 14: 9}


class Box(NamedTuple):
    """In pixels, up from the panel's foot, which Discord keeps in place."""

    part: dict
    left: float
    right: float
    bottom: float
    top: float

    def overlaps(self, other):
        return (
            self.left < other.right
            and other.left < self.right
            and self.bottom < other.top
            and other.bottom < self.top
        )


def boxes(message, width):
    found, height = [], 0
    for part in reversed(message.parts):
        if part["type"] != 1:
            lines = part.get("content", "\n").split("\n")
            tall = _HEIGHTS.get(part["type"], sum(18 * (1 + 6 * len(line) // width) for line in lines))
            if "accessory" in part:
                found.append(Box(part["accessory"], 0, width, height, height + tall))
            height += tall + _GAP
            continue
        lines, left = [[]], 0
        for control in part["components"]:
            wide = (
                24 + 7 * len(control["label"]) + 28 * ("emoji" in control) if control["type"] == 2 else width
            )
            if lines[-1] and left + wide > width:
                lines, left = [*lines, []], 0
            lines[-1].append((control, left, left + wide))
            left += wide + _GAP
        for line in reversed(lines):
            tall = _HEIGHTS[line[0][0]["type"]]
            found += [Box(*control, height, height + tall) for control in line]
            height += tall + _GAP
    return found


def commits(scene, part):
    control = read_control(part["custom_id"])
    if part["type"] != 2 or part.get("disabled"):
        return False
    return control.action == "rematch" or (
        control.action == "move" and isinstance(use(scene, control), Decision)
    )


def after(state, events, seat, control, meant):
    """The panel that answers a click. Others pass at once if they can, which is the worst case."""
    if isinstance(meant, Step):
        return scene_of(state, events, seat), meant
    state, events = state.clone(), events[:]
    for move in (*meant.moves, *meant.then):
        events += state.apply(move)
    while idle := [
        other
        for other in state.awaited()
        if other != seat and [move.verb for move in state.legal(other)] == ["pass"]
    ]:
        events += state.apply(state.legal(idle[0])[0])
    return scene_of(state, events, seat), controls.resting(control.action, control.detail)


def check_clicks(state, events, seat, step, rng):
    """Returns how many buttons were tried."""
    scene, tried = scene_of(state, events, seat), 0
    shown = panel(scene, step)
    for part, control in move_controls(scene, step):
        if control.action in ("pick", "page", "pay"):
            continue
        meant = use(scene, control, rng.choice(uses(scene, part, control)))
        later, next_step = after(state, events, seat, control, meant)
        answer = panel(later, next_step)
        for width in (PHONE, DESKTOP):
            (thumb,) = [box for box in boxes(shown, width) if box.part["custom_id"] == part["custom_id"]]
            moves = [box for box in boxes(answer, width) if commits(later, box.part)]
            if part["type"] == 2:
                assert not [box for box in moves if box.overlaps(thumb)], (part, words(answer))
            else:
                # A menu's list may have been anywhere but on the menu itself.
                assert all(box.bottom == thumb.bottom for box in moves if "move" in box.part["custom_id"])
        tried += part["type"] == 2
        if isinstance(meant, Step) and meant.verb and not step.verb:
            tried += check_clicks(state, events, seat, meant, rng)
    return tried


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("players", [2, 3, 6])
def test_no_click_puts_a_move_under_the_thumb_and_the_footer_never_moves(game, players):
    rng, tried, footers = random.Random(players), 0, set()
    for rules in (standard_rules(game), random_rules(GAMES[game], rng, invent=True)):
        for state, events in islice(random_positions(GAMES[game], rules, players, players), 70):
            for seat in range(players):
                if state.legal(seat):
                    tried += check_clicks(state, events, seat, START, rng)
            row = panel(scene_of(state, events, rng.randrange(players))).parts[-1]
            footers.add(tuple((part["label"], part["custom_id"]) for part in row["components"]))
    assert tried > 40
    assert [[label for label, _ in footer] for footer in footers] == [["Pile", "Log", "Rules", "Options"]]


@pytest.mark.parametrize(
    ("hands", "moves", "fields", "seat", "verb"),
    [
        ([["fire"], ["wood"]], [], {"frozen": [1]}, 0, "end"),
        ([["fire"], ["deflect"], ["water"]], ["0 attack fire @1", "1 deflect @2"], {}, 2, "pass"),
        ([["red-pocket", "red-pocket"], ["wood"]], [], {"deck": ["fire"] * 4}, 0, "red-pocket"),
    ],
)
def test_a_move_that_can_be_made_twice_running_is_in_a_menu_the_second_time(hands, moves, fields, seat, verb):
    state, events = position("cyclemental", hands, moves, **fields)
    scene = scene_of(state, events, seat)
    (control,) = [control for _, control in move_controls(scene) if f"!{verb}." in control.detail]
    later, step = after(state, events, seat, control, use(scene, control))
    assert not [part for part in walk(panel(later, step).parts) if f"!{verb}." in part.get("custom_id", "")]
    assert reachable(later, step) == reachable(later)
    assert verb in [move.verb for move in reachable(later, step)]


def test_pass_and_end_turn_never_share_a_place():
    def bar(moves, seat):
        hands = [["fire", "red-pocket"], ["water"]]
        row = panel(scene_of(*position("cyclemental", hands, moves), seat)).parts[-2]
        return [(part["label"], not part.get("disabled")) for part in row["components"]]

    assert bar([], 0) == [("Pass", False), ("Draw 1 and end turn", True)]
    assert bar(["0 attack fire @1"], 1) == [("Pass", True), ("Draw 1 and end turn", False)]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("players", [2, 4])
def test_a_button_names_the_cards_that_it_spends(game, players):
    rules, named = random_rules(GAMES[game], random.Random(players), invent=True), 0
    for state, events in islice(random_positions(GAMES[game], rules, players, 3), 150):
        for scene in (scene_of(state, events, seat) for seat in state.awaited()):
            for part, control in move_controls(scene):
                if commits(scene, part):
                    (move,) = use(scene, control).moves
                    spent = {*move.cards, move.verb} & set(rules.card_file.cards)
                    assert all(rules.card_file.name(card) in part["label"] for card in spent), part
                    named += len(spent)
    assert named > 10


@pytest.mark.parametrize("players", [2, 4])
def test_an_answer_carries_its_choice_whenever_that_is_its_own_players_next_question(players):
    game, combined = GAMES["cyclemental"], 0
    for rules in (standard_rules(game.name), random_rules(game, random.Random(players), invent=True)):
        for state, events in islice(random_positions(game, rules, players, 5), 250):
            public = state.view(None)
            if public.phase != "window" or len(public.asked) > 1:
                continue
            (seat,) = public.asked
            for decision, clicks in decisions(scene_of(state, events, seat)):
                trial = state.clone()
                trial.apply(decision.moves[0])
                asked = trial.view(seat)
                if decision.then:
                    assert (asked.phase, asked.owed or 1, clicks) == ("choice", len(decision.then), 1)
                    for move in decision.then:
                        trial.apply(move)
                    combined += 1
                elif (
                    rules.is_standard and len(public.chain) == 1 and asked.awaited and asked.phase == "choice"
                ):
                    # All that is left to ask is a later step, such as an Ember's discard.
                    assert asked.choice.verb == "take" or asked.step > 1, decision
    assert combined > 20


@pytest.mark.parametrize("hand", [["qi", "freeze", "fire", "wood"], HUGE])
def test_a_freeze_at_a_last_call_takes_two_steps_at_most_with_the_would_be_winner_first(hand):
    scene = scene_of(*position("cyclemental", [[], [], ["qi"] * 3, hand], ["0 end", "1 end"]), 3)
    freezes = {move: clicks for move, clicks in reachable(scene).items() if move.verb == "freeze"}
    assert max(freezes.values()) <= 2
    assert (len(freezes), next(iter(freezes)).targets) == (len(scene.view.legal) - 1, (2,))


def test_menus_that_are_split_say_which_letters_they_hold():
    scene = scene_of(*position("cyclemental", [["fire"], HUGE], ["0 attack fire @1", "1 pass"]), 1)
    menus = [part for part, _ in move_controls(scene)]
    assert len(menus) == 2
    spans = [menu["placeholder"].partition(" · ")[0].split("–") for menu in menus]
    assert spans[0][1] < spans[1][0]
    for (first, last), menu in zip(spans, menus, strict=True):
        assert all(first <= option["label"][0] <= last for option in menu["options"])


# As the first release wrote them, after the table and the ticket.
@pytest.mark.parametrize(
    ("moves", "seat", "action", "detail", "values", "meant"),
    [
        ([], 0, "move", "!end..", [], ["0 end"]),
        ([], 0, "menu", "attack:0", ["attack.1"], Step("attack", ("fire",))),
        ([], 0, "move", "!attack.1.2", [], ["0 attack fire @2"]),
        ([], 0, "move", "ignite", [], Step("ignite")),
        ([], 0, "move", "", [], START),
        (["0 attack fire @1"], 1, "move", "!counter.6.", [], ["1 counter water"]),
        (["0 attack fire @1"], 1, "move", "!pass..", [], ["1 pass"]),
        (["0 ignite fire fire @1", "1 pass"], 1, "pick", "0:", ["60", "b0"], ["1 give water", "1 give wood"]),
    ],
)
def test_controls_of_the_first_release_mean_what_they_meant(moves, seat, action, detail, values, meant):
    scene = scene_of(*position("cyclemental", [["fire", "fire"], ["water", "wood", "wood"], []], moves), seat)
    understood = controls.understand(scene.view, action, detail, values)
    if isinstance(understood, Step):
        assert understood == meant
        assert set(reachable(scene, understood)) == set(scene.view.legal)
    else:
        assert ([str(move) for move in understood.moves], understood.then) == (meant, understood.then[:0])

"""benchmarks/verdicts.py has the four known cards at full size. These use few games and stark cases."""

import base64
import json
import re
import shlex
import statistics
from pathlib import Path
from random import Random

import pytest

from engine.games import GAMES
from engine.playtest.judging.contests import Contest, Series
from engine.playtest.judging.pairs import Pair, Pairing, Side
from engine.playtest.lab import Plan
from engine.records import read_record
from engine.rules.resolved import resolve, standard_rules
from engine.rules_files import Preset
from tests.engine.playtest.pages import Page

# A deck of few kinds, so that a card is soon compared with them all.
KEPT = {"qi": 8, "fire": 20, "water": 20, "wood": 20, "red-pocket": 4}
SMALL_DECK = dict.fromkeys(standard_rules("cyclemental").copies, 0) | KEPT
DUD = {"kind": "combo", "element": "fire", "price": 5, "effect": [{"draw": 1}]}


def spell(**step):
    return {"kind": "spell", "copies": 2, "effect": [step]}


def with_card(card, **house):
    return resolve("cyclemental", {"copies": SMALL_DECK, "new": {"trial": card}} | house)


def verdict_on(card, games, **house):
    plan = Plan(
        GAMES["cyclemental"], [Preset("Trial", with_card(card, **house))], 2, ["normal", "easy"], games, 0
    )
    [[verdict]] = plan.play(1).verdicts
    return verdict


def test_a_spell_that_draws_ten_is_too_strong_and_its_game_replays_to_a_win():
    verdict = verdict_on(spell(draw=10), 25)
    assert verdict.call == "too strong"
    assert verdict.evidence[0].printed.name == "Red Pocket"
    record = read_record(json.dumps(verdict.example.record).encode())
    assert record.replay()[0].result().winner == verdict.example.seat
    assert f"{verdict.example.seat} trial" in record.moves


def test_a_combo_that_costs_five_to_draw_one_is_too_weak_although_computers_never_play_it():
    verdict = verdict_on(DUD, 15)
    assert verdict.call == "too weak"
    assert [lead.way for lead in verdict.ways] == ["at-once"]
    assert not verdict.example.won


def test_a_card_between_the_best_and_the_worst_printed_ones_is_within_range():
    verdict = verdict_on(spell(draw=4), 60, amounts={"red-pocket": 10})
    assert verdict.call == "within range"
    stronger, weaker = verdict.evidence
    assert stronger.printed.name == "Red Pocket"
    assert stronger.new == weaker.new
    assert weaker.new.lead > weaker.printed.lead


def test_printed_cards_are_measured_without_the_new_one_which_they_could_feed_on(monkeypatch):
    pairings, pair = set(), Pairing.pair
    monkeypatch.setattr(Pairing, "pair", lambda self, deal: pairings.add(self) or pair(self, deal))
    verdict_on(spell(draw=10), 1)
    printed = [pairing for pairing in pairings if pairing.ours.card != "trial"]
    assert printed
    assert not any("trial" in pairing.rules.copies for pairing in printed)


def test_too_few_games_give_no_verdict_but_how_many_it_needs():
    verdict = verdict_on(spell(draw=10), 2)
    assert verdict.call == "needs more games"
    assert verdict.games_option > 30
    assert verdict.more_games > 30


def test_a_card_with_no_copies_cannot_be_judged():
    assert verdict_on(spell(draw=1) | {"copies": 0}, 2).call == "cannot be judged"


@pytest.mark.parametrize("players", [2, 3])
def test_a_pair_is_one_deal_in_which_the_seats_change_cards(players):
    pairing = Pairing(with_card(spell(draw=1)), players, "seed", Side("trial"), Side("red-pocket"))
    first, second = (pairing.play(7, half).record.position for half in (0, 1))
    assert first["deck"] == second["deck"]
    for seat, (one, other) in enumerate(zip(first["hands"], second["hands"], strict=True)):
        assert one[:-1] == other[:-1]
        assert [one[-1], other[-1]] == ["trial", "red-pocket"][:: -1 if seat % 2 else 1]


def test_luck_cancels_exactly_when_both_sides_are_the_same():
    pairing = Pairing(with_card(spell(draw=1)), 3, "seed", Side("fire"), Side("fire"))
    assert all(pair.ours == pair.theirs for pair in map(pairing.pair, range(10)))


def test_each_way_plays_the_card_as_it_says():
    def plays(way):
        pairing = Pairing(with_card(spell(give_qi=1)), 4, "seed", Side("trial", way), Side("fire"))
        return [pairing.play(deal, 0).first_plays for deal in range(12)]

    assert all(game[0] == 1 for game in plays("at-once"))
    assert not any(plays("never"))
    saved = [game[0] for game in plays("saved") if 0 in game]
    assert statistics.median(saved) > 1


def test_dealt_copies_make_no_ultimate_that_the_deck_has_too_few_for():
    nuke = {"kind": "element", "copies": 2, "effect": [{"damage": 3}]}
    rules = resolve("spellcraft", {"new": {"nuke": nuke}, "prices": {"ultimate": 3}, "amounts": {"hand": 8}})
    pairing = Pairing(rules, 2, "seed", Side("nuke"), Side("fire"))
    moves = [move for deal in range(12) for move in pairing.play(deal, 0).record.moves]
    assert any("play nuke" in move for move in moves)
    assert not any("nuke nuke nuke" in move for move in moves)


def test_an_event_that_cuts_the_game_short_is_too_strong():
    meteor = {"kind": "event", "copies": 1, "effect": [{"damage": 6, "who": "everyone"}]}
    house = {"hit_points": 8, "cosmic_threshold": 5, "copies": {"water": 4, "earth": 4}}
    preset = Preset("Meteor", resolve("spellcraft", house | {"new": {"meteor": meteor}}))
    [[verdict]] = Plan(GAMES["spellcraft"], [preset], 2, ["normal", "easy"], 20, 0).play(1).verdicts
    assert verdict.call == "too strong"
    assert verdict.evidence[0].new.lead < verdict.evidence[0].printed.lead


def test_a_contest_of_equal_cards_is_rarely_called_and_is_settled_by_the_deals_that_it_asks_for():
    pairing, rng = Pairing(standard_rules("cyclemental"), 4, "", Side("fire"), Side("water")), Random(0)

    def series(deals=800):
        return Series(pairing, [Pair(0, n, 2 - n) for n in rng.choices((0, 1, 2), (1, 3, 1), k=deals)])

    outcomes = []
    for _ in range(40):
        both = series(), series()
        rounds = (
            [Series(pairing, each.pairs[:deals]) for each in both] for deals in (50, 100, 200, 400, 800)
        )
        found = (Contest(*so_far).outcome(1) for so_far in rounds)
        outcomes.append(next((outcome for outcome in found if outcome != "unclear"), "unclear"))
    assert outcomes.count("beyond") <= 3
    needed = Contest(series(20), series(20)).deals_needed(1)
    assert 5000 < needed < 14_000
    assert Contest(series(needed), series(needed)).outcome(1) != "unclear"


def test_the_command_leads_with_the_verdict_and_hands_over_the_game(run):
    Path("flood.toml").write_text('[new.flood]\nkind = "spell"\ncopies = 2\neffect = [{ draw = 9 }]')
    _, out, err = run(
        "playtest cyclemental --players 2 --games 2 --jobs 1 --rules flood.toml --html page.html"
    )
    assert re.search(r"\n\n\* Flood needs about [\d,]+ more games", out)
    _, _, saved = shlex.split(err.splitlines()[-1])
    assert run("replay", saved)[0] == 0
    download = Page.at("page.html").links[-1].partition(",")[2]
    assert base64.b64decode(download) == Path(saved).read_bytes()

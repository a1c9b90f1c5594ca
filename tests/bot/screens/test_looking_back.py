"""The log and the replay of a whole game."""

import random
import re

import pytest

from bot.screens.history import log, replay
from engine.games import GAMES
from engine.narration import sentences
from engine.records import Record
from engine.replay import Replay
from engine.rules.resolved import resolve
from tests.bot.screens.screens import check_limits, scene_of, walk, words
from tests.games import random_move


@pytest.fixture(scope="module", params=GAMES)
def played(request):
    game, rng, moves = GAMES[request.param], random.Random(1), []
    rules = resolve(game.name, {"hit_points": 4} if game.name == "spellcraft" else {})
    state, opening = game.deal(rules, 6, 1)
    events = list(opening)
    while not state.result():
        moves.append(random_move(state, rng))
        events += state.apply(moves[-1])
    record = Record(game, rules, 1, 6, [str(move) for move in moves])
    return scene_of(state, events, 0, recent=len(events)), state, record


def test_the_logs_pages_tell_every_sentence_once(played):
    scene, *_ = played
    shown = []
    while (page := check_limits(log.log(scene, len(shown)))) not in shown:
        shown.append(page)
    assert len(shown) > 2
    assert shown[-1] == log.log(scene, None)
    lines = [line for page in shown for line in page.parts[0]["content"].splitlines()[1:]]
    told = [line for line in lines if not line.startswith("**Turn")]
    assert told == sentences(scene.game, scene.view.events, scene.voice)


def test_only_the_page_shown_is_worded(played, monkeypatch):
    scene, worded = played[0], []
    monkeypatch.setattr(log, "sentences", lambda game, events, voice: worded.extend(events))
    log.log(scene, 1)
    assert 0 < len(worded) < len(scene.view.events) / 2


def test_a_replay_shows_any_turn_with_every_card_face_up(played):
    scene, state, record = played
    review = Replay(record)
    last = review.turn(10**6)
    assert [view.held for view in last.views] == [state.view(seat).held for seat in range(6)]
    for number in (0, 1, last.last // 2, last.last):
        screen = check_limits(replay.replay(scene, review.turn(number)))
        assert not re.search(r"(drew|gave \S+) \d cards?", words(screen))
    (jumps,) = [
        [int(one["value"]) for one in part["options"]]
        for part in walk(screen.components)
        if "options" in part
    ]
    assert jumps[0] == 1
    assert jumps[-1] == last.last
    assert len(jumps) == min(last.last, 25)
    assert ("Type a turn" in words(screen)) == (last.last > 25)

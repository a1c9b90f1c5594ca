"""Each lesson, played through the panel's own controls."""

import pytest

from bot.screens.help.lesson import lesson_of, lesson_panel, lesson_scene
from bot.screens.scene import Scene
from engine.games import GAMES
from engine.lesson import LEARNER, Progress, WrongTry
from tests.bot.screens.reach import decisions
from tests.bot.screens.screens import check_limits, words


def questions(lesson):
    """Each place at which the learner is asked something, with where every decision leads."""
    places = [Progress(number) for number in range(len(lesson.exercises))]
    for progress in places:
        scene = lesson_scene(lesson, progress)
        # The same view at a table, whose controls are not wrapped in the lesson's.
        for decision, _ in decisions(Scene(scene.info, scene.reader, scene.view)):
            try:
                after = lesson.attempt(progress, decision.moves)
            except WrongTry as wrong:
                yield progress, decision, wrong
            else:
                yield progress, decision, after
                if not lesson.is_solved(after) and after not in places:
                    places.append(after)


def solved(lesson):
    return {
        after for _, _, after in questions(lesson) if isinstance(after, Progress) and lesson.is_solved(after)
    }


@pytest.fixture(params=GAMES)
def lesson(request):
    return lesson_of(GAMES[request.param])


def test_every_solution_is_legal_and_within_reach_and_the_last_one_wins(lesson):
    ends = solved(lesson)
    assert {(end.exercise, *lesson.resume(end).line) for end in ends} == {
        (number, *solution)
        for number, exercise in enumerate(lesson.exercises)
        for solution in exercise.solutions
    }
    for end in ends:
        assert "✅" in words(check_limits(lesson_panel(lesson, end)))
        assert lesson.read(str(end)) == end
    assert lesson.view(max(ends)).result.winner == LEARNER


def test_every_wrong_try_has_a_reason_of_its_own(lesson):
    reasons = {
        (progress.exercise, str(wrong))
        for progress, _, wrong in questions(lesson)
        if isinstance(wrong, WrongTry)
    }
    assert reasons == {
        (number, reason)
        for number, exercise in enumerate(lesson.exercises)
        for reason in exercise.mistakes.values()
    }


@pytest.mark.parametrize(
    ("game", "taught"),
    [
        ("cyclemental", {"attack", "counter", "ignite", "red-pocket", "nullify", "freeze", "last-call"}),
        ("spellcraft", {"hit", "shield", "soak", "heal", "event", "out"}),
    ],
)
def test_a_lesson_covers_its_game(game, taught):
    lesson = lesson_of(GAMES[game])
    events = [event for end in solved(lesson) for event in lesson.view(end).events]
    assert {event.kind for event in events} | {event.verb for event in events} >= taught


def test_a_lesson_can_be_read_in_three_minutes(lesson):
    texts = [text for one in lesson.exercises for text in (one.idea, one.task, one.next_task, one.outcome)]
    assert sum(len(text.split()) for text in texts) <= 400


@pytest.mark.parametrize("written", ["", "9.0.0", "0.9.0", "0.0.99", "-1.0.0", "0.ff", "a.b.c", "²."])
def test_a_place_that_the_lesson_lacks_starts_it_over(lesson, written):
    assert lesson.read(written) == Progress()

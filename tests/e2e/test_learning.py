"""The lesson, by command and by clicks."""

import pytest

from bot.screens.components.ids import control
from bot.screens.games import PRESENTATIONS


def offers(screen, label):
    """The controls that show these words, each with the value that picks them."""
    for part in screen.controls():
        if label in part.get("label", ""):
            yield part, None
        for option in part.get("options", ()):
            if label in f"{part['placeholder']} {option['label']}":
                yield part, [option["value"]]


async def pick(person, screen, *labels):
    for label in labels:
        found = next(offers(screen, label), None)
        assert found, f"No {label} in {screen}"
        await person.use(screen, *found)


WAYS = {
    "cyclemental": [
        ["Fire"],
        ["Water", "Keep"],
        ["Ignite"],
        ["Red Pocket"],
        ["Nullify"],
        ["Freeze"],
        ["Fire", "end turn"],
    ],
    "spellcraft": [["Energy"], ["Earth"], ["Ultimate Water"], ["Discard", "Earth"], ["Ultimate Fire"]],
}


async def test_a_lesson_posts_and_stores_nothing_survives_a_restart_and_ends_in_a_real_game(world, game):
    ana, before = world.ana, world.request_count
    lesson = await ana.command(f"{game} learn")
    for number, labels in enumerate(WAYS[game], 1):
        assert f"Step {number} of {len(PRESENTATIONS[game].lesson)}" in lesson
        if number == 3:
            await world.restart()
        await pick(ana, lesson, *labels)
        assert "✅" in lesson
        if number < len(WAYS[game]):
            await pick(ana, lesson, "Next")
    assert "You won" in lesson
    assert not [request for request in world.requests(before) if request.path.startswith("/channels")]
    assert await world.store.listings() == []

    panel = await ana.click(lesson, "learn", "Play a real game")
    assert "Your hand" in panel
    assert world.screens() == []


async def test_a_wrong_try_is_explained_and_changes_nothing(world):
    lesson = await world.ana.command("spellcraft learn")
    await pick(world.ana, lesson, "Fire")
    assert "⚠️ Fire deals only 1" in lesson
    assert (lesson.text.count("15 HP"), "Step 1" in lesson) == (2, True)


@pytest.mark.parametrize(
    ("labels", "shown"),
    [
        (["Pile"], "Nothing has been discarded"),
        (["Pile", "Freeze"], "a last call"),
        (["Log"], "You attacked Tutor"),
        (["Rules", "Attacks"], "Fire beats"),
        (["Options"], "Go to a step"),
    ],
)
async def test_the_footer_works_in_a_lesson_and_leads_back_to_the_same_place(world, labels, shown):
    lesson = await world.ana.command("cyclemental learn")
    await pick(world.ana, lesson, "Fire")
    place = lesson.text
    await pick(world.ana, lesson, *labels)
    assert shown in lesson
    await pick(world.ana, lesson, "Back")
    assert lesson.text == place


async def test_a_player_in_a_lobby_is_led_back_to_it(world):
    await world.lobby(world.ana, world.ben)
    lesson = await world.ben.click(world.ben.panel, "learn")
    assert lesson.id != world.ben.panel.id
    await pick(world.ben, lesson, "Options", "7. Win", "Fire", "end turn")
    panel = await world.ben.click(lesson, "learn", "Play a real game")
    assert panel.control("leave")["custom_id"] == control("leave", world.board.table_id)


async def test_a_made_up_control_is_answered(world, game):
    lesson = await world.ana.command(f"{game} learn")
    for detail in (
        "",
        "chess",
        f"{game}:99.0.0:next",
        f"{game}:0.0.0:move:0:!attack.Z.9",
        f"{game}:0.0.0:step",
    ):
        for values in ([], ["x"]):
            (answer,) = await world.at_once((world.ana, lesson, control("learn", 0, detail), *values))
            assert "went wrong" not in answer

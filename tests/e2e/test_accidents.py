"""Repeated and refused clicks, through the real bot."""

from tests.e2e.screens import parts


async def test_an_answer_and_its_choice_are_stored_as_the_same_moves_as_before(world):
    await world.game("fire fire metal", "water wood wood")
    await world.ana.play("attack metal @1")
    await world.ben.play("pass, give wood")
    await world.ana.play("end")
    await world.ben.play("attack wood @0")
    await world.ana.play("counter fire, keep-attack")
    assert await world.moves() == [
        *("0 attack metal @1", "1 pass", "1 give wood", "0 end"),
        *("1 attack wood @0", "0 counter fire", "0 keep-attack"),
    ]


async def test_several_cards_are_given_together_and_a_repeated_click_gives_no_more(world):
    await world.game("fire fire", "water wood wood metal")
    await world.ana.play("ignite fire fire @1")
    await world.ben.play("pass")
    last_tap = world.ben.press("give wood water")
    assert (await world.moves())[1:] == ["1 pass"]
    await world.at_once(last_tap, delivered=2)
    assert sorted((await world.moves())[2:]) == ["1 give water", "1 give wood"]


async def test_a_refusal_is_drawn_just_above_the_control_of_a_private_screen(world):
    await world.game("fire", "wood")
    options = await world.ana.click(world.ana.panel, "options")
    controls = [part["custom_id"] for part in options.controls()]
    await world.ben.command("cyclemental end")
    await world.ana.command("cyclemental end")
    for _ in range(2):
        assert (await world.ana.click(options, "auto-pass")).id == options.id
    shown = [part["content"] for part in parts(options.stored.components) if "content" in part]
    (place,) = [index for index, words in enumerate(shown) if words.startswith("⚠️ This game is not")]
    assert "Auto-pass" in shown[place + 1]
    assert [part["custom_id"] for part in options.controls()] == controls

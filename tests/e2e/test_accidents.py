"""Double taps and refused clicks, through the real bot."""

from tests.e2e.screens import parts


def buttons(screen):
    return [part["label"] for part in screen.controls("move")]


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


async def test_several_cards_are_given_with_the_pass_or_not_at_all(world):
    await world.game("fire fire", "water wood wood")
    await world.ana.play("ignite fire fire @1")
    _, panel, custom_id, *values = world.ben.press("pass, give wood wood")
    await world.at_once((world.ben, panel, custom_id, values[0]))
    assert "Pick exactly 2 cards" in panel
    assert await world.moves() == ["0 ignite fire fire @1"]
    await world.at_once((world.ben, panel, custom_id, *values), delivered=2)
    assert (await world.moves())[1:] == ["1 pass", "1 give wood", "1 give wood"]


async def test_the_second_tap_of_a_double_tap_leaves_the_move_out_from_under_the_thumb(world):
    await world.game("red-pocket red-pocket", "wood", deck="qi metal earth water")
    tap = world.ana.press("red-pocket")
    for _ in range(2):
        await world.at_once(tap)
        assert buttons(world.ana.panel) == ["Draw 1 and end turn"]
    assert await world.moves() == ["0 red-pocket"]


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

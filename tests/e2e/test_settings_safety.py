"""Settings loses nothing: not the lobby, a change made meanwhile, what was typed, or attached rules."""

import pytest

from data.store.setups import Setup
from engine.rules.resolved import stored_rules
from engine.rules_files import read_rules_file
from tests.e2e.test_settings import advanced, info, settings

INVENTED = b"""name = "Tithe *2*"
head_start = [0, 1]

[copies]
freeze = 1

[new.tithe]
name = "Ti\\"the, #1"
kind = "spell"
copies = 2
effect = [{ give = 1 }, { draw = 1 }]

[new.blaze]
kind = "combo"
element = "fire"
price = 4
effect = [{ discard = 2 }]
"""


def typed_in(form):
    boxes = (part["component"] for part in form.modal["components"])
    return {box["custom_id"]: box.get("value", "") for box in boxes}


async def submit(person, form, **changes):
    return await person.fill(form, **typed_in(form) | changes)


async def house_rules(world):
    """A second screen, which leaves the host's Settings as it is."""
    return await world.ana.click(await world.ana.click(world.board, "settings"), "advanced")


async def open_form(world, action):
    return await world.ana.click(await house_rules(world), action)


async def attached(world):
    await world.lobby(world.ana, rules=("tithe.toml", INVENTED))
    return await world.ana.click(world.board, "settings")


async def test_looking_at_an_idle_hosts_settings_takes_nothing_but_changing_them_does(world):
    await world.lobby(world.ana, world.ben)
    await world.wait(200)
    menu = await world.ben.click(world.board, "settings")
    await world.ben.click(await world.ben.click(world.board, "settings"), "advanced")
    assert (await info(world)).host_id == world.ana.id
    await world.ben.choose(menu, "pace", "slow")
    assert (await info(world)).host_id == world.ben.id


async def test_settings_changed_at_once_all_hold(world):
    one = await settings(world)
    first, other = await house_rules(world), await house_rules(world)
    on = ["keep_spell_defence", "qi_counts_in_hand"]
    await world.at_once(
        (world.ana, first, first.control("switches")["custom_id"], *on, "nullify_anything"),
        (world.ana, other, other.control("switches")["custom_id"], on[0]),
        (world.ana, one, one.control("pace")["custom_id"], "slow"),
    )
    changed = await info(world)
    assert changed.rules.changes() == {"nullify_anything": True, "qi_counts_in_hand": False}
    assert changed.pace_name == "slow"


async def test_a_form_that_stood_open_does_not_undo_what_was_set_meanwhile(world):
    menu = await settings(world)
    form = await open_form(world, "numbers")
    await world.ana.choose(menu, "preset", "aggressive")
    await submit(world.ana, form, hand_size="7")
    rules = (await info(world)).rules
    assert rules.house["hand_size"] == 7
    assert rules.house["attacks_per_turn"] == 2


async def test_back_leads_to_the_lobby_panel_or_for_a_moderator_to_the_table(world):
    menu, moderator = await settings(world), world.person("Mo", moderator=True)
    await world.ana.click(menu, "settings-done")
    assert menu.has("start")
    theirs = await moderator.click(world.board, "settings")
    await moderator.click(theirs, "settings-done")
    assert f"<#{world.channel.id}>" in theirs


@pytest.mark.parametrize(
    ("action", "typed", "mended", "changes"),
    [
        ("numbers", {"qi_to_win": "9", "hand_size": "7"}, {"qi_to_win": "3"}, {"hand_size": 7}),
        ("cards", {"copies": "freeze = 1", "prices": "?"}, {"prices": ""}, {"copies": {"freeze": 1}}),
        (
            "cards",
            {"copies": "freeze = 1", "new": "[tithe]\nkind = "},
            {"new": ""},
            {"copies": {"freeze": 1}},
        ),
    ],
)
async def test_a_refused_form_opens_again_with_what_was_typed(world, action, typed, mended, changes):
    menu = await settings(world)
    await submit(world.ana, await open_form(world, action), **typed)
    await world.ana.choose(menu, "pace", "relaxed")
    await world.restart()
    again = await open_form(world, action)
    assert typed.items() <= typed_in(again).items()
    await submit(world.ana, again, **mended)
    assert (await info(world)).rules.changes() == changes
    assert not (await info(world)).refused_forms


async def test_a_preset_asks_before_it_wipes_attached_rules_and_again_if_they_change(world):
    menu = await attached(world)
    mine = (await info(world)).rules
    await world.ana.choose(menu, "preset", "aggressive")
    assert "Replace these rules with Aggressive?" in menu
    await world.ana.click(menu, "settings", "Keep")
    assert (await info(world)).rules == mine

    await world.ana.choose(menu, "preset", "aggressive")
    await world.ana.choose(await house_rules(world), "switches", "nullify_anything")
    await world.ana.click(menu, "replace-rules")
    assert (await info(world)).rules.name == mine.name
    await world.ana.click(menu, "replace-rules")
    assert "Aggressive" in world.board
    assert not (await info(world)).rules.name


async def test_the_forms_and_menus_carry_a_name_a_head_start_and_new_cards(world):
    menu = await attached(world)
    mine = read_rules_file(INVENTED, None).rules
    written = {}
    for action in ("numbers", "cards", "rules-name"):
        written[action] = typed_in(await open_form(world, action))
    await world.ana.choose(await house_rules(world), "switches", "keep_spell_defence")
    await submit(world.ana, await open_form(world, "numbers"), hand_size="6")
    await submit(world.ana, await open_form(world, "cards"), copies="freeze = 2,")
    rules = (await info(world)).rules
    assert rules.name == "Tithe *2*"
    assert rules.head_start == (0, 1)
    assert rules.changes()["new"] == mine.changes()["new"]
    assert r"Tithe \*2\*" in menu

    await world.ana.choose(menu, "preset", "standard")
    await world.ana.click(menu, "replace-rules")
    for action, typed in written.items():
        await submit(world.ana, await open_form(world, action), **typed)
    assert (await info(world)).rules == mine


async def test_a_card_that_cannot_be_played_gets_a_warning(world):
    menu = await advanced(world)
    await submit(
        world.ana, await world.ana.click(menu, "cards"), copies="fire = 0, double fire = 0, ember = 0"
    )
    for screen in (menu, world.board):
        assert any("⚠️" in line and "Inferno" in line for line in screen.text.splitlines())


async def test_the_default_is_what_the_moderator_saw_with_its_pace_and_level(world):
    menu, moderator = await settings(world), world.person("Mo", moderator=True)
    await world.ana.choose(menu, "preset", "aggressive")
    await world.ana.choose(menu, "pace", "relaxed")
    await world.ana.choose(menu, "level", "easy")
    await world.ana.click(menu, "table-auto-pass")
    shown, theirs = await info(world), await moderator.click(world.board, "settings")
    stale = await moderator.click(world.board, "settings")
    await world.ana.choose(menu, "preset", "free-for-all")
    await world.ana.choose(menu, "pace", "slow")
    await moderator.click(theirs, "default")
    saved = await world.store.default_rules(world.guild.id, "cyclemental")
    assert stored_rules("cyclemental", saved) == shown.rules
    assert await world.bot.app.setups.default(world.guild.id, "cyclemental") == Setup("relaxed", "easy", True)

    await world.restart()
    assert "nothing was saved" in await moderator.click(stale, "default")
    world.channel = world.new_channel()
    await world.ben.command("cyclemental start", level="hard")
    opened = await info(world)
    assert opened.rules == shown.rules
    assert opened.pace_name == "relaxed"
    assert opened.level == "hard"
    assert opened.auto_pass

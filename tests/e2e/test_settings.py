"""House rules in the lobby, and the rules at hand."""

import re

import pytest

from engine.games import GAMES


async def settings(world, *others, game="cyclemental"):
    await world.lobby(world.ana, *others, game=game)
    return await world.ana.click(world.board, "settings")


async def advanced(world, *others, game="cyclemental"):
    return await world.ana.click(await settings(world, *others, game=game), "advanced")


async def info(world):
    return (await world.bot.app.registry.in_channel(world.channel.id)).info


async def whole_guide(person, page):
    pages = [page.text]
    for _ in range(20):
        await person.use(page, page.controls("rules")[-1])
        if page.text == pages[0]:
            return pages
        pages.append(page.text)
    raise AssertionError("The guide does not come round to its first page.")


@pytest.mark.parametrize(
    ("game", "preset", "changes"),
    [
        ("cyclemental", "free-for-all", {"nullify_anything": True}),
        ("cyclemental", "aggressive", {"attacks_per_turn": 2, "keep_spell_defence": False}),
    ],
)
async def test_the_host_picks_a_preset_and_everyone_sees_what_differs(world, game, preset, changes):
    menu = await settings(world, game=game)
    await world.ana.choose(menu, "preset", preset)
    assert (await info(world)).rules.changes() == changes
    assert all(GAMES[game].card_file.house[rule].label in world.board for rule in changes)
    await world.ana.choose(menu, "preset", "standard")
    assert (await info(world)).rules.is_standard


async def test_the_lobby_says_how_long_a_game_will_take_and_suggests_quick_for_four(world, unabridged):
    def turns():
        return int(re.search(r"(\d+) turns", world.board.text)[1])

    menu = await settings(world, world.ben, world.cleo, game="spellcraft")
    assert "Quick" not in world.board
    await world.dev.click(world.board, "join")
    assert "Quick" in world.board
    standard = turns()
    await world.ana.choose(menu, "preset", "quick")
    assert turns() < standard / 2


async def test_every_house_rule_can_be_set_through_the_menus_and_forms(world, game):
    menu, house = await advanced(world, game=game), GAMES[game].card_file.house
    wanted = {name: rule.default + 1 if rule.range else not rule.default for name, rule in house.items()}
    numbers = {name: f" {wanted[name]}" for name, rule in house.items() if rule.range}
    await world.ana.choose(menu, "switches", *(name for name, value in wanted.items() if value is True))
    await world.ana.fill(await world.ana.click(menu, "numbers"), **numbers)
    assert (await info(world)).rules.changes() == wanted
    await world.ana.choose(menu, "switches")
    await world.ana.fill(await world.ana.click(menu, "numbers"), **dict.fromkeys(numbers, ""))
    rules = (await info(world)).rules
    assert all(rules.house[name] == (rule.default if rule.range else False) for name, rule in house.items())


async def test_the_cards_form_sets_copies_and_amounts_and_keeps_the_house_rules(world):
    menu = await settings(world)
    await world.ana.choose(menu, "preset", "free-for-all")
    await world.ana.click(menu, "advanced")
    form = await world.ana.click(menu, "cards")
    await world.ana.fill(form, copies="Red Pocket: 9, nullify = 0", amounts="harvest = 3")
    assert (await info(world)).rules.changes() == {
        "nullify_anything": True,
        "copies": {"red-pocket": 9, "nullify": 0},
        "amounts": {"harvest": 3},
    }


@pytest.mark.parametrize(
    ("form", "typed", "why"),
    [
        ("numbers", {"qi_to_win": "99"}, "Qi to win must be a whole number from 2 to 5"),
        ("numbers", {"qi_to_win": "many"}, "number"),
        ("cards", {"copies": "nulify = 2"}, "nullify"),
        ("cards", {"copies": "qi = 1"}, "Qi"),
        ("cards", {"copies": "what?"}, "Write a name, then = and a number"),
        ("cards", {"copies": "Freeze = 99"}, "Copies of cards: Freeze must be a whole number"),
        ("cards", {"copies": "freeze = 1,5"}, "whole number"),
        ("cards", {"copies": "freeze = 1\nFreeze = 2"}, "twice"),
        ("cards", {"new": "[tithe]\nkind = 3"}, "New cards: "),
    ],
)
async def test_a_bad_entry_is_refused_with_its_reason_and_changes_nothing(world, form, typed, why):
    menu = await advanced(world)
    answer = await world.ana.fill(await world.ana.click(menu, form), **typed)
    assert any(why in line for line in answer.text.splitlines() if "⚠️" in line), answer
    assert (await info(world)).rules.is_standard


async def test_the_cards_form_takes_a_cards_name_in_the_hosts_language(world):
    menu = await advanced(world)
    world.locales[world.ana.id] = "de"
    await world.ana.fill(await world.ana.click(menu, "cards"), copies="Frost = 4")
    assert (await info(world)).rules.changes() == {"copies": {"freeze": 4}}


async def test_house_rules_are_behind_the_advanced_button(world):
    menu = await settings(world)
    assert not menu.controls("switches", "numbers", "cards")
    await world.ana.click(menu, "advanced")
    assert all(map(menu.has, ("switches", "numbers", "cards", "rules-name")))
    await world.ana.click(menu, "settings")
    assert menu.has("pace")


async def test_the_host_sets_the_pace_and_the_level_and_frees_a_seat(world):
    menu = await settings(world, world.ben)
    await world.ana.choose(menu, "pace", "relaxed")
    await world.ana.choose(menu, "level", "hard")
    await world.ana.choose(menu, "remove", *menu.values("remove"))
    changed = await info(world)
    assert changed.pace_name == "relaxed"
    assert changed.level == "hard"
    assert len(changed.seats) == 1
    assert "relaxed" in world.board
    assert not world.ben.panel.controls()


async def test_only_the_host_changes_settings_and_only_before_the_deal(world):
    menu = await settings(world, world.ben)
    assert "Only the host" in await world.ben.click(world.board, "settings")
    house_rules = await world.ana.click(await world.ana.click(world.board, "settings"), "advanced")
    form = await world.ana.click(house_rules, "numbers")
    await world.ana.click(world.board, "start")
    assert "already dealt" in await world.ana.choose(menu, "pace", "slow")
    assert "already dealt" in await world.ana.fill(form, qi_to_win="2")


async def test_a_closed_lobbys_settings_say_that_it_is_closed(world):
    moderator = world.person("Mo", moderator=True)
    menu = await settings(world)
    theirs = await moderator.click(world.board, "settings")
    await world.ana.command("cyclemental leave")
    assert "closed" in await world.ana.choose(menu, "preset", "aggressive")
    assert "closed" in await moderator.choose(theirs, "pace", "slow")


async def test_a_moderator_saves_the_servers_default_for_that_game_and_server_alone(world):
    menu, moderator = await settings(world), world.person("Mo", moderator=True)
    await world.ana.choose(menu, "preset", "aggressive")
    assert "moderator" in await world.ana.click(menu, "default")
    assert await world.store.default_rules(world.guild.id, "cyclemental") is None
    await moderator.click(await moderator.click(world.board, "settings"), "default")
    await world.restart()

    elsewhere = world.new_guild()
    for person, guild, game, expected in (
        (world.ben, world.guild, "cyclemental", "Aggressive"),
        (world.ben, world.guild, "spellcraft", "Standard"),
        (world.person("Zed", guild=elsewhere), elsewhere, "cyclemental", "Standard"),
    ):
        world.channel = world.new_channel(guild)
        await person.command(f"{game} start")
        assert expected in world.board


async def test_the_guide_is_short_and_paged_and_true_to_the_tables_house_rules(world, game):
    rule = {"cyclemental": b"qi_to_win = 5", "spellcraft": b"hit_points = 47"}[game]
    standard = await whole_guide(world.ben, await world.ben.command(f"{game} rules"))
    await world.lobby(world.ana, game=game, rules=("mine.toml", rule))
    by_command = await whole_guide(world.ben, await world.ben.command(f"{game} rules"))
    by_button = await whole_guide(world.ben, await world.ben.click(world.board, "rules"))
    assert 2 <= len(standard) <= 8
    assert by_command == by_button
    number = {"cyclemental": r"5 \W*Qi", "spellcraft": r"47 \W*(hit|HP)"}[game]
    assert [bool(re.search(number, "".join(pages))) for pages in (by_command, standard)] == [True, False]


async def test_the_guide_shows_the_element_cycle_as_a_diagram(world):
    page = await world.ana.command("cyclemental rules")
    for _ in range(8):
        if page.pictures:
            break
        await world.ana.use(page, page.controls("rules")[-1])
    assert "Fire beats Wood" in page.pictures[0]["description"]
    assert len(world.download(page)) > 1000


async def test_every_card_and_combo_can_be_found_by_autocomplete_and_looked_up(world, game):
    for key, entry in GAMES[game].card_file.entries.items():
        choices = await world.ana.complete(f"{game} card", "name", entry.name.upper())
        assert choices[entry.name] == key
        card = await world.ana.command(f"{game} card", name=key)
        assert card.text.splitlines()[0].endswith(f"{entry.emoji} {entry.name}")
        assert len(card.pictures) == 1
        assert len(card.attachments) == 1
    assert 1 <= len(await world.ana.complete(f"{game} card", "name", "")) <= 25


@pytest.mark.parametrize("typed", ["RED POCKET", "réd-pócket", " red_pock"])
async def test_card_forgives_case_accents_and_half_a_name(world, typed):
    assert "Red Pocket" in await world.ana.complete("cyclemental card", "name", typed)
    assert "Draw 2" in await world.ana.command("cyclemental card", name=typed)


async def test_an_unknown_card_gets_the_nearest_match_and_stays_text(world):
    assert "nullify" in await world.ana.command("cyclemental card", name="nulify")
    answer = await world.ana.command("cyclemental card", name="@everyone [a](https://example.org) " * 99)
    assert not re.search(r"@everyone|https://", answer.text)
    assert len(answer.text) < 400

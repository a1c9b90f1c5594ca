"""The real catalogues: who is spoken to in which language, and what stays English."""

import json
import logging
import threading
from functools import cache

import pytest

from bot.cli import main
from engine import language as language_module
from engine.core.events import Event
from engine.core.voice import Voice
from engine.games import GAMES
from engine.language import catalogue, language_name, languages, numeral, speaking, tr
from tests.e2e import pseudo
from tests.e2e.players import Players
from tests.e2e.screens import parts

LOCALES = {"de": "de", "es": "es-ES", "fr": "fr", "pt_BR": "pt-BR"}
SHORT = {"cyclemental": b"qi_to_win = 2", "spellcraft": b"hit_points = 4\nheal_cap = true"}


def said(language, english):
    with speaking(language):
        return tr(english)


def spoken(screen, english):
    """The languages in which a screen has this message as a button."""
    labels = {part.get("label") for part in parts(screen.stored.components)}
    return {language for language in ("en", *LOCALES) if said(language, english) in labels}


def language_of(screen):
    if screen.has("options"):
        hands = {name: said(name, "Your hand: {cards}").split("{")[0] for name in ("en", *LOCALES)}
        return {
            name
            for name, words in hands.items()
            if words.replace("\xa0", " ") in screen.text.replace("**", "")
        }
    return spoken(screen, "My hand")


@pytest.mark.parametrize("server", LOCALES)
async def test_a_game_at_a_table_whose_players_differ_in_language(world, server, caplog, tmp_path, capsys):
    caplog.set_level(logging.INFO)
    game = list(SHORT)[list(LOCALES).index(server) % 2]
    own = dict(zip(world.people, [*LOCALES, "en"], strict=False))
    world.locales |= {person.id: LOCALES.get(name, "en-US") for person, name in own.items()}
    world.locales[world.guild.id] = LOCALES[server]
    await world.lobby(*own, game=game, rules=("short.toml", SHORT[game]))
    await world.ana.click(world.ana.panel, "start")
    assert [language_of(person.panel) for person in own] == [{name} for name in own.values()]
    assert language_of(world.board) == {server}
    await Players(world, list(own)).play()
    assert server in spoken(world.result, "Replay")
    for request in world.requests():
        pseudo.hold_to_limits(request)

    records = []
    for person in (world.ana, world.people[4]):
        records.append(
            world.download(await person.click(await person.click(world.result, "replay"), "record"))
        )
    assert records[0] == records[1]
    (tmp_path / "game.json").write_bytes(records[0])
    told = {}
    for options in ((), ("--json",)):
        for name in ("en", server):
            assert main(["replay", str(tmp_path / "game.json"), "--language", name, *options]) == 0
            told[name, *options] = capsys.readouterr().out
    assert json.loads(told[server, "--json"]) == json.loads(told["en", "--json"])
    assert told["en",].count(" won with ") == 1
    assert " won with " not in told[server,]
    assert caplog.text.isascii()


@pytest.mark.parametrize(
    ("locale", "language"), [("es-419", "es"), ("pt-PT", "pt_BR"), ("en-GB", "en"), ("ja", "en")]
)
async def test_another_region_falls_back_to_its_language_and_all_else_to_english(world, locale, language):
    world.locales |= {world.ana.id: locale, world.guild.id: locale}
    await world.game("fire", "water")
    assert language_of(world.ana.panel) == language_of(world.board) == {language}


async def test_a_moderators_choice_outlasts_a_restart_and_can_be_taken_back(world):
    mo = world.person("Mo", moderator=True)
    world.locales[world.guild.id] = "fr"
    await world.game("fire", "water")
    assert language_name("de") in await mo.command("referee language", language="de")
    await world.restart()
    await world.wait(90)  # the clock moves, so the board is drawn with no click to go by
    assert language_of(world.board) == {"de"}
    assert language_of(await world.ben.command("cyclemental hand")) == {"en"}
    await mo.command("referee language", language="server")
    await world.restart()
    await world.wait(90)
    assert language_of(world.board) == {"fr"}


async def test_commands_keep_their_names_and_no_description_is_english_or_cut_short(world):
    (synced,) = [request.json for request in world.requests() if request.method == "PUT"]
    for part in parts(synced):
        if "description" in part:
            local = part["description_localizations"]
            assert {"es-419", *LOCALES.values()} <= local.keys(), part["name"]
            assert not [words for words in local.values() if words.endswith("…")]
            assert not part.get("name_localizations")
    challenges = [
        name for command in synced if command["type"] == 2 for name in command["name_localizations"].values()
    ]
    assert challenges
    assert all("Cyclémental" in name or "Spellcraft" in name for name in challenges)
    (week, *_) = [part for part in parts(synced) if part.get("value") == "week"]
    assert week["name_localizations"]["de"] == said("de", "week") != week["name"]


@pytest.mark.parametrize("language", LOCALES)
async def test_every_card_is_found_by_its_local_name_and_its_english_one(world, language):
    world.locales[world.ana.id] = LOCALES[language]
    for name, game in GAMES.items():
        with speaking(language):
            cards = game.card_file
            for key, entry in cards.entries.items():
                assert cards.entry_names.read(cards.name(key)) == cards.entry_names.read(entry.name) == key
        local = said(language, "Water")
        for typed in (local, "water"):
            assert (await world.ana.complete(f"{name} card", "name", typed))[local] == "water"
            assert local in await world.ana.command(f"{name} card", name=typed)


@pytest.mark.parametrize(("language", "thousand"), [("en", "1,000"), ("de", "1.000"), ("fr", "1\xa0000")])
def test_a_thousand_is_not_written_as_a_decimal(language, thousand):
    with speaking(language):
        assert numeral(1000) == thousand


def test_giving_nothing_is_a_sentence_of_its_own():
    game = GAMES["cyclemental"]
    with speaking("fr"):
        told = game.tell(Event("give", 0, targets=(1,)), Voice(game.card_file, ["Ana", "Ben"], reader=0))
    assert told == "Tu n’as rien à donner à Ben."


async def test_the_catalogues_are_read_before_any_click_and_off_the_loop(world, monkeypatch):
    threads = []

    def noting(name):
        threads.append(threading.current_thread())
        return ""

    monkeypatch.setattr(language_module, "catalogue_file", noting)
    monkeypatch.setattr(language_module, "catalogue", cache(catalogue.__wrapped__))
    await world.restart()
    assert len(threads) == len(languages()) - 1
    assert threading.current_thread() not in threads

"""Everyone speaks a made-up language. After each test, no request or picture holds English or is too long."""

import pytest

from benchmarks.loopback.errors import ApiError
from bot.art.canvas import Pen
from bot.screens.components.ids import read_control
from bot.screens.games import PRESENTATIONS
from engine import language
from engine.table.time_limits import MINUTE
from tests.e2e import pseudo
from tests.e2e.nights import Evening, controls, press
from tests.e2e.players import Players
from tests.e2e.screens import Screen, parts
from tests.e2e.world import Request

# Short games, in which an invented card is common.
RULES = {
    "cyclemental": "qi_to_win = 2\nhead_start = [0, 1]\n[amounts]\ncalibrate-look = 4\n"
    '[new.tithe]\nname = "Дань"\nkind = "spell"\ncopies = 9\ncosts_a_card = true\n'
    "effect = [{ give = 1 }, { discard = 1 }, { draw = 2 }]",
    "spellcraft": "hit_points = 6\nheal_cap = true\ncosmic_threshold = 5\n"
    '[new.drain]\nname = "Жажда"\nkind = "element"\ncopies = 20\neffect = [{ damage = 2 }, { shield = 2 }]',
}
USER_COMMAND = 2
READING = ("rules", "pile", "log", "options", "replay", "replays", "rate", "comment")


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    real = language.catalogue
    monkeypatch.setattr(language, "catalogue_names", lambda: [pseudo.LANGUAGE])
    monkeypatch.setattr(
        language, "catalogue", lambda name: pseudo.pseudo_catalogue() if name != "en" else real(name)
    )
    caches = language.languages, language.nearest_language
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()


@pytest.fixture
async def abroad(world, monkeypatch):
    lettered, write = [], Pen.write

    def noting(pen, tone, block, *args, **options):
        lettered.append(" ".join(block.lines))
        write(pen, tone, block, *args, **options)

    monkeypatch.setattr(Pen, "write", noting)
    world.mo = world.person("Mo", moderator=True)
    world.evening, world.lettered = Evening(world), lettered
    world.locales = dict.fromkeys([*world.locales, world.guild.id], pseudo.LOCALE)
    await world.settle()
    yield world
    shown = [words for request in world.requests() for words in pseudo.shown_by(request)]
    assert {word: words for words in (*shown, *lettered) for word in pseudo.english_in(words)} == {}
    for request in world.requests():
        pseudo.hold_to_limits(request)


async def explore(world, person, screen, *actions, most=60):
    """Use the controls of those actions, and those that they lead to. Returns each screen's words."""
    tried, seen, waiting = set(), [], []

    def note(shown):
        seen.append(shown.text)
        for part in shown.controls(*actions):
            for value in [(option["value"],) for option in part.get("options", ())] or [()]:
                if (click := (part["custom_id"], *value)) not in tried:
                    tried.add(click)
                    waiting.append((shown, *click))

    note(screen)
    while waiting and len(seen) <= most:
        (answer,) = await world.at_once((person, *waiting.pop(0)))
        if isinstance(answer, Screen):
            note(answer)
    return seen


async def test_a_game_with_an_invented_card_and_all_that_can_be_read_about_it(abroad, game):
    world, people = abroad, abroad.people[:3]
    await world.lobby(*people, game=game, rules=("house.toml", RULES[game].encode()))
    await world.ana.click(world.ana.panel, "start")
    players = Players(world, people)
    await players.play(4)
    await world.wait(130)
    await world.ana.command(f"{game} end")
    await world.dev.command(f"{game} tables")
    await world.dev.command(f"{game} hand")
    await explore(world, world.ben, await world.ben.command(f"{game} hand"), *READING, most=15)
    for person in people:
        person.panel = await person.command(f"{game} hand")
    await players.play(600)
    assert players.is_over
    assert len(await explore(world, world.ana, world.result, *READING, most=15)) > 10
    await world.ana.click(world.result, "rematch")
    invented = "Дань" if game == "cyclemental" else "Жажда"
    assert invented in await world.ana.command(f"{game} card", name=invented)
    assert sum(invented in str(request.json) for request in world.requests()) > 10


async def test_the_guide_and_the_cards(abroad, game):
    pages = await explore(abroad, abroad.ana, await abroad.ana.command(f"{game} rules"), "rules", most=30)
    assert len(set(pages)) > 3
    assert await abroad.ana.complete(f"{game} card", "name", "")


async def test_the_pictures(abroad, unabridged):
    await abroad.won_game()
    for name in ("fire-ember", "ignite"):
        await abroad.ana.command("cyclemental card", name=name)
    assert {pseudo.disguised(words) for words in ("WINS!", "STRIKER", "Energy")} <= set(abroad.lettered)


async def test_a_lesson(abroad, game):
    """Every control that moves is tried, so the mistakes are told too."""
    ana = abroad.ana
    lesson = await ana.command(f"{game} learn")
    for _ in PRESENTATIONS[game].lesson:
        waiting, tried = [], set()
        while "✅" not in lesson:
            for part in lesson.controls():
                is_move = read_control(part["custom_id"]).detail.split(":")[2] == "move"
                if is_move and part["custom_id"] not in tried:
                    waiting.append(part["custom_id"])
            tried.update(waiting)
            await abroad.at_once((ana, lesson, waiting.pop()))
        shown = await ana.use(lesson, next(part for part in lesson.controls() if part.get("style") in (1, 3)))
    assert shown.has("options")
    assert not shown.has("learn")


async def test_settings(abroad, game):
    world, ana = abroad, abroad.ana
    await world.lobby(ana, world.ben, game=game, computers=2, rules=("house.toml", RULES[game].encode()))
    menu = await ana.click(world.board, "settings")
    await ana.click(menu, "advanced")
    await ana.fill(await ana.click(menu, "cards"), copies="огонь")
    await ana.fill(await ana.click(menu, "cards"), copies="fire = 0")
    seen = await explore(
        world, ana, menu, "settings", "preset", "replace-rules", "switches", "pace", "level", "numbers"
    )
    assert len(set(seen)) > 5
    await explore(world, world.ben, world.board, "settings", "start", "computer", "leave")


async def test_a_night(abroad):
    world, evening = abroad, abroad.evening
    await evening.open(world.people[:5], rounds=1, table_size=2, start="in 2h 5m")
    await evening.desk("start")
    for actions in (["add-time", "pause"], ["resume"], ["players"], ["ask-end"]):
        await evening.desk(*actions)
    await press(world.ana, evening.notice, "me")
    await evening.play(evening.threads[0])
    await world.wait(2 * MINUTE)
    await evening.play()
    menu = await evening.desk("results")
    await press(evening.director, menu, "result", controls(menu, "result")[0]["options"][0]["value"])
    await world.wait(61)
    await evening.play()
    (champion,) = evening.champions
    await press(world.ben, champion, "csv")
    await world.mo.command("cyclemental night", start="in 3h", timezone="Europe/Lisbon", weekly=True)


async def test_figures_and_the_referee(abroad):
    world, ana, mo = abroad, abroad.ana, abroad.mo
    await world.won_game()
    for name in ("stats", "replay", "forget"):
        await ana.command(f"spellcraft {name}")
    await ana.click(await ana.command("spellcraft leaderboard", period="week"), "leaderboard", in_public=True)
    await ana.command("spellcraft start", thread=True)
    await mo.click(await mo.command("referee season"), "season", in_public=True)
    await world.won_game()
    games = await mo.command("referee void")
    await mo.click(await mo.choose(games, "void-ask", *games.values("void-ask")), "void", in_public=True)
    await world.game("fire", "water", "wood")
    await mo.command("referee replace", player=ana, in_public=True)
    for name in ("bar", "unbar"):
        await mo.command(f"referee {name}", user=world.ben, in_public=True)
    await mo.command("referee language", language=pseudo.LANGUAGE)
    assert (await mo.command("referee log")).text.count("Mo") == 5


async def test_every_description_and_choice_of_the_commands(abroad):
    (synced,) = [request for request in abroad.requests() if request.method == "PUT"]
    described = [part for part in parts(synced.json) if "name" in part]
    for part in described:
        field = "description" if "description" in part else "name"
        words = part.get(f"{field}_localizations", {}).get(pseudo.LOCALE, part[field])
        if part.get("type") == USER_COMMAND and "description" not in part:
            words = words.rpartition(" ")[0]  # the game's title, which this long language cuts short
        assert not pseudo.english_in(words), part
    assert len(described) > 100


def test_the_checks_notice_english_and_a_label_that_is_too_long():
    words = "**Win** by holding {qi} Qi, as `/cyclemental rules` says."
    assert len(pseudo.disguised(words)) >= 1.5 * len(words)
    assert pseudo.english_in(f"Ana {pseudo.disguised(words).format(qi=3)} <t:1:R> and Ben") == ["and"]
    row = {"type": 1, "components": [{"type": 2, "style": 1, "custom_id": "go", "label": "ы" * 81}]}
    request = Request("POST", "/channels/1/messages", {"components": [row]}, None)
    assert list(pseudo.shown_by(request)) == ["ы" * 81]
    with pytest.raises(ApiError):
        pseudo.hold_to_limits(request)

import os
import random
import re
import signal
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from bot.report.page import page
from engine.core.watcher import Watcher
from engine.games import GAMES
from engine.playtest.counting.matches import Match, play_matches
from engine.playtest.counting.pool import Workers
from engine.playtest.figures.comparisons import compare
from engine.playtest.figures.rule_changes import differences
from engine.playtest.lab import Plan
from engine.rules.resolved import resolve, standard_rules
from engine.rules_files import Preset, load_rules
from tests.engine.playtest.pages import Page
from tests.games import random_new_cards

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("game", GAMES)
def test_the_json_has_the_headline_figures_as_fractions(playtest, game):
    found = playtest(f"{game} --players 3 --games 45 --levels normal,random")
    (variant,) = found["variants"]
    won = 1 - variant["figures"]["draws"]["value"]
    levels = found["level_win_rate"]
    assert found["games"] == sum(variant["spreads"]["turns"]["counts"].values()) == 45
    assert found["median_turns"] == variant["spreads"]["turns"]["median"]["value"]
    assert len(found["seat_win_rate"]) == 3
    assert sum(found["seat_win_rate"]) == pytest.approx(won)
    assert 2 * levels["normal"] + levels["random"] == pytest.approx(won)
    assert variant["levels"]["normal"]["edge"] == "above"
    for shares in variant["breakdowns"].values():
        assert sum(part["value"] for part in shares["parts"].values()) == pytest.approx(1)


def test_a_seed_gives_the_same_figures_on_any_number_of_cores(playtest):
    line = "cyclemental --players 2 --games 101 --levels normal,easy"
    alone = playtest(f"{line} --seed 5 --jobs 1")
    assert playtest(f"{line} --seed 5 --jobs 2") == alone
    few = "cyclemental --players 2 --games 5 --levels normal,easy"
    assert playtest(f"{few} --seed 5")["variants"] != playtest(f"{few} --seed 6")["variants"]


def test_every_level_sits_in_every_seat_equally_often():
    match = Match(standard_rules("spellcraft"), ("hard", "normal", "normal", "normal"), 8, 0)
    assert Counter(match.levels(number).index("hard") for number in range(8)) == dict.fromkeys(range(4), 2)


def test_with_one_level_side_matches_measure_skill_and_stay_out_of_the_figures(playtest):
    found = playtest("spellcraft --players 2 --games 30 --rules quick")
    assert found["total_games"] == 30
    assert list(found["level_win_rate"]) == ["normal"]
    assert found["variants"][0]["side_matches"]["random"]["edge"] == "above"


def test_a_comparison_tells_a_real_change_from_noise(playtest):
    # Every deal differs under this rule, but a game of two never reads it.
    Path("idle.toml").write_text("[qi_in_play]\n6 = 9")
    Path("long.toml").write_text("qi_to_win = 5")
    line = "cyclemental --players 2 --games 80 --levels normal,easy --jobs 1"
    found = playtest(f"{line} --rules standard --rules idle.toml --rules long.toml")
    idle, long = (comparison["differences"] for comparison in found["comparisons"])
    assert idle["figures.turns"]["change"]["value"] != 0
    assert not any(difference["significant"] for difference in idle.values())
    assert long["figures.turns"]["significant"]
    assert "longer" in found["comparisons"][1]["finding"]["headline"]
    assert found["variants"][0] == playtest(line)["variants"][0]
    assert found["median_turns"] == found["variants"][0]["median_turns"]


def test_tables_of_different_sizes_are_never_compared():
    game = GAMES["spellcraft"]
    plans = [
        Plan(game, [load_rules("quick", game)], players, ["normal", "easy"], 2, 0) for players in (2, 3, 2)
    ]
    comparisons = compare([plan.play(1).variants[0] for plan in plans])
    assert [(found.baseline, found.variant) for found in comparisons] == [(0, 2)]


def test_games_that_are_all_drawn_still_get_a_report(run, playtest):
    Path("endless.toml").write_text("hit_points = 50\n[copies]\nfire = 1\nenergy = 0\nwater = 60")
    line = "spellcraft --players 2 --games 2 --levels normal,easy --rules endless.toml"
    found = playtest(f"{line} --html page.html")
    assert found["median_turns"] == 1000
    assert found["seat_win_rate"] == [0, 0]
    assert "Too few games were won" in run(f"playtest {line}")[1]


@pytest.mark.parametrize("name", GAMES)
def test_a_game_with_no_watcher_of_its_own_gets_the_general_figures(playtest, monkeypatch, name):
    monkeypatch.setitem(GAMES, name, replace(GAMES[name], watcher=Watcher))
    (variant,) = playtest(f"{name} --games 2 --html page.html")["variants"]
    assert set(variant["figures"]) == {"turns", "moves", "draws"}
    played = sum(card["by"]["computer"]["played"]["value"] for card in variant["cards"].values())
    assert played == variant["figures"]["moves"]["value"]


def test_odd_rules_keep_every_fraction_within_its_interval():
    def fractions(found):
        if isinstance(found, dict) and found.get("unit") == "fraction":
            yield found
        elif isinstance(found, dict | list):
            for inner in found.values() if isinstance(found, dict) else found:
                yield from fractions(inner)

    odd = {"nullify_anything": True, "attacks_per_turn": 3, "keep_spell_defence": False, "qi_to_win": 2}
    odd |= {"copies": {"deflect": 12, "freeze": 8, "fire": 0, "earth-quicksand": 9}, "prices": {"vortex": 1}}
    preset = Preset("Odd", resolve("cyclemental", odd))
    report = Plan(GAMES["cyclemental"], [preset], 6, ["random", "easy"], 30, 0).play(1).as_json()
    assert "fire" not in report["variants"][0]["cards"]
    found = list(fractions(report))
    assert len(found) > 100
    assert all(0 <= each["low"] <= each["value"] <= each["high"] <= 1 for each in found)


def test_the_page_stands_alone_and_leads_with_its_findings(run):
    status, out, _ = run(
        "playtest cyclemental --games 10 --levels easy --rules aggressive --html new/page.html"
    )
    page = Page.at("new/page.html")
    assert status == 0
    assert len(out.splitlines()) < 30
    assert page.links == ["data:,"]
    assert not re.search(r"url\(|@import|<span", page.text)
    assert page.tags["svg"] > 5
    assert page.text.index("A typical game lasts") < page.text.index("Wins by seat")
    for told in (
        "easy computers",
        "A turn allows 2 attacks",
        "is spent",
        "correlation",
        "--rules aggressive",
    ):
        assert told in page.text


def test_a_name_from_a_rules_file_stays_text(run):
    Path("odd.toml").write_text('name = "<script>x</script>{{7*7}}\\u001b[2J"\nhit_points = 3')
    _, out, _ = run("playtest spellcraft --games 2 --rules quick --rules odd.toml --html page.html")
    page = Page.at("page.html")
    assert "<script>x</script>{{7*7}}" in page.text
    assert not page.tags["script"]
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("cyclmental", 'Did you mean "cyclemental"'),
        ("cyclemental --players 7", "from 2 to 6"),
        ("cyclemental --games 0", "from 1 to 1,000,000"),
        ("cyclemental --jobs many", "from 1 to 61"),
        ("cyclemental --levels normal,hrad", 'Did you mean "hard"'),
        ("cyclemental --levels ,", "one or more of"),
        ("cyclemental --players 2 --levels easy,normal,hard", "3 levels for 2 seats"),
        ("cyclemental --rules quick", "no rules file or preset"),
        ("cyclemental --players 6 --rules few.toml", "few: Each of 6 players"),
        ("cyclemental" + " --rules standard" * 9, "At most 8"),
        ("cyclemental --games 1000000 --html few.toml", "will not overwrite"),
        ("cyclemental --games 1000000 --html few.toml/page.html", "cannot be written"),
        ("cyclemental --records . --seed 1", "--seed is for computer games"),
    ],
)
def test_bad_input_is_refused_with_its_cause_before_any_game(run, line, reason):
    Path("few.toml").write_text("[copies]\nqi = 4")
    status, out, err = run(f"playtest {line}")
    assert status == 2
    assert not out
    assert reason in err
    assert Path("few.toml").read_text() == "[copies]\nqi = 4"


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal and process groups")
def test_a_terminal_shows_progress_and_ctrl_c_ends_every_process_quietly():
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    command = [sys.executable, "-m", "bot", "playtest", "spellcraft", "--games", "100000", "--jobs", "2"]
    # A shell's background job ignores Ctrl-C, and the command would inherit that.
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=theirs, process_group=0, preexec_fn=heed_ctrl_c
    ) as process:
        try:
            shown = b""
            while not re.search(rb"[1-9]\d*/100\d\d\d", shown):
                shown += os.read(ours, 4096)
            os.killpg(process.pid, signal.SIGINT)
            # The pipe closes only once the workers, which share it, have gone too.
            assert process.communicate(timeout=60)[0] == b""
        finally:
            process.kill()
    os.write(theirs, b"the end")
    while b"the end" not in shown:
        shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert process.returncode == 130
    assert b"Traceback" not in shown


def test_the_docs_name_every_key_of_the_json(playtest):
    docs = (ROOT / "docs" / "playtests.md").read_text(encoding="utf-8")
    for game in GAMES:
        found = playtest(f"{game} --games 5 --rules standard --rules standard")
        variant = found["variants"][0]
        keys = {*found, *variant, *variant["figures"], *variant["breakdowns"], *found["comparisons"][0]}
        assert {key for key in keys if f"`{key}`" not in docs} == set()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("seed", range(1, 4))
def test_every_invented_card_has_a_verdict_its_row_and_its_share_of_each_breakdown(game, seed):
    short = {"qi_to_win": 2} if game.name == "cyclemental" else {"hit_points": 3, "heal_cap": True}
    rules = resolve(game.name, short | {"new": random_new_cards(game, random.Random(seed))})
    report = Plan(game, [Preset("New", rules)], 3, ["normal", "random"], 1, seed).play(1)
    (variant,) = report.variants
    assert {verdict.card for verdict in report.verdicts[0]} == set(rules.changes()["new"])
    text = Page(page(report)).text
    for key, entry in rules.card_file.entries.items():
        if entry.invented and rules.copies.get(key, 1) and entry.kind != "event":
            assert variant.cards[key].name == entry.name
            assert entry.name in text
    if qi_taken := variant.figures.get("qi_taken"):
        parts = variant.breakdowns["qi_sources"].parts.values()
        assert sum(part.value for part in parts if part.label.startswith("taken")) == pytest.approx(
            qi_taken.value
        )


def test_a_comparison_starts_with_what_differs_and_then_tells_only_what_changed(run):
    Path("first.toml").write_text("hit_points = 6")
    Path("second.toml").write_text("hit_points = 6\nhead_start = [0, 20]\n[amounts]\nfire = 2")
    line = "playtest spellcraft --players 2 --games 40 --levels normal,easy --jobs 1 --rules first.toml"
    _, out, _ = run(f"{line} --rules second.toml --html page.html")
    for told in (" ".join(out.split()), " ".join(Page.at("page.html").text.split())):
        assert told.index("Fire: 1 → 2") < told.index("none → [0, 20]") < told.index("against first")
        assert "Ahead by more than noise: the 2nd seat" in told
    assert "Hit points" not in out
    _, same, _ = run(f"{line} --rules first.toml")
    assert [line[0] for line in same.splitlines() if line.lstrip().startswith(("*", "-"))] == ["*"]


def test_two_versions_of_a_card_are_told_apart():
    def rules(**cards):
        new = {key: {"kind": "spell", "copies": 2, "effect": [{"draw": n}]} for key, n in cards.items()}
        return resolve("cyclemental", {"new": new})

    assert list(differences(rules(kept=1, old=1, tithe=1), rules(kept=1, tithe=2, young=3))) == [
        "Removes Old (spell, ×2): Draw 1 card",
        "Tithe (spell, ×2): Draw 1 card → Tithe (spell, ×2): Draw 2 cards",
        "Adds Young (spell, ×2): Draw 3 cards",
    ]


def test_a_figure_that_no_game_gave_says_so(run):
    Path("warm.toml").write_text("[copies]\nfreeze = 0")
    _, out, _ = run("playtest cyclemental --games 3 --levels normal,easy --rules warm.toml")
    assert "Nobody lost a turn to Freeze" in out


def test_the_fair_duel_is_near_even():
    """docs/findings.md has the close check, on many more games."""
    duel = Match(load_rules("fair-duel", None).rules, ("normal", "normal"), 600, 2)
    (tally,) = play_matches([duel], Workers(), lambda games: None)
    assert tally.sums(("seat", 0)).x / 600 == pytest.approx(0.5, abs=0.06)

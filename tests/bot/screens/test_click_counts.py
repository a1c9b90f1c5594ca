"""The benchmark of prompts, clicks and pings. Its games are seeded, so its counts are exact."""

from benchmarks import clicks


def test_a_game_asks_less_of_its_players_than_if_every_question_were_put():
    figures = clicks.run(20)
    assert figures["default_prompts_saved_percent"] >= 10
    assert figures["auto_pass_prompts_saved_percent"] > figures["default_prompts_saved_percent"] + 5
    assert figures["default_clicks_saved_percent"] > figures["default_prompts_saved_percent"]
    assert figures["default_pings_saved_percent"] >= 50

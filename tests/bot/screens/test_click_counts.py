"""The benchmark of taps and pings. Its games are seeded, so its counts are exact."""

from benchmarks import clicks


def test_a_standard_game_is_played_by_buttons_in_few_taps():
    figures = clicks.run(40)
    assert figures["counters_and_spells_on_buttons_percent"] == 100
    assert figures["steps_in_a_drop_down_percent"] < 10
    assert 1 < figures["taps_a_move"] <= 1.4
    assert figures["moves_a_game_with_auto_pass"] < 0.95 * figures["moves_a_game"]
    assert figures["pings_a_game"] < 0.1 * figures["moves_a_game"]

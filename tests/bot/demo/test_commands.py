"""Slash commands typed on one line."""

import pytest

from bot.demo.commands import read_command
from data.errors import Refusal


def option(name, kind="string", required=False, choices=(), low=None, high=None):
    listed = [{"name": f"{value}: in words", "value": value} for value in choices]
    return {
        "name": name,
        "type": kind,
        "required": required,
        "choices": listed,
        "minValue": low,
        "maxValue": high,
    }


def command(invocation, *options):
    return {"invocation": invocation, "path": invocation.split(), "options": options}


COMMANDS = [
    command("cyclemental hand"),
    command("cyclemental card", option("name", required=True)),
    command("referee bar", option("user", "user", required=True)),
    command(
        "cyclemental night",
        option("start"),
        option("table_size", "integer", low=2, high=6),
        option("final", "boolean"),
        option("pace", choices=["live", "slow"]),
        option("rules", "attachment"),
    ),
]
PEOPLE = {"11": "Player 1", "22": "Player 2"}


@pytest.mark.parametrize(
    ("typed", "invocation", "options"),
    [
        (" /Cyclémental  HAND ", "cyclemental hand", {}),
        ("/cyclemental card red pocket", "cyclemental card", {"name": "red pocket"}),
        ("/cyclemental card name: Red Pocket", "cyclemental card", {"name": "Red Pocket"}),
        ("/referee bar @player 2", "referee bar", {"user": "22"}),
        (
            "/cyclemental night start:20:00 Europe/Lisbon table-size=03 final:No pace:SLOW",
            "cyclemental night",
            {"start": "20:00 Europe/Lisbon", "table_size": "3", "final": False, "pace": "slow"},
        ),
        ("/cyclemental night <t:1800000000:F>", "cyclemental night", {"start": "<t:1800000000:F>"}),
    ],
)
def test_a_command_is_read_as_people_type_it(typed, invocation, options):
    found, values = read_command(typed, COMMANDS, PEOPLE)
    assert found["invocation"] == invocation
    assert values == options


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("/", "Type / for commands"),
        ("/hand", 'Did you mean "/cyclemental hand"'),
        ("/cyclemental crad", 'Did you mean "/cyclemental card"'),
        ("/cyclemental hand please", 'no option "please"'),
        ("/cyclemental card", 'needs its option "name"'),
        ("/cyclemental night size:3", "It takes: start, table_size"),
        ("/cyclemental night table_size:7", "from 2 to 6"),
        ("/cyclemental night final:maybe", "True or False"),
        ("/cyclemental night pace:fast", "live or slow"),
        ("/cyclemental night rules:mine.toml", "To attach a file"),
        ("/referee bar Player 3", "Player 1 or Player 2"),
    ],
)
def test_a_slip_is_named(typed, reason):
    with pytest.raises(Refusal, match=reason):
        read_command(typed, COMMANDS, PEOPLE)

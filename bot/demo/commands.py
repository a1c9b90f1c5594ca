"""A slash command typed on one line, as Discord shows it: `/cyclemental start computers:2 pace:slow`."""

import difflib
import re
from collections.abc import Mapping, Sequence
from typing import TypedDict

from data.errors import Refusal
from engine.language import listed, tr
from engine.rules.names import fold, quoted

_OPTION = re.compile(r"(?:^|\s)([A-Za-z][\w-]*)\s*[:=]")
_SWITCHES = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)


class Choice(TypedDict):
    name: str
    value: str | int


class Option(TypedDict):
    name: str
    type: str
    required: bool
    choices: list[Choice]
    minValue: int | None
    maxValue: int | None


class Command(TypedDict):
    """An entry of the page's own list of commands."""

    commandId: str
    path: list[str]
    invocation: str
    schemaFingerprint: str
    options: list[Option]


def read_command(
    typed: str, commands: Sequence[Command], people: Mapping[str, str]
) -> tuple[Command, dict[str, str | bool]]:
    """`people` has names by id. Whatever comes before any option's name is the first option."""
    words = typed.strip().removeprefix("/").split()
    command = _find(words, commands)
    options = {option["name"]: option for option in command["options"]}
    unnamed, *named = _OPTION.split(" ".join(words[len(command["path"]) :]))
    given = {
        name.lower().replace("-", "_"): value for name, value in zip(named[::2], named[1::2], strict=True)
    }
    if unnamed:
        given = {next(iter(options), unnamed): unnamed} | given
    shown = f"/{command['invocation']}"
    for name in given.keys() - options.keys():
        raise Refusal(
            tr(
                "{command} has no option {name}. It takes: {options}.",
                command=shown,
                name=quoted(name),
                options=listed(options),
            )
        )
    for name, option in options.items():
        if option["required"] and not given.get(name, "").strip():
            raise Refusal(tr("{command} needs its option {name}.", command=shown, name=quoted(name)))
    return command, {name: _value(options[name], value.strip(), people) for name, value in given.items()}


def _find(words: Sequence[str], commands: Sequence[Command]) -> Command:
    for command in commands:
        if list(map(fold, words[: len(command["path"])])) == list(map(fold, command["path"])):
            return command
    typed = " ".join(words[:2])
    problem = tr("You have no command called {name}.", name=quoted(f"/{typed}"))
    alike = [command["invocation"] for command in commands if command["path"][-1:] == words[:1]]
    alike = alike or difflib.get_close_matches(typed, [command["invocation"] for command in commands], 1)
    advice = tr('Did you mean "{name}"?', name=f"/{alike[0]}") if alike else tr("Type / for commands")
    raise Refusal(f"{problem} {advice}")


def _value(option: Option, typed: str, people: Mapping[str, str]) -> str | bool:
    """In the form that the page sends it."""
    name, kind = option["name"], option["type"]
    if kind == "attachment":
        raise Refusal(tr("To attach a file, type / and pick the command from the list."))
    if kind == "integer" and not option["choices"]:
        low, high = option["minValue"] or 0, option["maxValue"] or 2**53 - 1
        if typed.isdecimal() and low <= int(typed) <= high:
            return str(int(typed))
        raise Refusal(
            tr(
                "{name} must be a whole number from {low} to {high}, not {typed}.",
                name=name,
                low=low,
                high=high,
                typed=quoted(typed),
            )
        )
    known: Mapping[str, str | bool]
    if kind == "boolean":
        known, offered = _SWITCHES, ["True", "False"]
    elif kind == "user":
        known, offered = {fold(person): user_id for user_id, person in people.items()}, list(people.values())
    elif option["choices"]:
        offered = [str(choice["value"]) for choice in option["choices"]]
        known = {
            fold(spelling): str(choice["value"])
            for choice in option["choices"]
            for spelling in (choice["name"], str(choice["value"]))
        }
    else:
        return typed
    if fold(typed) not in known:
        raise Refusal(
            tr(
                "{name} must be {choices}, not {typed}.",
                name=name,
                choices=listed(offered, "or"),
                typed=quoted(typed),
            )
        )
    return known[fold(typed)]

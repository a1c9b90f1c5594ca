"""The synced slash commands, and what a person's client would send for one."""

import re
from collections.abc import Iterable, Mapping

from discord import Locale

from . import payloads
from .bodies import integer, objects, string
from .errors import ApiError, invalid
from .model import FILE_LIMIT, Json, Upload, User
from .world import World

Value = str | int | float | bool | User | Upload
_NAME = re.compile(r"[-_'\w]{1,32}")
_SUBCOMMAND, _GROUP = 1, 2
_USER_COMMAND, _MESSAGE_COMMAND, _ENTRY_POINT = 2, 3, 4
_MOST_IN_A_MENU = 5
_LOCALES = {locale.value for locale in Locale}
_TYPES: dict[int, tuple[type, ...]] = {
    3: (str,),
    4: (int,),
    5: (bool,),
    6: (User,),
    10: (int, float),
    11: (Upload,),
}


class Commands:
    """The commands that the bot has synced. It checks them, and builds what a person's client sends."""

    def __init__(self, world: World) -> None:
        self.synced: dict[str, Json] = {}
        self._world = world

    def replace(self, body: object) -> None:
        commands = objects({"commands": body}, "commands", 0, 100)
        _unique(commands)
        for kind in (_USER_COMMAND, _MESSAGE_COMMAND):
            if sum(command.get("type") == kind for command in commands) > _MOST_IN_A_MENU:
                raise invalid("commands", f"At most {_MOST_IN_A_MENU} commands of type {kind}.")
        for command in commands:
            if command.get("type") in (_USER_COMMAND, _MESSAGE_COMMAND):
                _check_menu_command(command)
            elif (size := _check(command, (_SUBCOMMAND, _GROUP))) > 8000:
                raise invalid("commands", f"At most 8000 characters in a command, not {size}.")
        if self._entry_points(self.synced.values()) - self._entry_points(commands):
            raise ApiError(50240)
        synced = {}
        for command in commands:
            known = self.synced.get(command["name"])
            synced[command["name"]] = {"type": 1, "description": "", **command} | {
                "id": known["id"] if known else str(self._world.ids.next()),
                "application_id": str(payloads.APPLICATION_ID),
                "version": str(self._world.ids.next()),
            }
        self.synced = synced

    def add_entry_point(self) -> None:
        launch = {"name": "launch", "description": "Launch an activity", "type": _ENTRY_POINT, "handler": 2}
        self.replace([*self.synced.values(), launch])

    @staticmethod
    def _entry_points(commands: Iterable[Json]) -> set[str]:
        return {command["name"] for command in commands if command.get("type") == _ENTRY_POINT}

    def invoke(self, line: str, values: Mapping[str, Value], focused: str | None = None) -> Json:
        """Refuses what Discord's client would not let a person send."""
        name, *path = line.removeprefix("/").split()
        if name not in self.synced:
            raise ValueError(f"/{name} is not among the synced commands: {list(self.synced)}")
        spec = self.synced[name]
        data = leaf = {"id": spec["id"], "name": name, "type": 1}
        for word in path:
            found = [o for o in spec.get("options", ()) if o["name"] == word and o["type"] <= _GROUP]
            if not found:
                raise ValueError(f"/{line} has no subcommand {word!r}")
            spec = found[0]
            leaf["options"] = [{"name": word, "type": spec["type"]}]
            leaf = leaf["options"][0]
        options = {option["name"]: option for option in spec.get("options", ())}
        if any(option["type"] <= _GROUP for option in options.values()):
            raise ValueError(f"/{line} needs a subcommand: {list(options)}")
        if unknown := values.keys() - options.keys():
            raise ValueError(f"/{line} has no option {sorted(unknown)}")
        missing = [name for name, option in options.items() if option.get("required") and name not in values]
        if missing and not focused:
            raise ValueError(f"/{line} needs {missing}")
        leaf["options"] = []
        for key, value in values.items():
            sent = {"name": key, "type": options[key]["type"]}
            if key != focused:
                _admit(options[key], value)
            elif options[key].get("autocomplete"):
                sent["focused"] = True
            else:
                raise ValueError(f"{key} of /{line} has no autocomplete")
            leaf["options"].append(sent | {"value": self.resolve(value, data)})
        return data

    def invoke_on(self, name: str, target: User) -> Json:
        """A command from a member's Apps menu."""
        if self.synced.get(name, {}).get("type") != _USER_COMMAND:
            raise ValueError(f"{name!r} is no user command among {list(self.synced)}")
        data = {"id": self.synced[name]["id"], "name": name, "type": _USER_COMMAND}
        data["target_id"] = self.resolve(target, data)
        return data

    def resolve(self, value: Value, data: Json) -> str | float | bool:
        """A value as it is sent. A user or a file goes by its id, and is described in `data`."""
        if isinstance(value, User):
            member, resolved = payloads.member(value), data.setdefault("resolved", {})
            resolved.setdefault("users", {})[str(value.id)] = member.pop("user")
            resolved.setdefault("members", {})[str(value.id)] = member
            return str(value.id)
        if isinstance(value, Upload):
            if len(value.data) > FILE_LIMIT:
                raise ValueError(f"{value.filename} is over the limit of {FILE_LIMIT} bytes")
            file = payloads.attachment(self._world.attach(value, keep=True))
            data.setdefault("resolved", {}).setdefault("attachments", {})[file["id"]] = file
            return str(file["id"])
        return value


def check_choices(owner: Json) -> list[Json]:
    choices = objects(owner, "choices", 0, 25)
    for choice in choices:
        string(choice, "name", 1, 100)
        if not isinstance(choice.get("value"), int | float):
            string(choice, "value", 1, 100)
    return choices


def _admit(option: Json, value: Value) -> None:
    name, choices = option["name"], [choice["value"] for choice in option.get("choices") or ()]
    if type(value) not in _TYPES.get(option["type"], ()):
        raise ValueError(f"{name} is an option of type {option['type']}, which {value!r} does not fit")
    if choices and value not in choices:
        raise ValueError(f"{name} takes one of {choices}, not {value!r}")
    if isinstance(value, str | int | float):
        measure, size = ("length", len(value)) if isinstance(value, str) else ("value", value)
        low, high = option.get(f"min_{measure}"), option.get(f"max_{measure}")
        if (low is not None and size < low) or (high is not None and size > high):
            raise ValueError(f"{name} takes a {measure} from {low} to {high}, not {size}")


def _unique(entries: list[Json]) -> None:
    if len({string(entry, "name", 1, 32) for entry in entries}) < len(entries):
        raise invalid("name", "Names must be unique.")


def _longest(entry: Json, field: str) -> int:
    """Of a field's translations, only the longest counts toward a command's size."""
    translations = entry.get(f"{field}_localizations") or {}
    if unknown := translations.keys() - _LOCALES:
        raise invalid(f"{field}_localizations", f"No such locale: {sorted(unknown)}.")
    texts = [string(entry, field, 1, 100), *(string(translations, locale, 1, 100) for locale in translations)]
    return max(map(len, texts))


def _check_menu_command(command: Json) -> None:
    """Its name may have capitals and spaces, and it has nothing else to show."""
    if _longest(command, "name") > 32:
        raise invalid("name", f"{command['name']!r} is over 32 characters in some language.")
    string(command, "description", 0, 0)
    objects(command, "options", 0, 0)


def _check(entry: Json, may_nest: tuple[int, ...]) -> int:
    """Checks a command or an option, and returns the characters that it counts for."""
    name = entry["name"]
    if not _NAME.fullmatch(name) or name != name.lower():
        raise invalid("name", f"Not a valid name: {name!r}.")
    size = len(name) + _longest(entry, "description")
    size += sum(_longest(choice, "name") + len(str(choice["value"])) for choice in check_choices(entry))
    if entry.get("choices") and entry.get("autocomplete"):
        raise invalid("autocomplete", f"{name} cannot have choices too.")
    options = objects(entry, "options", 0, 25)
    _unique(options)
    required = [bool(option.get("required")) for option in options]
    if required != sorted(required, reverse=True):
        raise invalid("options", f"The required options of {name} must come first.")
    for option in options:
        kind = integer(option, "type", 1, 11)
        if kind <= _GROUP and kind not in may_nest:
            raise invalid("options", f"{option['name']} is nested too deep.")
        size += _check(option, (_SUBCOMMAND,) if kind == _GROUP else ())
    return size

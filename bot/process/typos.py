"""Settings that load, but are probably not what the host meant. No warning quotes a value."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from bot.env_file import ENV_FILE, Line, SettingsError, read_env_file, unquoted
from bot.settings import Settings, bare_token, given_values

_NAMES = [field.upper() for field in Settings.model_fields]
# What other bots and hosts call them.
_OTHER_NAMES = {
    "DISCORD_TOKEN": r"(DISCORD_?)?(BOT_|API_)?TOKEN|DISCORD_(API_)?KEY",
    "DATABASE_URL": r"(DB|PG|POSTGRES|POSTGRESQL)_(UR[LI]|DSN)|DATABASE_DSN",
    "DATABASE_PATH": r"(DB|SQLITE)_(PATH|FILE)|DATABASE(_FILE)?",
    "BACKUP_DIR": r"BACKUPS?_(PATH|FOLDER|DIRECTORY)",
    "BACKUP_KEEP": r"BACKUPS?_(DAYS|COUNT)|KEEP_BACKUPS",
    "SHARD_COUNT": r"SHARDS|(NUM|TOTAL)_SHARDS",
}
# Most of the environment is other programs', so a name there must come closer.
_CLOSE_IN_FILE, _CLOSE_IN_ENVIRONMENT = 0.82, 0.9
_NOT_TOKENS = (
    (r"[0-9]{17,20}", "the Application ID"),
    (r"[0-9a-f]{64}", "the Public Key"),
    (r"[\w-]{32}", "the Client Secret"),
    (r"(?i)((your|the|my|paste|insert|discord|bot)[-_]?)*token([-_]?(goes|here))*|x+|\.+", "a placeholder"),
    (r".*[^\w.-].*", "something else, with characters that no token has"),
)
_LOOKALIKE_FILES = (".env.txt", "env", "env.txt", ".env.local", ".env.example")


def warn_of_typos() -> int:
    """Prints each warning, and returns how many there were."""
    warnings = typos()
    for warning in warnings:
        print(f"cyclemental: warning: {warning}", file=sys.stderr)
    return len(warnings)


def typos() -> list[str]:
    lines, given = read_env_file(), given_values()
    return [*_names(lines, given), *_repeats(lines), *_token(lines, given), *_values(given)]


def _names(lines: list[Line], given: dict[str, str]) -> Iterator[str]:
    for line in lines:
        if line.name not in _NAMES and (meant := _likely(line.name, _CLOSE_IN_FILE)):
            yield _ignored(line.name, f"on line {line.number} of {ENV_FILE}", meant)
    for name, value in sorted(os.environ.items()):
        meant = _likely(name.upper(), _CLOSE_IN_ENVIRONMENT) if value and name not in _NAMES else None
        if meant and meant.lower() not in given:
            yield _ignored(name, "in the environment", meant)


def _likely(name: str, closeness: float) -> str | None:
    # Shells' own prefixes, and whatever else is not a letter, such as an invisible mark.
    plain = re.sub(r"^(\$ENV:|CYCLEMENTAL_)|[^A-Z_]", "", re.sub(r"[-. ]", "_", name))
    for meant, pattern in _OTHER_NAMES.items():
        if re.fullmatch(pattern, plain):
            return meant
    return next(iter(get_close_matches(plain, _NAMES, 1, closeness)), None)


def _ignored(name: str, place: str, meant: str) -> str:
    shown = name.encode("ascii", "backslashreplace").decode()
    return f"{shown} {place} is not a setting, and is ignored. Did you mean {meant}?"


def _repeats(lines: list[Line]) -> Iterator[str]:
    for name in _NAMES:
        same = [line for line in lines if line.name == name]
        if len({line.value for line in same}) > 1:
            yield f"{name} is set more than once in {ENV_FILE}. Line {same[-1].number} counts."


def _token(lines: list[Line], given: dict[str, str]) -> Iterator[str]:
    if (typed := given.get("discord_token")) is None:
        yield from _mislaid_token()
        return
    token = bare_token(typed)
    if token != re.sub(r"(?i)^bot\s+", "", typed):
        yield (
            "DISCORD_TOKEN has something around the token, such as a comma, brackets or a quote. "
            "That is left out; write the token alone."
        )
    if what := next((what for pattern, what in _NOT_TOKENS if re.fullmatch(pattern, token)), None):
        yield f"DISCORD_TOKEN looks like {what}. The token is on the Bot page, under Reset Token."
    saved = [bare_token(unquoted(line.value)) for line in lines if line.name == "DISCORD_TOKEN"]
    if saved and saved[-1] != token:
        yield f"DISCORD_TOKEN in the environment differs from the one in {ENV_FILE}, and wins."


def _mislaid_token() -> Iterator[str]:
    for path in map(Path, _LOOKALIKE_FILES):
        with suppress(SettingsError):
            if any(line.name == "DISCORD_TOKEN" for line in read_env_file(path)):
                yield f"{path} holds a DISCORD_TOKEN, but only a file named exactly {ENV_FILE} is read."
    with suppress(OSError):
        if re.search(rb"(?mi)^\W*#\s*DISCORD_TOKEN *= *\S", ENV_FILE.read_bytes().replace(b"\0", b"")):
            yield f"The DISCORD_TOKEN line of {ENV_FILE} starts with #, which makes it a comment."


def _values(given: dict[str, str]) -> Iterator[str]:
    """Paths and addresses take any characters, so these are kept as typed."""
    for field, value in given.items():
        name = field.upper()
        if not name.endswith(("_PATH", "_DIR", "_URL", "_HOST")):
            continue
        if value.endswith((",", ";")):
            yield f"{name} ends in a comma or a semicolon, which counts as part of it."
        if name.endswith(("_PATH", "_DIR")) and "://" in value:
            yield f"{name} looks like a URL, but is taken as a path. PostgreSQL goes in DATABASE_URL."
        if re.search(r"\$\{\w+\}|^\$\w+|%[A-Za-z_]{3,}%", value):
            yield f"{name} seems to name a variable, which is not expanded. Write out its value."

"""Reading a `.env` file, however it was saved."""

import io
import re
from pathlib import Path
from typing import NamedTuple

from dotenv.parser import parse_stream

from data.errors import Refusal
from engine.rules.text_files import likely_encoding

ENV_FILE = Path(".env")
_MAX_BYTES = 64 * 1024
_QUOTES = ('""', "''", "“”", "\u2018\u2019")
_REMEDIES = (
    (r"(?i)setx? +\w+", "Leave out the word `set`."),
    (r"[A-Za-z_]+ *:", "Put = in place of the colon."),
    (r"""\w+ *= *(["']).*\1 *[,;]""", "Remove the comma or semicolon after the closing quote."),
    (r"[\w-]+\.[\w-]+\.[\w-]+$", "If it is the token, put it after DISCORD_TOKEN= on the same line."),
    (r"[A-Za-z]+ [A-Za-z]+ *=", "A name has underscores, not spaces."),
)


class SettingsError(Refusal):
    """A setting is unusable. The message names it, and never quotes its value."""


class Line(NamedTuple):
    number: int
    name: str  # in upper case
    value: str


def unquoted(value: str) -> str:
    """`docker run --env-file` and cmd's `set` keep quotes, and some editors curl them."""
    value = value.strip().strip("\u200b\ufeff")
    return value[1:-1].strip() if len(value) > 1 and value[0] + value[-1] in _QUOTES else value


def read_env_file(path: Path = ENV_FILE) -> list[Line]:
    """The lines that give a value."""
    if path.is_dir():  # a common name for a virtual environment
        return []
    try:
        with path.open("rb") as file:
            raw = file.read(_MAX_BYTES + 1)
    except FileNotFoundError:
        return []
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}. Let this user read it.") from None
    if len(raw) > _MAX_BYTES:
        raise SettingsError(f"{path} is over 64 KiB, too large for settings. Start again from .env.example.")

    lines = []
    for binding in parse_stream(io.StringIO(_decoded(raw, path), newline=None)):
        line = binding.original.string.strip()
        name = (binding.key or "").upper()
        # A binding begins with the blank lines before it.
        number = binding.original.line + binding.original.string.count(
            "\n", 0, binding.original.string.find(line)
        )
        if binding.error or (binding.key and binding.value is None):
            raise SettingsError(f"Line {number} of {path} is not NAME=value. {_remedy(line)}")
        if name.endswith(("_PATH", "_DIR")) and (quoted := re.search(r'=\s*"([^"]*\\[^"]*)"', line)):
            # In "C:\new\bot.db" the backslashes are not escapes.
            lines.append(Line(number, name, quoted[1]))
        elif binding.value and not re.match(r"[^=]*=\s+#", line):
            lines.append(Line(number, name, binding.value))
    return lines


def _remedy(line: str) -> str:
    for pattern, remedy in _REMEDIES:
        if re.match(pattern, line):
            return remedy
    return "Check its = sign and its quotes, or start it with # to make it a comment."


def _decoded(raw: bytes, path: Path) -> str:
    """Stricter than a rules file, since a replaced character would spoil a token or a password."""
    likely = likely_encoding(raw)
    for encoding in (likely, "cp1252") if likely == "utf-8-sig" else (likely,):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise SettingsError(f"{path} is not plain text in one encoding. Save it again as UTF-8.")

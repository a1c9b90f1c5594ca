"""Files that people type and save: their encodings, their size, and errors in plain words."""

from pathlib import Path

import webencodings
from pydantic import ValidationError

from data.errors import Refusal
from engine.language import tr
from engine.rules.names import quoted


class BadFile(Refusal):
    """A file that cannot be read."""


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise BadFile(
            tr("{what} may be at most {size} KiB, and this one is larger.", what=what, size=limit // 1024)
        )


def read_limited(path: Path, limit: int) -> bytes:
    """At most one byte past the limit, so that a huge file is refused without being read."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise BadFile(f"The file cannot be read: {error.strerror}.") from None


def read_text(content: bytes) -> str:
    """The text of a file in UTF-8, or in UTF-16 with a byte-order mark. Any other encoding is refused."""
    try:
        text, _ = webencodings.decode(content, webencodings.UTF8, errors="strict")
    except UnicodeDecodeError:
        text = None
    # UTF-16 without its mark, like most binary data, can pass for UTF-8 that is full of null characters.
    if text is None or "\0" in text:
        raise BadFile(tr("This file is not UTF-8 text. Save it as UTF-8, and try again."))
    return text


def decode(content: bytes) -> str:
    """The text of a rules file or a record, without the line endings and spacing that editors add."""
    text = read_text(content)
    text = _unfenced(text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " "))
    if not text.strip():
        raise BadFile(tr("The file is empty."))
    return text


def _unfenced(text: str) -> str:
    """Drop the code fence that comes along from a chat message. Lines keep their numbers."""
    before, fence, rest = text.partition("```")
    if not fence or before.strip() or not rest.rstrip().endswith("```"):
        return text
    _language, newline, body = rest.rstrip().removesuffix("```").partition("\n")
    return before + newline + body if newline else text


def exact_number(value: object) -> object:
    """For pydantic, which would read true as 1, and a rounded float as the number that it once was."""
    if isinstance(value, bool) or (isinstance(value, float) and abs(value) > 2**53):
        raise ValueError("Input should be an exact whole number")
    return value


def describe(error: ValidationError, within: str = "") -> str:
    first = error.errors()[0]
    field = ".".join(str(part) for part in (within, *first["loc"]) if part != "")
    if first["type"] == "missing":
        return f"{field} is missing."
    return f"{field}: {first['msg'].removeprefix('Value error, ')} (it is {quoted(first['input'])})."

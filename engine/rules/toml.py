"""Reads the TOML of rules files and forms, and says in plain words why a line cannot be read."""

import re
import tomllib

from engine.language import numeral, tr
from engine.rules.names import quoted
from engine.rules.text_files import BadFile

_LONGEST_LINE = 2000
_MOST_DOTS = 30
_STRAIGHT_QUOTES = str.maketrans(dict.fromkeys("\u201c\u201d\u201e", '"'))


def read_toml(text: str) -> dict[str, object]:
    """The table that a text holds. The curly double quotes that phones type count as straight ones."""
    lines = text.split("\n")
    _check_limits(lines)
    try:
        try:
            return tomllib.loads(text)  # first as it is, since a name in straight quotes may hold curly ones
        except tomllib.TOMLDecodeError:
            return tomllib.loads(text.translate(_STRAIGHT_QUOTES))
    except tomllib.TOMLDecodeError as error:
        raise BadFile(_explain(str(error), lines)) from None
    except (RecursionError, ValueError):
        raise BadFile(tr("This TOML is nested too deeply, or holds too long a number.")) from None


def _check_limits(lines: list[str]) -> None:
    for number, line in enumerate(lines, 1):
        # tomllib's time and memory grow with the square of a dotted name: gigabytes, within the size limit.
        if not line.lstrip().startswith("#") and line.count(".") > _MOST_DOTS:
            raise BadFile(
                tr(
                    "Line {line} has more than {most} dots; no setting needs so many.",
                    line=number,
                    most=_MOST_DOTS,
                )
            )
        if len(line) > _LONGEST_LINE:
            raise BadFile(
                tr("Line {line} is longer than {most} characters.", line=number, most=numeral(_LONGEST_LINE))
            )


def _explain(problem: str, lines: list[str]) -> str:
    """tomllib gives the line only inside its message, and none for an error at the end of the text."""
    place = re.search(r"\(at line (\d+), column \d+\)$", problem)
    filled = [number for number, line in enumerate(lines, 1) if line.strip()]
    number = int(place[1]) if place else filled[-1]
    typed = quoted(lines[number - 1].strip())
    return tr(
        "Line {line}, {typed}, cannot be read. {cause}", line=number, typed=typed, cause=_cause(problem)
    )


def _cause(problem: str) -> str:
    if problem.startswith(("Cannot", "Duplicate")):
        return tr("A name is given twice.")
    if problem.startswith(("Unclosed", "Unterminated", "Illegal character", 'Expected "')):
        return tr("A quote, a bracket or a brace is still open, or a comma is missing.")
    if problem.startswith("Invalid value"):
        return tr('A value is a number, true, false, a [list], or words in double quotes, "like this".')
    if problem.startswith("Expected newline"):
        return tr("Something follows the value. Write one setting a line, with no comma after it.")
    if problem.startswith("Invalid initial character"):
        return tr("A name is missing. Keep braces on one line, with no comma before the closing one.")
    if problem.startswith("Unescaped"):
        return tr("A backslash in quotes must be written twice.")
    return tr('Write name = value, or [table]. A name with spaces or accents goes in quotes, "like this".')

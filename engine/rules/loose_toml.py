"""TOML as people type it: in a word processor, on a phone, or with the habits of JSON."""

import json
import re
import tomllib
from collections.abc import Iterator

from engine.language import numeral, tr
from engine.rules.names import quoted
from engine.rules.text_files import BadFile

_LONGEST_LINE = 2000
_MOST_DOTS = 30

_DOUBLE, _SINGLE = '"\u201c\u201d\u201e\u00ab\u00bb', "'\u2018\u2019\u201a"
_CURLY = re.compile(f"[{_DOUBLE[1:]}{_SINGLE[1:]}]")
_STRING = r""""(?:\\.|[^"\\])*"|'[^']*'"""
_ENDS = r"(?= {0,80}(?:[,;.\]}=:#]|$))"
# A quote that is never closed takes the rest of its line, which keeps the search linear.
_QUOTED = re.compile(
    rf"(?P<comment>#.*)|(?<!\w)(?:(?:{_STRING}){_ENDS}"
    rf"|[{_DOUBLE}](?P<double>.*?)[{_DOUBLE}]{_ENDS}|[{_SINGLE}](?P<single>.*?)[{_SINGLE}]{_ENDS}"
    rf"|[{_DOUBLE}{_SINGLE}].*)"
)
_MARKS = re.compile(rf"(?<!\w)(?:{_STRING}|[\"'].*)|[\[\]{{}}]")
_IN_BRACES = re.compile(rf"(?P<string>{_STRING}|[\"'].*)|(?P<colon>(?<!\d\d):)|, {{0,80}}(?=}})")
# Spaces and accents in a name, a colon for the equals sign, and a bare word or list for a value.
_SETTING = re.compile(r"(?P<key>[^\W_][\w .-]{0,80})[=:] {0,80}(?P<value>.*)")
_SECTION = re.compile(r"\[(?P<key>[\w .-]{1,80})\](?P<rest>.*)")
_BARE_WORDS = re.compile(r"[^\W\d_][\w '\u2019-]{0,80}")
_BARE_LIST = re.compile(r"\d+(?: ?, ?\d+)+")


def read_toml(text: str) -> dict[str, object]:
    """Strict TOML if it is that, and otherwise once more with the usual slips mended."""
    lines = text.split("\n")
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
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads("".join(_mended(lines)))
    except tomllib.TOMLDecodeError as error:
        raise BadFile(_in_plain_words(str(error), lines)) from None
    except (RecursionError, ValueError):
        raise BadFile(tr("This TOML is nested too deeply, or holds too long a number.")) from None


def _mended(lines: list[str]) -> Iterator[str]:
    """Lines keep their numbers, but for those within braces, which TOML wants on one."""
    opened: list[str] = []
    held: list[str] = []
    in_long_string = False
    for typed in lines:
        line = typed.replace("\t", " ").strip()
        if long_quotes := line.count('"""') + line.count("'''"):
            yield (line if in_long_string else _mended_setting(line)) + "\n"
            in_long_string ^= bool(long_quotes % 2)
            continue
        if in_long_string:
            yield line + "\n"
            continue
        line, starts_a_setting = _QUOTED.sub(_straightened, line).strip(), not opened
        for mark in _MARKS.findall(line):
            if mark in "[{":
                opened.append(mark)
            elif mark in "]}":
                del opened[-1:]
        if not opened:
            line = line.rstrip(",; ")
        held.append(_mended_setting(line) if starts_a_setting else line)
        if "{" not in opened:
            yield _IN_BRACES.sub(_mended_mark, " ".join(held)) + "\n" * len(held)
            held = []
    yield " ".join(held)


def _straightened(found: re.Match[str]) -> str:
    if found["comment"]:
        return ""
    words = found["double"] if found["double"] is not None else found["single"]
    return found[0] if words is None else json.dumps(words, ensure_ascii=False)


def _mended_mark(found: re.Match[str]) -> str:
    return found["string"] or ("=" if found["colon"] else "")


def _mended_setting(line: str) -> str:
    if section := _SECTION.fullmatch(line):
        return f"[{_mended_key(section['key'])}]{section['rest']}"
    setting = _SETTING.fullmatch(line)
    if not setting:
        return line
    value = setting["value"]
    if _BARE_WORDS.fullmatch(value) and value not in ("true", "false"):
        value = f'"{value}"'
    elif _BARE_LIST.fullmatch(value):
        value = f"[{value}]"
    return f"{_mended_key(setting['key'])} = {value}"


def _mended_key(key: str) -> str:
    return ".".join(f'"{part.strip()}"' for part in key.split("."))


def _in_plain_words(problem: str, lines: list[str]) -> str:
    place = re.search(r"\(at line (\d+), column \d+\)$", problem)
    if not place and problem.startswith(("Unclosed", "Unterminated", "Invalid value")):
        return tr("This is not TOML: a bracket or a quote is still open at the end.")
    number = min(int(place[1]), len(lines)) if place else len(lines)
    typed = lines[number - 1].strip()
    if problem.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        return tr(
            "A name is given twice, the second time on line {line}: {typed}.",
            line=number,
            typed=quoted(typed),
        )
    if _CURLY.search(_QUOTED.sub(lambda found: "" if found.lastgroup else found[0], typed)):
        return tr(
            'A curly quote on line {line} has no partner. Use straight quotes, "like this".',
            line=number,
        )
    return tr(
        "This is not TOML: I cannot read line {line}, {typed}. Write one setting a line, as name = value.",
        line=number,
        typed=quoted(typed),
    )

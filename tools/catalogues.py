"""Bring data/locales/ in step with the code's messages: `python -m tools.catalogues [NEW_LANGUAGE ...]`."""

import ast
import io
import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from engine.language import reader_context

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "data" / "locales"
TEMPLATE = FOLDER / "messages.pot"
VALUE = re.compile(r"\{([\w-]+)\}")
_PACKAGES = ("bot", "cogs", "data", "engine")
_WORDED_KEYS = {"about", "brief", "help", "label", "name", "pitch", "text"}
_HEADER = "# Cyclémental for Discord. docs/languages.md says how to correct or add a language."
# Babel would stamp each run's time, and so change every file.
_DATES = re.compile(
    r'^"(POT-Creation-Date|PO-Revision-Date|Generated-By|Report-Msgid-Bugs-To):.*\n', re.MULTILINE
)


class Found(NamedTuple):
    context: str | None
    english: str | tuple[str, str]
    path: str


def in_code(source: str, path: str) -> Iterator[Found]:
    """By syntax tree, as Babel's own extractor misses calls inside f-strings on Python 3.11."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        words = [arg.value if isinstance(arg, ast.Constant) else None for arg in call.args]
        match getattr(call.func, "id", None), words:
            case "tr" | "marked", [str(english)]:
                yield Found(None, english, path)
            case "trc", [str(context), str(english)]:
                yield Found(context, english, path)
            case "trn", [str(one), str(many), _]:
                yield Found(None, (one, many), path)
            case "tr" | "trc" | "trn" | "marked", _ if any(
                isinstance(arg, ast.JoinedStr) for arg in call.args
            ):
                raise ValueError(f"{path}:{call.lineno}: a message must not be an f-string.")


def _in_toml(table: dict[str, object], path: str) -> Iterator[Found]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _in_toml(value, path)
        elif key in _WORDED_KEYS and isinstance(value, str) and value:
            yield Found(None, value, path)


def _found() -> Iterator[Found]:
    for file in sorted([*ROOT.glob("data/cards/*.toml"), *ROOT.glob("data/presets/*/*.toml")]):
        yield from _in_toml(tomllib.loads(file.read_text("utf-8")), file.relative_to(ROOT).as_posix())
    for file in sorted(file for package in _PACKAGES for file in (ROOT / package).rglob("*.py")):
        yield from in_code(file.read_text("utf-8"), file.relative_to(ROOT).as_posix())


def values_in(english: str | tuple[str, ...] | list[str]) -> set[str]:
    return set(VALUE.findall(english if isinstance(english, str) else " ".join(english)))


def extract() -> Catalog:
    catalog = Catalog(project="cyclemental", version="", header_comment=_HEADER, fuzzy=False)
    for context, english, path in _found():
        catalog.add(english, context=context, locations=[(path, 0)])
        for person in sorted(name for name in values_in(english) if name.startswith("who")):
            catalog.add(english, context=reader_context(person), locations=[(path, 0)])
    return catalog


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(catalog: Catalog, path: Path) -> None:
    written = io.BytesIO()
    write_po(written, catalog, width=None, include_lineno=False, ignore_obsolete=True)
    path.write_text(_DATES.sub("", written.getvalue().decode()), "utf-8", newline="\n")


def main(new_languages: list[str]) -> None:
    template = extract()
    write(template, TEMPLATE)
    for path in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{name}.po" for name in new_languages)}):
        blank = Catalog(path.stem, project="cyclemental", version="", header_comment=_HEADER, fuzzy=False)
        catalog = read(path) if path.exists() else blank
        catalog.update(template, no_fuzzy_matching=True)
        write(catalog, path)
        missing = sum(
            not all(message.string if message.pluralizable else [message.string]) for message in catalog
        )
        print(f"{path.name}: {missing} of {len(catalog)} messages to translate")


if __name__ == "__main__":
    main(sys.argv[1:])

"""Bring data/locales/ in step with the code's messages, or with --check say what a catalogue gets wrong."""

import argparse
import ast
import io
import re
import sys
import tomllib
from collections.abc import Iterator
from gettext import c2py
from pathlib import Path
from typing import NamedTuple

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import PoFileError, read_po, write_po

from engine.language import reader_context

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "data" / "locales"
TEMPLATE = FOLDER / "messages.pot"
VALUE = re.compile(r"\{([\w-]+)\}")
_PACKAGES = ("bot", "cogs", "data", "engine")
_WORDED_KEYS = {"about", "brief", "help", "label", "name", "pitch", "text"}
_HEADER = "# Cyclémental for Discord. docs/languages.md says how to correct or add a language."
_MAKER = re.compile(r"model-made|translated by", re.IGNORECASE)
_NOTE = re.compile(r"^ *# Translators: (.*(?:\n *# .*)*)", re.MULTILINE)
_KEPT = re.compile(r"`[^`]+`|†")
_ROOM = {"brief": ": a few words, on a card's face", "name": ": as short as can be"}
# Babel would stamp each run's time, and so change every file.
_DATES = re.compile(
    r'^"(POT-Creation-Date|PO-Revision-Date|Generated-By|Report-Msgid-Bugs-To):.*\n', re.MULTILINE
)


class Found(NamedTuple):
    context: str | None
    english: str | tuple[str, str]
    path: str
    note: str = ""


def _notes(source: str, tree: ast.AST) -> dict[int, str]:
    """By line. A `# Translators:` comment covers the expression or simple statement under it."""
    notes: dict[int, str] = {}
    for found in _NOTE.finditer(source):
        first = source.count("\n", 0, found.end()) + 2
        ends = [
            node.end_lineno or first
            for node in ast.walk(tree)
            if isinstance(node, ast.expr | ast.stmt) and node.lineno == first and not hasattr(node, "body")
        ]
        lines = range(first, max(ends, default=first) + 1)
        notes |= dict.fromkeys(lines, re.sub(r"\n *# ", " ", found[1]))
    return notes


def in_code(source: str, path: str) -> Iterator[Found]:
    """By syntax tree, as Babel's own extractor misses calls inside f-strings on Python 3.11."""
    tree = ast.parse(source)
    notes, calls = _notes(source, tree), [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        words = [arg.value if isinstance(arg, ast.Constant) else None for arg in call.args]
        note = notes.get(call.lineno, "")
        match getattr(call.func, "id", None), words:
            case "tr" | "marked", [str(english)]:
                yield Found(None, english, path, note)
            case "trc", [str(context), str(english)]:
                yield Found(context, english, path, note)
            case "trn", [str(one), str(many), _]:
                yield Found(None, (one, many), path, note)
            case "tr" | "trc" | "trn" | "marked", _ if any(
                isinstance(arg, ast.JoinedStr) for arg in call.args
            ):
                raise ValueError(f"{path}:{call.lineno}: a message must not be an f-string.")


def _in_toml(table: dict[str, object], path: str, within: str = "") -> Iterator[Found]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _in_toml(value, path, f"{within}{key}.")
        elif key in _WORDED_KEYS and isinstance(value, str) and value:
            yield Found(None, value, path, f"{within}{key}{_ROOM.get(key, '')}")


def _found() -> Iterator[Found]:
    for file in sorted([*ROOT.glob("data/cards/*.toml"), *ROOT.glob("data/presets/**/*.toml")]):
        yield from _in_toml(tomllib.loads(file.read_text("utf-8")), file.relative_to(ROOT).as_posix())
    for file in sorted(file for package in _PACKAGES for file in (ROOT / package).rglob("*.py")):
        yield from in_code(file.read_text("utf-8"), file.relative_to(ROOT).as_posix())


def values_in(english: str | tuple[str, ...] | list[str]) -> set[str]:
    return set(VALUE.findall(english if isinstance(english, str) else " ".join(english)))


def _blank(language: str | None = None) -> Catalog:
    return Catalog(language, project="cyclemental", version="", header_comment=_HEADER, fuzzy=False)


def extract() -> Catalog:
    catalog = _blank()
    for context, english, path, note in _found():
        people = sorted(name for name in values_in(english) if name.startswith("who"))
        for each in (context, *map(reader_context, people)):
            catalog.add(english, context=each, locations=[(path, 0)], auto_comments=[note] if note else [])
    return catalog


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def as_text(catalog: Catalog) -> str:
    for message in catalog:
        message.flags.discard("python-format")  # Babel takes "50% of" for one, and editors then insist on it
    written = io.BytesIO()
    write_po(written, catalog, width=None, include_lineno=False, ignore_obsolete=True)
    return _DATES.sub("", written.getvalue().decode())


def write(catalog: Catalog, path: Path) -> None:
    path.write_text(as_text(catalog), "utf-8", newline="\n")


def forms_of(words: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words or ("",))


def problems(catalog: Catalog, template: Catalog) -> Iterator[str]:
    """All that keeps a catalogue from being shipped."""
    if not _MAKER.search(catalog.header_comment):
        yield 'The comment at the top must say "model-made", or else "Translated by" whom.'
    plural = c2py(catalog.plural_expr)
    # A form that serves one number alone may spell it out. In French, the singular serves 0 as well.
    served = [plural(number) for number in range(200)]
    lone = {form for form in served if served.count(form) == 1}
    for english in template:
        if english.id:
            message = catalog.get(english.id, english.context)
            for fault in _faults(english, message, catalog.num_plurals, plural(1), lone):
                yield f"{_named(english)}: {fault}"
    for message in (*catalog, *catalog.obsolete.values()):
        if message.id and template.get(message.id, message.context) is None:
            yield f"{_named(message)}: obsolete"


def _named(message: Message) -> str:
    return f'"{forms_of(message.id)[0]}"' + (f" ({message.context})" if message.context else "")


def _faults(
    english: Message, message: Message | None, plurals: int, singular: int, lone: set[int]
) -> Iterator[str]:
    if message is None or not any(forms := forms_of(message.string)):
        yield "missing"
        return
    if message.fuzzy:
        yield "fuzzy"
    sources, wanted = forms_of(english.id), plurals if english.pluralizable else 1
    if forms_of(message.id) != sources:
        yield "its English plural has changed"
    elif len(forms) != wanted or not all(forms):
        yield f"needs {wanted} plural forms"
    else:
        known = values_in(sources)
        reader = {name for name in known if english.context == reader_context(name)}
        for index, form in enumerate(forms):
            spelt_out = {"n"} if english.pluralizable and index in lone else set()
            source = sources[0] if index == singular else sources[-1]
            yield from _mismatches(source, form, known, reader | spelt_out)


def _mismatches(english: str, words: str, known: set[str], optional: set[str]) -> Iterator[str]:
    used = values_in(words)
    yield from (f"English has no {{{name}}}" for name in sorted(used - known))
    yield from (f"{{{name}}} is dropped" for name in sorted(values_in(english) - used - optional))
    if re.search("[{}]", VALUE.sub("", words)):
        yield "a stray brace"
    for mark in ("**", "`"):
        if words.count(mark) % 2:
            yield f"unbalanced {mark}"
    yield from (f"{kept} is lost" for kept in _KEPT.findall(english) if kept not in words)


def _check(paths: list[Path], template: Catalog) -> bool:
    passed = True
    for path in paths:
        try:
            found = list(problems(read(path), template))
        except (OSError, PoFileError, ValueError) as error:
            found = [f"It cannot be read: {error}"]
        print(*found, f"{path.name}: {len(found)} problems in {len(template)} messages", sep="\n")
        passed = passed and not found
    return passed


def _update(paths: list[Path], template: Catalog) -> None:
    write(template, TEMPLATE)
    for path in paths:
        catalog = read(path) if path.exists() else _blank(path.stem)
        catalog.update(template, no_fuzzy_matching=True)
        write(catalog, path)
        missing = sum(not all(forms_of(message.string)) for message in catalog)
        print(f"{path.name}: {missing} of {len(catalog)} messages to translate")


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.catalogues", description=__doc__)
    parser.add_argument("languages", nargs="*", help="such as de or pt_BR, old or new; default: all")
    parser.add_argument("--check", action="store_true", help="list the problems, and write nothing")
    asked = parser.parse_args(arguments)
    paths = [FOLDER / f"{name}.po" for name in asked.languages] or sorted(FOLDER.glob("*.po"))
    if asked.check:
        return 0 if _check(paths, extract()) else 1
    _update(paths, extract())
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

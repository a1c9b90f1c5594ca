"""The catalogues are whole and in step with the code, and the check that says so can fail."""

import io
import subprocess
import sys
from functools import cache

import pytest
from babel.messages.pofile import read_po

from tools import catalogues
from tools.catalogues import FOLDER, TEMPLATE, as_text, in_code, problems, read

extract = cache(catalogues.extract)

SAMPLE = """# Model-made.
msgid ""
msgstr ""
"Language: de\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"

msgid "{who} drew **{cards}**.†"
msgstr "{who} zog **{cards}**.†"

msgctxt "who is you"
msgid "{who} drew **{cards}**.†"
msgstr "Du zogst **{cards}**.†"

msgid "{n} card"
msgid_plural "{n} cards"
msgstr[0] "eine Karte"
msgstr[1] "{n} Karten"

msgid "Use `/{game} start`."
msgstr "Nutze `/{game} start`."
"""


def parsed(text):
    return read_po(io.StringIO(text))


def test_the_template_is_up_to_date():
    is_fresh = TEMPLATE.read_text("utf-8") == as_text(extract())
    assert is_fresh, "Run python -m tools.catalogues"


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.po")), ids=lambda path: path.stem)
def test_a_catalogue_has_no_problem(path):
    assert list(problems(read(path), extract())) == []


@pytest.mark.parametrize("name", ["de", "es", "fr", "pt_BR"])
def test_a_catalogue_says_that_a_model_made_it(name):
    assert "model-made" in (FOLDER / f"{name}.po").read_text("utf-8").partition("msgid")[0].lower()


@pytest.mark.parametrize("maker", ["Model-made", "Translated by a player"])
def test_the_sample_passes(maker):
    assert list(problems(parsed(SAMPLE.replace("Model-made", maker)), parsed(SAMPLE))) == []


@pytest.mark.parametrize(
    ("right", "wrong", "problem"),
    [
        ("Model-made", "German", "model-made"),
        ("Nutze `/{game} start`.", "", "missing"),
        ('msgid "Use `/{game} start`."\nmsgstr "Nutze `/{game} start`."', "", "missing"),
        ('msgid "Use', '#, fuzzy\nmsgid "Use', "fuzzy"),
        ('msgid "Use', 'msgid "Old"\nmsgstr "Alt"\n\nmsgid "Use', '"Old": obsolete'),
        ('msgid "Use', '#~ msgid "Old"\n#~ msgstr "Alt"\n\nmsgid "Use', '"Old": obsolete'),
        ('msgstr[1] "{n} Karten"', "", "needs 2 plural forms"),
        ("nplurals=2", "nplurals=3", "needs 3 plural forms"),
        ('"{n} cards"', '"{n} old cards"', "plural has changed"),
        ("{who} zog", "{who} zog {karten}", "English has no {karten}"),
        ("{who} zog", "Er zog", "{who} is dropped"),
        ("zogst **{cards}**", "zogst", "{cards} is dropped"),
        ("{n} Karten", "Karten", "{n} is dropped"),
        ("n != 1", "n > 1", "{n} is dropped"),  # "eine Karte" would be said of none
        ("{who} zog", "{who} zog {", "a stray brace"),
        ("zog **", "zog ", "unbalanced **"),
        ("Nutze", "`Nutze", "unbalanced `"),
        ("Nutze `/{game} start`", "Nutze `/{game} starten`", "`/{game} start` is lost"),
        ("zogst **{cards}**.†", "zogst **{cards}**.", "† is lost"),
    ],
)
def test_each_slip_is_named(right, wrong, problem):
    (found,) = problems(parsed(SAMPLE.replace(right, wrong)), parsed(SAMPLE))
    assert problem in found


def test_messages_are_found_in_f_strings_and_carry_the_note_above_them():
    source = """
# Translators: A score,
# from 1 to 5.
SCORES = (
    marked("Poor"),
)
words = f"{trc('turn', 'Back')} {trn('{n} card', '{n} cards', 2)} {tr(SCORES[0])}"
"""
    assert [(one.context, one.english, one.note) for one in in_code(source, "a.py")] == [
        (None, "Poor", "A score, from 1 to 5."),
        ("turn", "Back", ""),
        (None, ("{n} card", "{n} cards"), ""),
    ]
    with pytest.raises(ValueError, match=r"a\.py:1: .* f-string"):
        list(in_code('tr(f"{n} cards")', "a.py"))


def test_a_new_language_is_begun_and_fails_the_check_until_it_is_translated(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    monkeypatch.setattr(catalogues, "TEMPLATE", tmp_path / "messages.pot")
    monkeypatch.setattr(catalogues, "_found", lambda: in_code('trn("{n} card", "{n} cards", n)', "a.py"))
    assert (catalogues.main(["pl"]), catalogues.main(["--check"])) == (0, 1)
    assert '"{n} card": missing' in capsys.readouterr().out
    begun = (tmp_path / "pl.po").read_text("utf-8")
    done = "# Translated by a player.\n" + begun.replace('] ""', '] "{n} kart"')
    (tmp_path / "pl.po").write_text(done, "utf-8")
    assert (done.count("kart"), catalogues.main([]), catalogues.main(["--check", "pl"])) == (3, 0, 0)


@pytest.mark.parametrize("content", [None, b"msgid nonsense\nwhat", b"\xff\xfe"])
def test_a_catalogue_that_cannot_be_read_is_named(tmp_path, monkeypatch, capsys, content):
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    monkeypatch.setattr(catalogues, "_found", list)
    if content:
        (tmp_path / "de.po").write_bytes(content)
    assert catalogues.main(["--check", "de"]) == 1
    assert "cannot be read" in capsys.readouterr().out


def test_a_tool_that_speaks_english_never_imports_babel():
    code = "import sys, bot.cli.replay, bot.cli.playtest; sys.exit('babel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=catalogues.ROOT, check=False).returncode == 0

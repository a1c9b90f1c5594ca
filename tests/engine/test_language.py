"""Looking messages up: contexts, plurals, "you", and which language is spoken."""

import asyncio

import pytest

from engine import language
from engine.language import (
    You,
    current_language,
    language_name,
    listed,
    nearest_language,
    speaking,
    tr,
    trc,
    trn,
)

POLISH = """msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\\n"

msgid "Back"
msgstr "Wstecz"

msgctxt "turn"
msgid "Back"
msgstr "Poprzednia"

msgid "{n} card"
msgid_plural "{n} cards"
msgstr[0] "{n} karta"
msgstr[1] "{n} karty"
msgstr[2] "{n} kart"

msgid "{n} turn"
msgid_plural "{n} turns"
msgstr[0] "{n} tura"
msgstr[1] ""
msgstr[2] ""

msgid "{who} hit {whom}."
msgstr "{who} trafia: {whom}."

msgctxt "who is you"
msgid "{who} hit {whom}."
msgstr "Trafiasz: {whom}."

msgctxt "whom is you"
msgid "{who} hit {whom}."
msgstr "{who} trafia ciebie."

msgid "{who} won!"
msgstr "Wygrywa: {who}!"

msgid "{first} and {last}"
msgstr "{first} i {last}"

#, fuzzy
msgid "Pass"
msgstr "Przepustka"

msgid "Rules"
msgstr ""

msgctxt "the name of this catalogue's own language, in that language"
msgid "English"
msgstr "Polski"
"""


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    monkeypatch.setattr(language, "catalogue_names", lambda: ["es", "pl", "pt_BR", "pt_PT", "zh_CN"])
    monkeypatch.setattr(language, "catalogue_file", lambda name: POLISH)
    monkeypatch.setattr(language, "catalogue", language.catalogue.__wrapped__)
    monkeypatch.setattr(language, "languages", language.languages.__wrapped__)


@pytest.mark.parametrize(
    ("locale", "nearest"),
    [
        *[("pl", "pl"), ("es-419", "es"), ("pt-PT", "pt_PT"), ("PT_br", "pt_BR"), ("zh-TW", "zh_CN")],
        *[(other, "en") for other in ("en-GB", "ja", "p", "../pl", "", None)],
    ],
)
def test_a_locale_falls_back_to_another_region_and_then_to_english(locale, nearest):
    assert nearest_language.__wrapped__(locale) == nearest


def test_english_needs_no_catalogue():
    assert [trn("{n} card", "{n} cards", n) for n in (0, 1, 2)] == ["0 cards", "1 card", "2 cards"]
    assert tr("{who} won!", who=You("You")) == "You won!"


def test_contexts_plurals_and_lists_come_from_the_catalogue():
    with speaking("pl"):
        assert tr("Back") == "Wstecz"
        assert trc("turn", "Back") == "Poprzednia"
        assert trc("other", "Back") == "Back"
        cards = [trn("{n} card", "{n} cards", n) for n in (1, 22, 12)]
        assert listed(cards) == "1 karta, 22 karty i 12 kart"
    assert language_name("pl") == "Polski"
    assert language_name("en") == "English"


@pytest.mark.parametrize(
    ("who", "whom", "told"),
    [
        ("Ana", "Ben", "Ana trafia: Ben."),
        (You("Ty"), "Ben", "Trafiasz: Ben."),
        ("Ana", You("ty"), "Ana trafia ciebie."),
        ("You", "you", "You trafia: you."),
    ],
)
def test_the_reader_gets_a_sentence_of_their_own(who, whom, told):
    with speaking("pl"):
        assert tr("{who} hit {whom}.", who=who, whom=whom) == told


def test_what_is_not_translated_falls_back():
    with speaking("pl"):
        assert [tr(words) for words in ("Pass", "Rules", "New", "")] == ["Pass", "Rules", "New", ""]
        assert trn("{n} turn", "{n} turns", 2) == "2 turns"
        assert tr("{who} won!", who=You("Ty")) == "Wygrywa: Ty!"


def test_braces_in_a_value_or_in_a_message_without_values_stay_text():
    assert tr("{who} won!", who="{who.__class__}") == "{who.__class__} won!"
    assert tr("[{ give = 1 }]") == "[{ give = 1 }]"


def test_the_language_is_put_back_even_after_an_error():
    with speaking("pl"):
        with pytest.raises(KeyError), speaking("es"):
            tr("{missing}", other=1)
        assert current_language() == "pl"
    assert current_language() == "en"


async def test_tasks_that_run_side_by_side_keep_their_own_languages():
    async def back(name):
        with speaking(name):
            await asyncio.sleep(0)
            return tr("Back")

    assert await asyncio.gather(back("pl"), back("en"), back("pl")) == ["Wstecz", "Back", "Wstecz"]

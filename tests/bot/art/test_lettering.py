import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.art.lettering import LEADING, Font, drawable, fit, length


@pytest.mark.parametrize("font", Font)
def test_both_fonts_have_the_games_letters_and_no_others_slip_through(font):
    assert drawable("Cyclémental Vilaça ×2 50% · …", font) == "Cyclémental Vilaça ×2 50% · ..."
    assert drawable("龍🔥م\ue000", font) == ""


def test_a_title_that_its_font_cannot_spell_is_set_in_the_plain_font():
    assert fit("Ψυχή", Font.TITLE, 400, 60, 50) == (("Ψυχή",), Font.PLAIN, 50)


def test_text_is_cut_short_only_after_shrinking():
    assert fit("W" * 7, Font.PLAIN, 200, 50, 50).lines == ("W" * 7,)
    assert fit("W" * 70, Font.PLAIN, 200, 50, 50).lines[0].endswith("W…")


@pytest.mark.parametrize("font", Font)
def test_both_fonts_have_the_letters_and_marks_of_every_language_that_we_ship(font):
    letters = "àâæçéèêëîïôœùûüÿáíñóúãõäö"
    text = f"{letters} {letters.upper()} ß ¿¡ «» „“” ’ – −"
    assert drawable(text, font) == text


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Ahnenopferzeremonie", ("Ahnenopfer-", "zeremonie")),
        ("Erdbebensicheres Feuer", ("Erdbeben-", "sicheres Feuer")),
        ("Wasser-Doppelwesen", ("Wasser-", "Doppelwesen")),
        ("Récompense : 2 Qi", ("Récompense :", "2 Qi")),
    ],
)
def test_a_long_word_is_split_and_not_cut(text, lines):
    block = fit(text, Font.TITLE, 90, 54, 30)
    assert block.lines == lines
    assert block.size >= 18


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.text() | st.text("Wil é", min_size=20, max_size=400),
    st.sampled_from(Font),
    st.integers(60, 500),
    st.integers(20, 160),
)
def test_any_text_fits_its_space(text, font, width, height):
    block = fit(text, font, width, height, 40)
    assert len(block.lines) * block.size * LEADING <= height + 0.01
    assert all(length(line, block.font) * block.size <= width + 0.01 for line in block.lines)

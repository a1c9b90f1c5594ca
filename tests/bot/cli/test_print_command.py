from collections import Counter
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader
from reportlab.lib.units import mm

from bot.art import artwork, card_picture, hand_picture
from bot.art.styles import face_of
from bot.cli import main
from bot.printing.sheets import deck
from engine.rules.resolved import standard_rules
from engine.rules_files import load_rules, read_rules_file

KEPT = {"qi": 4, "fire": 7}
COPIES = "\n".join(f"{card} = {KEPT.get(card, 0)}" for card in standard_rules("cyclemental").copies)
RULES = f"""name = "Trial <b> & co"
hand_size = 3
[copies]
{COPIES}
[new.tithe]
name = "<i>Tithe"
kind = "spell"
copies = 2
effect = [{{ give = 1 }}, {{ draw = 2 }}]
text = "A <font size=90> tenth & no more"
art = "tithe.png"
"""
MAGENTA = (250, 0, 250)


@pytest.fixture(autouse=True)
def _a_designers_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(artwork, "_LOADED", {})
    Path("design").mkdir()
    Path("design/tithe.toml").write_text(RULES)
    Image.new("RGB", (40, 30), MAGENTA).save("design/tithe.png")


def printed(*words):
    assert main(["print", "cyclemental", "--rules", "design/tithe.toml", "deck.pdf", *words]) == 0
    return PdfReader("deck.pdf").pages


def placed(page):
    """Each card on a sheet: its form's name, and its lower left corner in millimetres."""
    cards = []

    def visit(operator, operands, matrix, _):
        if operator == b"Do" and "-" in operands[0]:
            cards.append((operands[0].rpartition(".")[2], round(matrix[4] / mm, 1), round(matrix[5] / mm, 1)))

    page.extract_text(visitor_operand_before=visit)
    return cards


@pytest.mark.parametrize(("paper", "width"), [("A4", 210), ("letter", 215.9)])
def test_every_card_is_printed_at_its_size_with_its_back_behind_it(paper, width):
    *sheets, summary = printed("--paper", paper)
    assert summary.mediabox.width / mm == pytest.approx(width)
    faces, backs = ([card for page in sheets[side::2] for card in placed(page)] for side in (0, 1))
    assert Counter(name for name, _, _ in faces) == {"face-qi": 4, "face-fire": 7, "face-tithe": 2}
    assert faces[1][1] - faces[0][1] == pytest.approx(63, abs=0.11)
    assert faces[0][2] - faces[3][2] == pytest.approx(88, abs=0.11)
    for (face, x, y), (back, back_x, back_y) in zip(faces, backs, strict=True):
        assert back == ("back-qi" if face == "face-qi" else "back-plain")
        assert back_x == pytest.approx(width - x - 63, abs=0.11)
        assert back_y == y


def test_a_designers_words_stay_text_and_their_picture_keeps_its_colours():
    *_, faces, _, summary = printed()
    words = " ".join(faces.extract_text().split())
    assert "A player gives you 1 card. Draw 2 cards. “A <font size=90> tenth & no more”" in words
    centres = [image.image.getpixel((500, 400)) for image in faces.images]
    assert MAGENTA in centres
    rules = " ".join(summary.extract_text().split())
    for told in ("Trial <b> & co", "starts with 3 cards", "<i>Tithe"):
        assert told in rules
    assert "time runs out" not in rules


def test_a_name_that_the_font_lacks_gives_way_to_its_key_and_is_reported(capsys):
    Path("design/tithe.toml").write_text(
        RULES.replace("<i>Tithe", "什一税").replace("no more", "no 🐉"), encoding="utf-8"
    )
    assert "tithe A player gives you" in " ".join(printed()[-1].extract_text().split())
    assert "lacks 什 一 税 🐉, left out of the card tithe" in capsys.readouterr().err


def test_a_deck_has_its_events_and_enough_qi_for_any_table_but_no_combos():
    assert len(deck(standard_rules("spellcraft"))) == 72 + 4
    assert deck(read_rules_file(b"[qi_in_play]\n6 = 12", None).rules).count("qi") == 12


def test_the_demo_shows_the_picture_and_a_table_that_loaded_none_shows_the_emblem():
    preset = load_rules("design/tithe.toml", None)
    face = face_of(preset.rules, "tithe")

    def is_magenta(picture, spot):
        red, green, blue = Image.open(BytesIO(picture)).convert("RGB").reduce(8).getpixel(spot)
        return min(red, blue) > green + 60

    assert artwork.artwork_of(face) is None
    artwork.load_artwork(preset)
    assert is_magenta(card_picture(face), (33, 25))
    assert is_magenta(hand_picture([(face, 1)]), (48, 15))


def test_a_photo_that_a_phone_stored_on_its_side_is_set_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("CMYK", (40, 30)).save("design/tithe.png", "JPEG", exif=exif)
    preset = load_rules("design/tithe.toml", None)
    artwork.load_artwork(preset)
    assert artwork.artwork_of(face_of(preset.rules, "tithe")).size == (30, 40)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (Path.unlink, "no such picture"),
        (lambda path: path.write_text("<svg/>"), "not a PNG, JPEG or WebP"),
        (lambda path: path.write_bytes(path.read_bytes()[:60]), "damaged"),
        (lambda path: path.write_bytes(bytes(artwork.MOST_BYTES + 1)), "10 MiB at most"),
        (lambda path: Image.new("1", (5001, 5000)).save(path), "25 million pixels at most"),
    ],
)
def test_a_bad_picture_is_refused_by_name_and_nothing_is_written(capsys, spoil, reason):
    spoil(Path("design/tithe.png"))
    assert main(["print", "cyclemental", "--rules", "design/tithe.toml", "deck.pdf"]) == 2
    told = capsys.readouterr().err
    assert "tithe.png" in told
    assert reason in told
    assert not Path("deck.pdf").exists()


def test_a_rules_file_given_in_the_place_of_the_pdf_is_not_overwritten(capsys):
    assert main(["print", "cyclemental", "design/tithe.toml"]) == 2
    assert "must end in .pdf" in capsys.readouterr().err
    assert Path("design/tithe.toml").read_text() == RULES

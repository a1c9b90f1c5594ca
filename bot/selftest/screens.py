"""What `/referee selftest` shows: its samples, its questions and its report."""

from collections.abc import Mapping
from enum import Enum
from typing import Literal, NamedTuple

from bot.screens.components import pictures
from bot.screens.components.builders import (
    SECONDARY,
    SUCCESS,
    Button,
    Message,
    Modal,
    Option,
    Upload,
    button,
    classic,
    clip,
    file,
    link,
    message,
    modal,
    note,
    picture,
    rows,
    select,
    select_field,
    text,
    text_field,
)
from bot.screens.components.ids import control
from bot.screens.scene import Scene
from engine.core.game import Game
from engine.games import GAMES
from engine.language import marked, tr, trn
from engine.rules.resolved import standard_rules
from engine.table.info import Seat, TableInfo

FORM_FIELD = "word"
_LONGEST_REASON = 130
_MARKS = {"pass": "✅", "fail": "❌", "skip": "⬜"}


class Check(Enum):
    """The lines of the self-test's report, in order."""

    PERMISSIONS = marked("Permissions")
    BOARD_POST = marked("Posting a board")
    BOARD_EDIT = marked("Editing a board")
    BOARD_DELETE = marked("Deleting a board")
    NONCE = marked("A repeated post counts once")
    USED_NONCE = marked("A post repeated after its deletion")
    PING = marked("A ping")
    THREAD = marked("A thread")
    ARCHIVED = marked("An archived thread reopens")
    ICONS = marked("The cards’ icons")
    PANELS = marked("Each game’s panel")
    PICTURE = marked("A panel’s picture")
    KEPT = marked("Keeping a picture through an edit")
    CHANGED = marked("Changing a picture")
    UPLOAD_TIME = marked("An upload within three seconds")
    KEPT_ON_CLICK = marked("Keeping a picture through a click")
    EMPTY_MENU = marked("A menu that may be left empty")
    FORM = marked("A form")
    FILE = marked("A file")
    REFUSAL = marked("Discord names a field that it refuses")
    SECOND_RESPONSE = marked("A second answer after a refusal")
    CLEAR_UP = marked("Clearing up")


class Finding(NamedTuple):
    """The outcome of one check."""

    verdict: Literal["pass", "fail", "skip"]
    reasons: tuple[str, ...] = ()  # in English: Discord's own, or marked ones


_UNTRIED = Finding("skip", (marked("Not tried"),))


def sample(game: Game, reader: int | None) -> Scene:
    """A game just dealt, at a table that does not exist."""
    rules = standard_rules(game.name)
    seats = tuple(Seat("present", tr("Player {number}", number=number)) for number in (1, 2))
    info = TableInfo(1, 0, 0, rules, "live", status="playing", seats=seats)
    state, events = game.deal(rules, len(seats), 0)
    return Scene(info, reader, state.view(reader, events))


def sample_card(number: int) -> tuple[str, Upload]:
    """Its name, and a hand that holds it alone."""
    rules = standard_rules(next(iter(GAMES)))
    key = [*rules.card_file.cards][number]
    return rules.card_file.name(key), pictures.hand(rules, (key,))


def sample_file() -> Message:
    upload = Upload("selftest.txt", "", lambda: b"A file from the self-test.\n")
    return message(text(tr("Self-test")), file(upload), upload=upload)


def empty_menu(key: str) -> Message:
    options = [(value, Option(value)) for value in "12"]
    return message(select(control("selftest", 0, key, "menu"), tr("Self-test"), options, (0, 2)))


def icon_sample(key: str, name: str, emoji_id: int) -> Message:
    icon = f"<:{name}:{emoji_id}>"
    return note(
        f"{icon} {tr('Self-test')}", button(tr("Self-test"), control("selftest", 0, key, "menu"), emoji=icon)
    )


def invalid() -> Message:
    """A button with no id, which Discord must refuse."""
    return note(tr("Self-test"), button("…", ""))


def mention(key: str, user_id: int) -> Message:
    words = tr("{player}: this is the self-test’s ping.", player=f"<@{user_id}>")
    return classic(words, _button(tr("Remove"), key, "remove"), pinged=(user_id,))


def working(card: int | None = None) -> Message:
    return _step(tr("Testing… Sample messages will come and go."), card)


def first_question(key: str) -> Message:
    words = tr(
        "**Step 1 of 3.** Do you see a picture of {card} here, and a message that mentions you?",
        card=sample_card(0)[0],
    )
    return _step(
        words,
        0,
        _button(tr("I see both"), key, "seen", "picture ping", style=SUCCESS),
        _button(tr("Only the picture"), key, "seen", "picture"),
        _button(tr("Only the mention"), key, "seen", "ping"),
        _button(tr("Neither"), key, "seen", ""),
    )


def second_question(key: str) -> Message:
    words = tr(
        "**Step 2 of 3.** Has the picture changed to {card}? Your answer opens a form.",
        card=sample_card(1)[0],
    )
    return _step(
        words,
        1,
        _button(tr("It has"), key, "changed", "yes", style=SUCCESS),
        _button(tr("It has not"), key, "changed", ""),
        _button(tr("No form opens"), key, "finish"),
    )


def form(key: str) -> Modal:
    options = [(value, Option(value)) for value in "12"]
    fields = [
        text_field(FORM_FIELD, tr("Step 3 of 3"), tr("Send this form as it is."), "OK"),
        select_field("number", tr("A menu"), "", options, chosen=["1"]),
    ]
    return modal(tr("Self-test"), control("selftest", 0, key, "finish"), fields)


def verdicts(findings: Mapping[Check, Finding]) -> Message:
    failed = sum(finding.verdict == "fail" for finding in findings.values())
    headline = trn("{n} check failed", "{n} checks failed", failed) if failed else tr("The self-test passed")
    lines = []
    for check in Check:
        verdict, reasons = findings.get(check, _UNTRIED)
        why = clip(", ".join(map(tr, reasons)), _LONGEST_REASON).replace("`", "'")
        lines.append(f"{_MARKS[verdict]} {tr(check.value)}" + (f"\n-# `{why}`" if why else ""))
    return message(text(f"### {headline}", *lines))


def bug_report(
    findings: Mapping[Check, Finding], facts: Mapping[str, str], support_url: str | None
) -> Message:
    """In English, and with no id, name or token."""
    lines = [f"{name}: {fact}" for name, fact in facts.items()]
    for check in Check:
        verdict, reasons = findings.get(check, _UNTRIED)
        why = clip(", ".join(reasons), _LONGEST_REASON)
        lines.append(f"{verdict.upper()} {check.value}" + (f": {why}" if why else ""))
    report = clip("\n".join(lines).replace("`", "'"), 3700)
    words = tr("To report a problem, paste this. It holds nothing secret.")
    return note(
        f"{words}\n```\n{report}\n```", link(tr("Report a problem"), support_url) if support_url else None
    )


def _step(words: str, card: int | None, *buttons: Button) -> Message:
    upload = None if card is None else sample_card(card)[1]
    return message(text("### " + tr("Self-test"), words), picture(upload), *rows(buttons, 2), upload=upload)


def _button(label: str, key: str, *detail: str, style: int = SECONDARY) -> Button:
    return button(label, control("selftest", 0, key, *detail), style)

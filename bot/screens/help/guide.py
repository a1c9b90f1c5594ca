"""The paged guide: a game's own pages, and one on privacy and help."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.screens.components.builders import Message, button, length, message, picture, rows, text
from bot.screens.components.ids import control
from bot.screens.games import PRESENTATIONS
from bot.screens.help.reference import Reference
from bot.screens.lobby.board import rules_words
from bot.screens.presentation import Page
from engine.language import tr

# Of a message's 4,000 characters, this leaves room for the heading, the links and the credit.
_LONGEST_PAGE = 3000


class Links(NamedTuple):
    """Where the bot's host keeps these, if anywhere."""

    privacy: str | None = None
    support: str | None = None


def guide(reference: Reference, number: int, links: Links) -> Message:
    rules = reference.rules
    presentation, cards = PRESENTATIONS[rules.game], rules.card_file
    pages = [part for page in presentation.guide(rules) for part in _split(page)]
    pages.append(_help(reference, links))
    number %= len(pages)
    page, before, after = pages[number], (number - 1) % len(pages), (number + 1) % len(pages)
    turning = [
        button(pages[before].title, reference.control("rules", before, "back"), emoji="◀️"),
        button(pages[after].title, reference.control("rules", after), emoji="▶️"),
    ]
    place = tr("Page {number} of {pages}", number=number + 1, pages=len(pages))
    credit = tr(
        "{title} is by {designers}. This bot is unofficial, and † marks a ruling of ours.",
        title=cards.title,
        designers=cards.designers,
    )
    lesson = (
        None if reference.is_playing else button(tr("Lesson"), control("learn", 0, rules.game), emoji="🎓")
    )
    return message(
        text(f"### {cards.emoji} {page.title}", *page.lines),
        picture(page.picture),
        text(*rules_words(rules)) if number == 0 and not rules.is_standard else None,
        text(f"-# {place} · {credit}"),
        *reference.foot(rows(turning), button(tr("Cards"), reference.control("pile")), lesson),
        accent=presentation.accent,
        upload=page.picture,
    )


def _split(page: Page) -> Iterator[Page]:
    """Invented cards can make a page too long for one message."""
    lines: list[str] = []
    for line in (*page.lines, *page.on_discord):
        if lines and length("\n".join([*lines, line])) > _LONGEST_PAGE:
            yield page._replace(lines=lines)
            lines = []
        lines.append(line)
    yield page._replace(lines=lines)


def _help(reference: Reference, links: Links) -> Page:
    scene = reference.scene
    lines = [
        tr(
            "I keep your Discord id, your display name, your games and any playtest comments. "
            "I cannot read your messages."
        ),
        tr("{command} removes your id, name and figures.", command=f"`/{reference.rules.game} forget`"),
        f"🔒 [{tr('Privacy policy')}](<{links.privacy}>)"
        if links.privacy
        else tr("For the full privacy policy, ask whoever hosts this bot."),
        f"🛠️ [{tr('Report a problem')}](<{links.support}>)"
        if links.support
        else tr("To report a problem, tell a moderator or whoever hosts this bot."),
    ]
    if scene and not scene.lesson:
        lines.append(tr("In a report, say what you pressed and name {table}.", table=scene.table_name))
    return Page(tr("Privacy and help"), [f"- {line}" for line in lines])

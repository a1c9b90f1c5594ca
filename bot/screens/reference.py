"""Rules at hand: the paged guide, and one card."""

from bot.screens import pictures
from bot.screens.games import PRESENTATIONS
from bot.screens.ids import control
from bot.screens.lobby import rules_words
from bot.screens.parts import Message, button, message, picture, rows, text
from engine.core.rules import Rules


def guide(rules: Rules, table_id: int, number: int) -> Message:
    presentation, cards = PRESENTATIONS[rules.game], rules.card_file
    pages = presentation.guide(rules)
    number %= len(pages)
    page, before, after = pages[number], (number - 1) % len(pages), (number + 1) % len(pages)
    turning = [
        button("Back", control("rules", table_id, rules.game, before, "back"), emoji="◀️"),
        button(pages[after].title, control("rules", table_id, rules.game, after), emoji="▶️"),
    ]
    credit = f"{cards.title} is by {cards.designers}. This bot is unofficial, and † marks a ruling of ours."
    return message(
        text(f"### {cards.emoji} {page.title}", *page.lines),
        picture(page.picture),
        text(*rules_words(rules)) if number == 0 and not rules.is_standard else None,
        text(f"-# Page {number + 1} of {len(pages)} · {credit}"),
        *rows(turning),
        accent=presentation.accent,
        upload=page.picture,
    )


def card(rules: Rules, key: str) -> Message:
    cards = rules.card_file
    entry, face = cards.entries[key], pictures.card(rules, key)
    facts = [entry.kind.capitalize()]
    if key in rules.copies:
        facts.append(f"{rules.copies[key]} in the deck")
    if key in rules.prices and entry.element:
        facts.append(f"costs {entry.element.title()} worth {rules.prices[key]}")
    counters = [
        one.title() for one, beaten in cards.beats.items() if entry.element in beaten and one != entry.proof
    ]
    return message(
        text(f"### {entry.emoji} {entry.name}", f"-# {' · '.join(facts)}", rules.card_text(key)),
        text(
            f"Its attack is countered by {' or '.join(counters)}."
            if counters and key in cards.cards
            else None
        ),
        picture(face),
        accent=PRESENTATIONS[rules.game].accent,
        upload=face,
    )

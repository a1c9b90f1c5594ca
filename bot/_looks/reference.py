"""Rules at hand: the paged guide, one card, and the list of a server's tables."""

from collections.abc import Sequence

from bot._looks import pictures
from bot._looks.games import LOOKS
from bot._looks.ids import control
from bot._looks.lobby import rules_words
from bot._looks.names import escape, plain
from bot._looks.parts import Message, button, message, note, picture, rows, text
from engine._core.rules import Rules
from engine._core.voice import count
from engine._table.lobby import capacity
from engine._table.sheet import Sheet

_MOST_TABLES = 20


def guide(rules: Rules, table_id: int, number: int) -> Message:
    look, cards = LOOKS[rules.game], rules.card_file
    pages = look.guide(rules)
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
        accent=look.accent,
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
        accent=LOOKS[rules.game].accent,
        upload=face,
    )


def tables(sheets: Sequence[Sheet], game: str) -> Message:
    if not sheets:
        return note(f"No table is open in this server. Open one with `/{game} start`.")
    ordered = sorted(sheets, key=lambda sheet: (sheet.status != "lobby", -sheet.touched_at))
    more = len(sheets) - _MOST_TABLES
    return message(
        text(
            "### Open tables",
            *map(_table_line, ordered[:_MOST_TABLES]),
            f"-# And {more} more." if more > 0 else None,
        )
    )


def _table_line(sheet: Sheet) -> str:
    cards = sheet.rules.card_file
    host = next((escape(plain(seat.name)) for seat in sheet.seats if seat.user_id == sheet.host_id), "nobody")
    computers = sum(seat.holder == "computer" for seat in sheet.seats)
    if sheet.status == "lobby":
        state = f"in the lobby, {count(capacity(sheet) - len(sheet.seats) + computers, 'free seat')}"
    else:
        free = f"{count(computers, 'computer')} to take over from" if computers else "no free seat"
        state = f"{'paused' if sheet.paused else 'playing'}, {free}"
    about = f"{host}’s table, {sheet.pace_name} pace, {state}"
    return f"{cards.emoji} <#{sheet.channel_id}> **{cards.title}**\n-# {about}"

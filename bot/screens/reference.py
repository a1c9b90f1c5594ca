"""What the guide, the cards and the log have in common: whose rules they show, and the way back."""

from dataclasses import dataclass

from bot.screens import pictures
from bot.screens.games import PRESENTATIONS
from bot.screens.ids import control
from bot.screens.lobby import rules_words
from bot.screens.parts import PRIMARY, Button, Message, button, message, picture, rows, text
from bot.screens.scene import Scene
from engine.core.rules import Rules
from engine.language import tr, trc


@dataclass(frozen=True, slots=True)
class Reference:
    """A table's rules as one reader looks them up, or with no scene a server's default ones."""

    rules: Rules
    scene: Scene | None = None

    @classmethod
    def at(cls, scene: Scene) -> "Reference":
        return cls(scene.info.rules, scene)

    @property
    def is_playing(self) -> bool:
        return bool(self.scene and self.scene.dealt and self.scene.reader is not None)

    def control(self, action: str, *detail: object) -> str:
        """For a click that redraws its own message. It names the game, since it may outlive its table."""
        detail = (self.rules.game, *detail)
        return self.scene.control(action, *detail) if self.scene else control(action, 0, *detail)


def way_back(scene: Scene | None) -> Button:
    """It leads its message's last row, where a panel keeps only harmless buttons."""
    if scene and scene.reader is not None:
        return button(trc("to the panel", "Back"), scene.control("hand"), PRIMARY, "↩️")
    return button(tr("Close"), control("close"))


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

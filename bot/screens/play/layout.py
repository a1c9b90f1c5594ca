"""Arranges a player's moves on their panel, within the components that the rest of it leaves free.

Every move is made by buttons. If a step has more than fit, the others follow on further pages. The only
menu is for picking more than three cards at once.
"""

from collections import Counter
from collections.abc import Sequence

from bot.screens.components.builders import (
    MOST_OPTIONS,
    Button,
    Option,
    Part,
    button,
    component_count,
    rows,
    select,
    text,
)
from bot.screens.components.labels import fit, packed_rows
from bot.screens.components.names import escape_lightly
from bot.screens.components.pictures import grouped
from bot.screens.play.choices import Choice, choices_at
from bot.screens.play.steps import (
    BACK,
    START,
    Step,
    write_cards,
    write_gathered,
    write_move,
    write_page,
    write_step,
)
from bot.screens.scene import Scene
from engine.icons import card_icon
from engine.language import tr, trc, trn

MOST_PICKED_BY_BUTTONS = 3

_LAST_ROW = 4  # components: a row with More, Back and Hint


def controls(scene: Scene, step: Step, room: int, hint: Button | None = None) -> list[Part | None]:
    """The moves of that step, in at most `room` components."""
    if not scene.view.legal:
        return []
    if scene.view.owed > MOST_PICKED_BY_BUTTONS:
        return _card_menus(scene, step, room, hint)
    step, choices, back = choices_at(scene, step)
    last_row = [_back(scene, back) if back else None, hint]
    parts = _arranged(scene, choices, last_row)
    if component_count(parts) <= room:
        return parts
    pages = _pages(scene, choices, room - _LAST_ROW)
    page = step.page % len(pages)
    return _arranged(scene, pages[page], [_more(scene, step, page, len(pages)), *last_row])


def _arranged(
    scene: Scene, choices: Sequence[Choice], last_row: Sequence[Button | None]
) -> list[Part | None]:
    """Each heading with its notes and buttons. Buttons with no heading share the last rows."""
    groups: dict[str, list[Choice]] = {}
    for choice in choices:
        groups.setdefault(choice.offer.heading, []).append(choice)
    seen: Counter[str] = Counter()
    loose = [_button(scene, choice, seen) for choice in groups.pop("", ())]
    parts: list[Part | None] = []
    for heading, group in groups.items():
        notes = [f"-# {escape_lightly(choice.offer.note)}" for choice in group if choice.offer.note]
        parts += [text(heading, *notes), *packed_rows(_button(scene, choice, seen) for choice in group)]
    return [*parts, *packed_rows([*loose, *filter(None, last_row)])]


def _pages(scene: Scene, choices: Sequence[Choice], room: int) -> list[list[Choice]]:
    """Those that may wait go last. Within a page, the game's own order is kept."""
    pages: list[list[Choice]] = [[]]
    for choice in sorted(choices, key=lambda choice: choice.offer.may_wait):
        longer = sorted([*pages[-1], choice], key=choices.index)
        if component_count(_arranged(scene, longer, ())) <= room:
            pages[-1] = longer
        else:
            pages.append([choice])
    return pages


def _id(scene: Scene, written: str) -> str:
    return scene.control("move", scene.view.ticket, written)


def _button(scene: Scene, choice: Choice, seen: Counter[str]) -> Button:
    """Two cards can lead to the same payment. A message's ids must differ, so repeats are numbered."""
    offer, leads_to, rules = *choice, scene.info.rules
    written = write_step(rules, leads_to) if isinstance(leads_to, Step) else write_move(rules, leads_to)
    seen[written] += 1
    if seen[written] > 1:
        written += f":{seen[written]}"
    return button(fit(offer.label), _id(scene, written), offer.style, offer.emoji)


def _back(scene: Scene, step: Step) -> Button:
    written = BACK + write_step(scene.info.rules, step)
    return button(trc("to the step before", "Back"), _id(scene, written), emoji="↩️")


def _more(scene: Scene, step: Step, page: int, pages: int) -> Button:
    written = write_page(scene.info.rules, step, (page + 1) % pages)
    return button(tr("More ({page}/{pages})", page=page + 1, pages=pages), _id(scene, written), emoji="▶️")


def _card_menus(scene: Scene, step: Step, room: int, hint: Button | None) -> list[Part | None]:
    """One menu with each copy of each card. A hand past its 25 options has several, whose picks add up."""
    view, rules = scene.view, scene.info.rules
    is_valid = len(step.gathered) < view.owed and not Counter(step.gathered) - Counter(view.options)
    gathered = step.gathered if is_valid else ()
    missing = view.owed - len(gathered)
    left = grouped(rules, (Counter(view.options) - Counter(gathered)).elements())
    # A menu takes two components. Copies that find no room are offered once others have been picked.
    most_copies = min(missing, (room - _LAST_ROW) // 2 * MOST_OPTIONS // len(left))
    options = [
        (
            f"{write_cards(rules, [card])}{copy}",
            Option(scene.label_voice.card(card), rules.brief(card), card_icon(rules.card_file, card)),
        )
        for card, copies in left
        for copy in range(min(copies, most_copies))
    ]
    shares = [options[start : start + MOST_OPTIONS] for start in range(0, len(options), MOST_OPTIONS)]
    wanted = (
        trn("Pick {n} more card", "Pick {n} more cards", missing)
        if gathered
        else trn("Pick {n} card", "Pick {n} cards", missing)
    )
    picked = tr("So far: {cards}", cards=scene.voice.cards(gathered)) if gathered else None
    menus = []
    for number, share in enumerate(shares):
        custom_id = scene.control("pick", view.ticket, number, write_gathered(rules, gathered))
        if len(shares) == 1:
            menus.append(select(custom_id, wanted, share, (missing, missing)))
        else:
            first, last = share[0][1].label, share[-1][1].label
            span = fit(tr("{first} to {last}", first=first, last=last), tr("{first} and onward", first=first))
            menus.append(select(custom_id, span, share, (1, min(missing, len(share)))))
    return [
        text(picked, wanted if len(shares) > 1 else None),
        *menus,
        *rows([_back(scene, START) if gathered else None, hint]),
    ]

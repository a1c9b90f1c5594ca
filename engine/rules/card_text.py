"""What a card says: its own wording, or else that of its steps, with a game's numbers filled in."""

from collections.abc import Mapping, Sequence
from typing import Literal

from engine.language import count_cards, listed, tr, trn
from engine.rules.card_file import CardFile
from engine.rules.entry import Entry, Step

Length = Literal["brief", "text"]


def filled(template: str, amount: int, numbers: Mapping[str, object]) -> str:
    words = tr(template)
    if "{" not in words:
        return words
    shields = trn("{n} shield", "{n} shields", amount) if "{shields}" in words else ""
    return words.format_map({**numbers, "amount": amount, "cards": count_cards(amount), "shields": shields})


def from_steps(cards: CardFile, entry: Entry, effect: Sequence[Step], length: Length) -> str:
    """The words of a card or combo that has none of its own."""
    kind = cards.kinds[entry.kind]
    if entry.kind == "creature":
        return _creature(cards, entry, length)
    parts = []
    if entry.mix and length == "text":
        price = listed(f"{n} {cards.name(element)}" for element, n in entry.mix.items())
        parts.append(tr("Pay {price}.", price=price))
    if entry.costs_a_card:
        parts.append(tr("Discard 1") if length == "brief" else tr("Discard a card."))
    if length == "brief":
        words = " + ".join([*parts, *(_brief(cards, step) for step in effect)])
    else:
        words = " ".join([*parts, *_sentences(cards, entry, effect)])
    return tr(getattr(kind, length), effect=words) if getattr(kind, length) else words


def _creature(cards: CardFile, entry: Entry, length: Length) -> str:
    names = [cards.name(element) for element in entry.elements]
    either = listed(names, "or")
    if length == "brief":
        return tr("Counts as {elements}", elements=either)
    return tr("Attacks as {element}. Pays and counters as {elements}.", element=names[0], elements=either)


def _brief(cards: CardFile, step: Step) -> str:
    rule = cards.steps[step.name]
    words = filled((getattr(rule, step.who) if step.who else rule).brief, step.amount, {})
    if step.random:
        words = tr("{effect} at random", effect=words)
    if step.turns:
        words = trn("{effect} next turn", "{effect} for {n} turns", step.turns, effect=words)
    if step.when:
        words = tr("{effect} if {condition}", effect=words, condition=tr(cards.conditions[step.when].brief))
    if step.unless:
        condition = tr(cards.conditions[step.unless].brief)
        words = tr("{effect} unless {condition}", effect=words, condition=condition)
    return words


def _sentences(cards: CardFile, entry: Entry, effect: Sequence[Step]) -> list[str]:
    found = []
    target_named = bool(cards.kinds[entry.kind].aim) and not entry.replaces
    after_a_condition = False
    for step in effect:
        words = _sentence(cards, step, target_named)
        if step.unless:
            condition = tr(cards.conditions[step.unless].text)
            words = tr("Unless {condition}: {effect}", condition=condition, effect=words)
        if step.when:
            condition = tr(cards.conditions[step.when].text)
            words = tr("If {condition}: {effect}", condition=condition, effect=words)
        conditional = bool(step.when or step.unless)
        if after_a_condition and not conditional:
            words = tr("In any case: {effect}", effect=words)
        found.append(words)
        after_a_condition = conditional
        target_named = target_named or bool(cards.steps[step.name].aim and not step.who)
    return found


def _sentence(cards: CardFile, step: Step, target_named: bool) -> str:
    rule = cards.steps[step.name]
    wording = rule.later if target_named and rule.later else rule.delayed if step.turns else None
    if step.who:
        wording = getattr(rule, step.who)
    parts = [filled((wording or rule).text, step.amount, {})]
    if step.random:
        parts.append(trn("The card is picked at random.", "The cards are picked at random.", step.amount))
    if step.turns and (step.who or rule.aim):
        parts.append(
            trn(
                "This happens not now, but as their next turn starts.",
                "This happens not now, but as each of their next {n} turns starts.",
                step.turns,
            )
        )
    elif step.turns:
        parts.append(
            trn(
                "This happens not now, but as your next turn starts.",
                "This happens not now, but as each of your next {n} turns starts.",
                step.turns,
            )
        )
    return " ".join(parts)

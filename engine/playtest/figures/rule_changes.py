"""What a set of rules says, and where two sets differ, in a designer's words."""

from collections.abc import Iterator

from engine.rules.resolved import Rules


def new_cards(rules: Rules) -> dict[str, str]:
    """Each invented card in full, by its key, since versions of a card often differ in one number."""
    found = {}
    for key, entry in rules.card_file.entries.items():
        if entry.invented:
            number = f"price {rules.prices[key]}" if key in rules.prices else f"×{rules.copies[key]}"
            kind = " ".join(filter(None, (entry.element, entry.kind)))
            found[key] = f"{entry.name} ({kind}, {number}): {rules.card_text(key).removesuffix('.')}"
    return found


def differences(before: Rules, after: Rules) -> Iterator[str]:
    """One line for each invented card or number that is not the same in both."""
    old_cards, cards = new_cards(before), new_cards(after)
    for key in old_cards | cards:
        if key not in old_cards:
            yield f"Adds {cards[key]}"
        elif key not in cards:
            yield f"Removes {old_cards[key]}"
        elif cards[key] != old_cards[key]:
            yield f"{old_cards[key]} → {cards[key]}"
    old_numbers, numbers = _numbers(before), _numbers(after)
    for label in old_numbers | numbers:
        old, new = old_numbers.get(label, "not set"), numbers.get(label, "not set")
        if old != new:
            yield f"{label}: {old} → {new}"


def _numbers(rules: Rules) -> dict[str, str]:
    """The house rules, and the numbers of the printed cards, by their labels."""
    file, found = rules.card_file, {}
    for name, rule in file.house.items():
        found[rule.label] = str(rules.house[name]) if rule.range else "on" if rules.house[name] else "off"
    invented = {key: entry for key, entry in file.entries.items() if entry.invented}
    for name, table in file.tables.items():
        of_new_cards = {number for key, entry in invented.items() for number in entry.numbers(key, name)}
        for key, number in rules.tables[name].items():
            if key not in of_new_cards:
                found[f"{table.label}, {file.label(name, key)}"] = str(number)
    if file.head_start:
        found[file.head_start.label] = str(list(rules.head_start)) if rules.head_start else "none"
    return found

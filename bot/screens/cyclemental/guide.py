"""Cyclémental taught in five lines, and in a few pages, true to the rules in force."""

from bot.screens import pictures
from bot.screens.presentation import Page
from engine.core.rules import Rules
from engine.core.voice import Voice, count, listed


def primer(rules: Rules) -> list[str]:
    house, amounts = rules.house, rules.amounts
    return [
        f"**Win** by holding {house['qi_to_win']} ☯️ Qi when your turn starts.",
        f"**On your turn:** {count(house['attacks_per_turn'], 'attack')}, 1 combo and any spells, "
        f"then draw {amounts['end']}.",
        f"**Attack** with a creature to be given {count(amounts['attack'], 'card')}, "
        "unless a stronger element counters it.",
        "**Combos** spend creatures of one element for a bigger effect.",
        "**Your cards guard your Qi:** you give Qi only once you have no others.",
    ]


def guide(rules: Rules) -> list[Page]:
    return [_basics(rules), _attacks(rules), _combos(rules), _spells(rules), _answers(rules)]


def _basics(rules: Rules) -> Page:
    dealt = f"Everyone starts with {rules.house['hand_size']} cards and 1 Qi. The other Qi are in the deck.†"
    last_call = "Just before a win, the others get a **last call** to Freeze the winner.†"
    win, turn, attack, combos, guard = primer(rules)
    return Page(
        "How to play",
        [f"- {line}" for line in (dealt, win, f"{turn}†", attack, combos, f"{guard}†", last_call)],
    )


def _attacks(rules: Rules) -> Page:
    cards = rules.card_file
    voice = Voice(cards, (), emoji=True)
    return Page(
        "Attacks",
        [
            *(f"{voice.card(one)} beats {listed(map(str.title, two))}" for one, two in cards.beats.items()),
            f"- If nobody answers, the target gives you {count(rules.amounts['attack'], 'card')} "
            "of their choice, and your creature comes back.",
            "- A target who counters keeps either your creature or their own. The other is discarded.",
            "- A **Blocker** cannot be countered by the element it names.",
            "- A **Striker** earns a bonus when it lands.",
        ],
        pictures.cycle(rules),
    )


def _combos(rules: Rules) -> Page:
    lines = ["One a turn. Pay creatures worth exactly the price;† a **Double** is worth 2."]
    for key, combo in rules.card_file.combos.items():
        price = f" ({rules.prices[key]} {combo.element.title()})" if combo.element else ""
        lines.append(f"{combo.emoji} **{combo.name}**{price}\n-# {rules.card_text(key)}")
    return Page("Combos", lines)


def _spells(rules: Rules) -> Page:
    spells = {
        key: card for key, card in rules.card_file.cards.items() if card.kind == "spell" and rules.copies[key]
    }
    lines = [f"{card.emoji} **{card.name}**\n-# {rules.card_text(key)}" for key, card in spells.items()]
    return Page("Spells", ["Cast each as often in a turn as the deck has copies of it.†", *lines])


def _answers(rules: Rules) -> Page:
    house = rules.house
    asked = "all other players" if house["nullify_anything"] else "the players it targets†"
    kept = (
        "you keep either their creature or your defence†"
        if house["keep_spell_defence"]
        else "your defence is spent, and you take their creature"
    )
    counted = "count†" if house["qi_counts_in_hand"] else "ignore"
    lines = [
        f"Every play asks {asked}, even those with no answer, so a wait gives nothing away.",
        "You may pass, Nullify or Petrify. If it names you, you may also Deflect it, or counter an attack.",
        "A Nullify, Petrify or Deflect can be answered in turn. A counter is final.",
        f"If you stop an attack with Nullify or Petrify, {kept}.",
        "Freeze on a player who has not yet acted takes this turn; otherwise their next.†",
        f"Inferno and Gravity {counted} Qi in a hand’s size. Qi is never discarded.†",
        "When time runs out you pass, or your turn ends. "
        "Miss two in a row, and a computer stands in until you are back.",
    ]
    return Page("Answers", [f"- {line}" for line in lines])

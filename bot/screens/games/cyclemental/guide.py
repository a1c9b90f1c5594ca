"""Cyclémental taught in five lines, and in a few pages, true to the rules in force."""

from collections.abc import Iterator

from bot.screens.components import pictures
from bot.screens.games.in_play import elements_in_play, in_play, of_kind, with_flavour
from bot.screens.presentation import Page
from engine.core.game import PLAYERS
from engine.core.voice import Voice
from engine.icons import Mark, card_icon, mark_icon
from engine.language import count_cards, listed, tr, trn
from engine.rules.resolved import Rules


def primer(rules: Rules) -> list[str]:
    return [_win(rules), _turn(rules), _attack(rules), _combo_or_counter(rules), _guard()]


def guide(rules: Rules) -> list[Page]:
    pages = [page(rules) for page in (_basics, _attacks, _creatures, _combos, _spells, _answers)]
    return [page for page in pages if page.lines]


def _win(rules: Rules) -> str:
    words = tr("**Win** by holding {qi} ☯️ Qi when your turn starts.", qi=rules.house["qi_to_win"])
    return words.replace(Mark.QI.value, mark_icon(Mark.QI))


def _turn(rules: Rules) -> str:
    plays = [trn("{n} attack", "{n} attacks", rules.house["attacks_per_turn"])]
    if of_kind(rules, "combo"):
        plays.append(tr("1 combo"))
    if of_kind(rules, "spell"):
        plays.append(tr("any spells"))
    return tr(
        "**On your turn:** {plays}, then draw {number}.", plays=listed(plays), number=rules.amounts["end"]
    )


def _attack(rules: Rules) -> str:
    return tr(
        "**Attack** with a creature to be given {cards}, unless a stronger element counters it.",
        cards=count_cards(rules.amounts["attack"]),
    )


def _combo_or_counter(rules: Rules) -> str:
    if of_kind(rules, "combo"):
        return tr("**Combos** spend creatures of one element for a bigger effect.")
    return tr("**Counter** an attack, and you keep either their creature or your own.")


def _guard() -> str:
    return tr("**Your cards guard your Qi:** you give Qi only once you have no others.")


def _names(rules: Rules, *keys: str) -> list[str]:
    return [rules.card_file.name(key) for key in keys if key in in_play(rules)]


def _entry(rules: Rules, key: str, price: str = "") -> str:
    cards = rules.card_file
    return f"{card_icon(cards, key)} **{cards.name(key)}**{price}\n-# {with_flavour(rules, key)}"


def _basics(rules: Rules) -> Page:
    dealt = tr(
        "Everyone starts with {number} cards and 1 Qi. The other Qi are in the deck.†",
        number=rules.house["hand_size"],
    )
    lines = [dealt, _win(rules), f"{_turn(rules)}†", _attack(rules), _combo_or_counter(rules), f"{_guard()}†"]
    if rules.tables["qi_in_play"]:
        counts = " / ".join(str(rules.in_play("qi", players)) for players in PLAYERS)
        lines.insert(
            1,
            tr(
                "Qi in play with {players} players: {counts}.",
                players=" / ".join(map(str, PLAYERS)),
                counts=counts,
            ),
        )
    if limit := rules.house["hand_limit"]:
        lines.append(
            tr("After your turn’s draw, discard down to {cards}, Qi aside.", cards=count_cards(limit))
        )
    if "freeze" in in_play(rules):
        lines.append(tr("Just before a win, the others get a **last call** to Freeze the winner.†"))
    return Page(tr("How to play"), [f"- {line}" for line in lines])


def _attacks(rules: Rules) -> Page:
    cards, elements = rules.card_file, elements_in_play(rules)
    voice = Voice(cards, (), emoji=True)
    cycle = [
        tr("{element} beats {others}", element=voice.card(element), others=listed(others))
        for element, beaten in cards.beats.items()
        if element in elements and (others := [cards.name(other) for other in beaten if other in elements])
    ]
    landing = tr(
        "If nobody answers, the target gives you {cards} of their choice, and your creature comes back.",
        cards=count_cards(rules.amounts["attack"]),
    )
    countering = tr("A target who counters keeps either your creature or their own. The other is discarded.")
    picture = pictures.cycle(rules) if elements >= cards.beats.keys() else None
    return Page(tr("Attacks"), [*cycle, f"- {landing}", f"- {countering}"], picture)


def _creatures(rules: Rules) -> Page:
    lines = []
    if of_kind(rules, "double"):
        lines.append("- " + tr("A **Double** is worth 2 in a combo."))
    if of_kind(rules, "blocker"):
        lines.append("- " + tr("A **Blocker** cannot be countered by the element it names."))
    if strikers := of_kind(rules, "striker"):
        lines.append("- " + tr("A **Striker** earns a bonus when it lands:"))
        lines += [_entry(rules, key) for key in strikers]
    invented = [key for key in of_kind(rules, "creature") if rules.card_file.cards[key].invented]
    return Page(tr("Creatures"), [*lines, *(_entry(rules, key) for key in invented)])


def _combos(rules: Rules) -> Page:
    cards, lines = rules.card_file, []
    for key in of_kind(rules, "combo"):
        element = cards.entries[key].element
        lines.append(_entry(rules, key, f" ({rules.prices[key]} {cards.name(element)})" if element else ""))
    paying = tr("One a turn. Pay creatures worth exactly the price.†")
    return Page(tr("Combos"), [paying, *lines] if lines else [])


def _spells(rules: Rules) -> Page:
    lines = [_entry(rules, key) for key in of_kind(rules, "spell", "response")]
    casting = tr("Cast each as often in a turn as the deck has copies of it.†")
    return Page(tr("Spells"), [casting, *lines] if lines else [])


def _answers(rules: Rules) -> Page:
    clock = tr(
        "When time runs out you pass, or your turn ends. "
        "Miss two in a row, and a computer stands in until you are back."
    )
    lines = [f"- {line}" for line in (*_windows(rules), *_fine_print(rules))]
    return Page(tr("Answers"), lines, on_discord=[f"- {clock}"])


def _windows(rules: Rules) -> Iterator[str]:
    if rules.house["nullify_anything"]:
        yield tr(
            "Every play asks all other players, even those with no answer, so a wait gives nothing away."
        )
    else:
        yield tr(
            "Every play asks the players it targets†, even those with no answer, "
            "so a wait gives nothing away."
        )
    yield tr("You may always pass, or counter an attack on you. A counter is final.")
    if cancels := _names(rules, "nullify", "petrify"):
        cards = listed(cancels, "or")
        yield tr("With {cards} you cancel the play, unless that is answered in turn.", cards=cards)
        if rules.house["keep_spell_defence"]:
            yield tr(
                "If you stop an attack with {cards}, you keep either their creature or your defence.†",
                cards=cards,
            )
        else:
            yield tr(
                "If you stop an attack with {cards}, your defence is spent, and you take their creature.",
                cards=cards,
            )
    if "deflect" in in_play(rules):
        yield tr("If a play names you, Deflect moves it to another player, who may answer in turn.")


def _fine_print(rules: Rules) -> Iterator[str]:
    if "freeze" in in_play(rules):
        yield tr("Freeze on a player who has not yet acted takes this turn; otherwise their next.†")
    if sizing := _names(rules, "inferno", "gravity"):
        if rules.house["qi_counts_in_hand"]:
            yield tr("For {combos}, Qi counts in a hand’s size.†", combos=listed(sizing))
        else:
            yield tr("For {combos}, Qi does not count in a hand’s size.", combos=listed(sizing))
    yield tr("Qi is never discarded.†")

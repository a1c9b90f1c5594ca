"""What Spellcraft's controls and cards say: each play's real effect under the current event."""

from collections.abc import Sequence

from bot.screens.components.builders import PRIMARY, SECONDARY, SUCCESS, Option
from bot.screens.presentation import Offer
from engine.core.moves import Move
from engine.core.voice import Voice
from engine.games.spellcraft.rules.forecast import forecast
from engine.games.spellcraft.rules.pieces import soak
from engine.games.spellcraft.rules.state import SpellcraftView
from engine.games.spellcraft.words import brief
from engine.language import tr, trn


def offer(view: SpellcraftView, moves: Sequence[Move], voice: Voice) -> Offer:
    move = moves[0]
    if move.verb == "end":
        return Offer(tr("End turn"), style=SUCCESS)
    if move.verb == "discard":
        return Offer(tr("Discard a card instead…"), "🗑️", SECONDARY, "menu")
    card = move.cards[0]
    name = tr("Ultimate {card}", card=voice.card(card)) if len(move.cards) > 1 else voice.card(card)
    effect = ", ".join(_effects(view, move, voice if len(moves) == 1 else None))
    label = tr("{name}: {effect}", name=name, effect=effect)
    return Offer(label, voice.card_file.cards[card].emoji, PRIMARY, title=name)


def _effects(view: SpellcraftView, move: Move, voice: Voice | None) -> list[str]:
    """With a voice, the target is named."""
    outcome, effects = forecast(view, move), []
    if outcome.healed or not (move.targets or outcome.shields):
        effects.append(tr("heal {amount}", amount=outcome.healed))
    if shields := outcome.shields:
        soaks = shields * soak(view.rules, view.event)
        effects.append(
            trn("{n} shield", "{n} shields", shields)
            if soaks == shields
            else trn("{n} shield, soaking {amount}", "{n} shields, soaking {amount}", shields, amount=soaks)
        )
    if move.targets and voice:
        effects.append(
            trn(
                "{n} damage to {whom}",
                "{n} damage to {whom}",
                outcome.damage,
                whom=voice.whom(move.targets[0]),
            )
        )
    elif move.targets:
        effects.append(trn("{n} damage to…", "{n} damage to…", outcome.damage))
    return effects


def effects(view: SpellcraftView) -> tuple[tuple[str, str], ...]:
    rules = view.rules
    now = ((card, brief(rules, card, view.event)) for card in dict.fromkeys(view.hand) if view.event)
    return tuple((card, words) for card, words in now if words != rules.brief(card))


def option(view: SpellcraftView, move: Move, voice: Voice) -> Option:
    cards, emoji = voice.cards(move.cards), voice.card_file.cards[move.cards[0]].emoji
    label = tr("Discard {cards}", cards=cards) if move.verb == "discard" else tr("Play {cards}", cards=cards)
    return Option(label, tr("Ends your turn; you draw back up"), emoji)


def target(view: SpellcraftView, move: Move, voice: Voice) -> str:
    (seat,), lost = move.targets, forecast(view, move).lost
    hp = view.hp[seat]
    if lost == hp:
        effect = tr("knock out!")
    elif lost:
        effect = tr("{before} → {after} HP", before=hp, after=hp - lost)
    else:
        effect = tr("{hp} HP, shields soak it", hp=hp)
    return f"{voice.who(seat)} · {effect}"

"""What Spellcraft's controls and cards say: each play's real effect under the current event."""

from collections.abc import Sequence

from bot.screens.components.builders import DANGER, PRIMARY, SUCCESS
from bot.screens.components.labels import fit
from bot.screens.presentation import Offer
from engine.core.moves import Move
from engine.core.voice import Voice
from engine.games.spellcraft.rules.forecast import forecast
from engine.games.spellcraft.rules.pieces import soak
from engine.games.spellcraft.rules.state import SpellcraftView
from engine.games.spellcraft.words import brief
from engine.icons import card_icon
from engine.language import tr, trn


def ordered(view: SpellcraftView) -> Sequence[Move]:
    """In the hand's order, with discards last."""
    places = {card: place for place, card in enumerate(view.rules.card_file.cards)}
    return sorted(view.legal, key=lambda move: (move.verb != "play", [places[card] for card in move.cards]))


def offer(view: SpellcraftView, moves: Sequence[Move], voice: Voice) -> Offer:
    move = moves[0]
    if move.verb == "end":
        return Offer(tr("End turn"), style=SUCCESS)
    if move.verb == "discard":
        only = tr("Discard {cards}", cards=voice.cards(move.cards))
        return Offer(only if len(moves) == 1 else tr("Discard a card"), "🗑️")
    name, short_name = _name(move, voice), voice.cards(move.cards)
    effect = ", ".join(_effects(view, move))
    labels = (tr("{name}: {effect}", name=one, effect=effect) for one in (name, short_name))
    style = DANGER if move.targets else PRIMARY
    icon = card_icon(voice.card_file, move.cards[0])
    label = fit(*labels, name)
    note = tr("{name}: {effect}", name=name, effect=effect) if label == name else ""
    return Offer(label, icon, style, f"-# **{tr('Play one')}**", note)


def _name(move: Move, voice: Voice) -> str:
    card = voice.card(move.cards[0])
    return tr("Ultimate {card}", card=card) if len(move.cards) > 1 else card


def _effects(view: SpellcraftView, move: Move) -> list[str]:
    if not view.ruleset.cards[move.cards[0]].plain:
        return [brief(view.rules, move.cards[0], view.event)]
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
    if move.targets:
        effects.append(trn("{n} damage", "{n} damage", outcome.damage))
    return effects


def effects(view: SpellcraftView) -> tuple[tuple[str, str], ...]:
    rules = view.rules
    now = ((card, brief(rules, card, view.event)) for card in dict.fromkeys(view.hand) if view.event)
    return tuple((card, words) for card, words in now if words != rules.brief(card))


def ask_cards(view: SpellcraftView, verb: str, voice: Voice) -> str:
    return f"**{tr('Discard which card?')}**\n-# {tr('Ends your turn; you draw back up')}"


def ask_target(view: SpellcraftView, move: Move, voice: Voice) -> str:
    return (
        tr("**{play}:** at whom?", play=voice.cards(move.cards)) + f"\n-# {', '.join(_effects(view, move))}"
    )


def target(view: SpellcraftView, move: Move, voice: Voice) -> Offer:
    (seat,), lost = move.targets, forecast(view, move).lost
    hp = view.hp[seat]
    if lost == hp:
        effect = tr("knock out!")
    elif lost:
        effect = tr("{before} → {after} HP", before=hp, after=hp - lost)
    elif view.ruleset.cards[move.cards[0]].plain:
        effect = tr("{hp} HP, shields soak it", hp=hp)
    else:
        effect = tr("{hp} HP", hp=hp)
    return Offer(fit(f"{voice.who(seat)} · {effect}", voice.who(seat)), style=DANGER)

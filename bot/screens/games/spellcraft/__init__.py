"""How Arcane Spellcraft looks."""

from bot.screens.games.spellcraft import guide, labels, lesson, status
from bot.screens.presentation import Presentation

SPELLCRAFT = Presentation(
    accent=0x8B5CF6,
    seconds_a_turn=12,
    seat=status.seat,
    score=status.score,
    offer=labels.offer,
    primer=guide.primer,
    guide=guide.guide,
    lesson=lesson.LESSON,
    gauge=status.gauge,
    marks=status.marks,
    piles=status.piles,
    table=status.table,
    spotlight=status.spotlight,
    headlines=status.HEADLINES,
    summary=status.summary,
    coach=status.coach,
    effects=labels.effects,
    split_by_card=frozenset({"play"}),
    ordered=labels.ordered,
    ask_cards=labels.ask_cards,
    ask_target=labels.ask_target,
    target=labels.target,
)

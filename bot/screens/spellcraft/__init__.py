"""How Arcane Spellcraft looks."""

from bot.screens.presentation import Presentation
from bot.screens.spellcraft import guide, labels, status

SPELLCRAFT = Presentation(
    accent=0x8B5CF6,
    seconds_a_turn=12,
    buttons_by_card=frozenset({"play"}),
    seat=status.seat,
    gauge=status.gauge,
    score=status.score,
    table=status.table,
    coach=status.coach,
    offer=labels.offer,
    ask=labels.ask,
    option=labels.option,
    target=labels.target,
    primer=guide.primer,
    guide=guide.guide,
)

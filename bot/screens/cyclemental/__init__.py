"""How Cyclémental looks."""

from bot.screens.cyclemental import coach, guide, labels, status
from bot.screens.presentation import Presentation

CYCLEMENTAL = Presentation(
    accent=0xE8B339,
    seconds_a_turn=30,
    has_windows=True,
    buttons_by_card=frozenset({"counter"}),
    seat=status.seat,
    score=status.score,
    table=status.table,
    chain=status.chain,
    outcome=status.outcome,
    task=status.task,
    coach=coach.coach,
    offer=labels.offer,
    ask=labels.ask,
    option=labels.option,
    target=labels.target,
    primer=guide.primer,
    guide=guide.guide,
)

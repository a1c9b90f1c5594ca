"""How Cyclémental looks."""

from bot.screens.games.cyclemental import advice, guide, labels, lesson, outcome, sequels, status
from bot.screens.presentation import Presentation

CYCLEMENTAL = Presentation(
    accent=0xE8B339,
    seconds_a_turn=30,
    seat=status.seat,
    score=status.score,
    offer=labels.offer,
    primer=guide.primer,
    guide=guide.guide,
    lesson=lesson.LESSON,
    table=status.table,
    coach=advice.coach,
    ordered=labels.ordered,
    bar=labels.bar,
    option=labels.option,
    target=labels.target,
    heading=labels.heading,
    has_windows=True,
    chain=status.chain,
    sequel=sequels.sequel,
    outcome=outcome.outcome,
    prompt=status.prompt,
    waiting=status.waiting,
)

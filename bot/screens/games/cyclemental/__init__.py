"""How Cyclémental looks."""

from bot.screens.games.cyclemental import advice, guide, labels, lesson, outcome, status, summary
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
    gauge=status.gauge,
    marks=status.marks,
    piles=status.piles,
    table=status.table,
    spotlight=status.spotlight,
    episodes=summary.episodes,
    headlines=summary.HEADLINES,
    summary=summary.summary,
    split_by_card=labels.SPLIT_BY_CARD,
    coach=advice.coach,
    ordered=labels.ordered,
    ask_cards=labels.ask_cards,
    ask_target=labels.ask_target,
    target=labels.target,
    has_windows=True,
    outcome=outcome.outcome,
    prompt=status.prompt,
    waiting=status.waiting,
)

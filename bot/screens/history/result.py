"""The public message that tells how a game ended."""

from collections.abc import Sequence

from bot import art
from bot.screens import lines
from bot.screens.components import pictures
from bot.screens.components.builders import Message, clip, message, picture, rows, text
from bot.screens.components.names import escape, plain
from bot.screens.history.feedback import rate_button
from bot.screens.scene import Scene
from data.store import RatingChange
from engine.core.voice import listed
from engine.language import tr, trn
from engine.table.results.outcome import is_absent
from engine.table.results.ratings import is_provisional, is_unearned, points, why_unrated


def result(scene: Scene, changes: Sequence[RatingChange]) -> Message:
    """The scene is a spectator's, with all the game's events."""
    view, info = scene.view, scene.info
    turns = sum(event.kind == "turn" for event in view.events)
    names = [*scene.label_voice.names]
    if (stood_in := lines.stand_in_winner(scene)) is not None:
        names[stood_in] = tr("Computer")
    standings = [(name, scene.presentation.score(view, seat)) for seat, name in enumerate(names)]
    winner = view.result.winner if view.result else info.winner
    banner = pictures.result(info.rules, winner, standings, trn("{n} turn", "{n} turns", turns))
    scores = " · ".join(f"{escape(name)}: {score}" for name, score in standings)
    story = scene.game.story(view, lines.final_voice(scene)) if view.result else [lines.walkover_words()]
    rules = lines.special_rules(info.rules)
    return message(
        text(f"## {' '.join(lines.headline(scene))}"),
        picture(banner),
        text(None if art.shows_scores(names) else scores),
        text(
            trn("**{game}, in {n} turn**", "**{game}, in {n} turns**", turns, game=scene.title),
            *(f"- {clip(line, 400)}" for line in story),
        ),
        text(rules and tr("**Rules:** {name}", name=rules), lines.series_score(scene)),
        text(*_ratings(scene, changes)),
        *rows([*lines.after_buttons(scene), rate_button(scene) if view.result else None]),
        accent=scene.presentation.accent,
        upload=banner,
    )


def _ratings(scene: Scene, changes: Sequence[RatingChange]) -> list[str]:
    info = scene.info
    match why_unrated(info):
        case "rules":
            return [f"-# {tr('Unrated: it was not played with the standard rules.')}"]
        case "computers":
            return [f"-# {tr('Unrated: it began with a computer at the table.')}"]
    names = {
        seat.user_id: tr("{name} (left)", name=name) if is_absent(info, index) else name
        for index, (seat, name) in enumerate(zip(info.seats, scene.voice.names, strict=True))
    }
    names |= {gone.user_id: tr("{name} (left)", name=escape(plain(gone.name))) for gone in info.leavers}
    rated = []
    for change in sorted(changes, key=lambda change: points(change.before) - points(change.after)):
        if change.user_id in names:
            gain = points(change.after) - points(change.before)
            rated.append(
                f"{names[change.user_id]}: {points(change.after)} ({'+' if gain >= 0 else '−'}{abs(gain)})"
            )
    notes = []
    if new := [names[one.user_id] for one in changes if one.user_id in names and is_provisional(one.after)]:
        notes.append(tr("Provisional, after only a few rated games: {names}.", names=listed(new)))
    if is_unearned(info):
        notes.append(tr("Nobody gains points from a game that the others quit at the very start."))
    if any(is_absent(info, seat) for seat in range(len(info.seats))):
        notes.append(tr("Whoever made under half of their moves counts as having left."))
    return [*([f"**{tr('Ratings')}**", *rated] if rated else ()), *(f"-# {note}" for note in notes)]

"""The public message that tells how a game ended."""

from bot import art
from bot.screens import lines
from bot.screens.components import pictures
from bot.screens.components.builders import Message, clip, message, picture, rows, text
from bot.screens.components.names import escape
from bot.screens.history.feedback import rate_button
from bot.screens.history.rating_changes import rating_lines
from bot.screens.scene import Scene
from data.store.rankings import GameRatings
from engine.language import tr, trn


def result(scene: Scene, ratings: GameRatings) -> Message:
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
        text(*rating_lines(scene, ratings)),
        *rows([*lines.after_buttons(scene), rate_button(scene) if view.result else None]),
        accent=scene.presentation.accent,
        upload=banner,
    )

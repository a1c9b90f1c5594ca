"""What players say of named rules, and the report in which a moderator reads it."""

from collections.abc import Mapping

from bot.screens.components.builders import (
    Button,
    Field,
    Message,
    Modal,
    Option,
    Upload,
    button,
    file,
    message,
    modal,
    note,
    select_field,
    text,
    text_field,
)
from bot.screens.components.names import escape
from bot.screens.components.shapes import Text
from bot.screens.scene import Scene
from data.store.queries.feedback import Feedback
from engine.core.game import Game
from engine.language import marked, tr, trn
from engine.playtest.counting.feedback import LONGEST_COMMENT, SCORES

# Translators: A score for a set of rules, from 1 to 5.
_SCORE_WORDS = (marked("Poor"), marked("Weak"), marked("Fair"), marked("Good"), marked("Excellent"))


def rate_button(scene: Scene) -> Button | None:
    """For the result screen. Rules with a name are taken to be on trial, so only those can be rated."""
    return button(tr("Rate these rules"), scene.control("rate")) if scene.info.rules.name else None


def comment_button(scene: Scene, turn: int) -> Button | None:
    """For a page of the replay."""
    return (
        button(tr("Comment on this turn"), scene.control("comment", turn)) if scene.info.rules.name else None
    )


def rating_form(scene: Scene, before: Feedback) -> Modal:
    """Its control ends in 1 if it shows an earlier comment, and otherwise in 0."""
    scores = [
        (str(score), Option(f"{score} · {tr(words)}", "★" * score))
        for score, words in zip(SCORES, _SCORE_WORDS, strict=True)
    ]
    fields = [
        _readers(scene),
        select_field("score", tr("How good a game did they make?"), "", scores[::-1], [str(before.score)]),
        _comment_field(tr("Comment"), before),
    ]
    return modal(tr("Rate these rules"), scene.control("set-rating", int(bool(before.comment))), fields)


def comment_form(scene: Scene, before: Feedback) -> Modal:
    title = tr("Comment on turn {turn}", turn=before.turn) if before.turn else tr("Comment on the deal")
    fields = [_readers(scene), _comment_field(tr("What did you notice?"), before)]
    return modal(title, scene.control("set-comment", before.turn), fields)


def _readers(scene: Scene) -> Text | None:
    return text(
        f"**{escape(scene.info.rules.name)}**",
        tr(
            "This server’s moderators and whoever hosts the bot will read this, "
            "and may pass it to the designer. It names this game, but not you."
        ),
    )


def _comment_field(label: str, before: Feedback) -> Field:
    hint = tr("Leave out anyone’s name. To take a comment back, send it empty.")
    return text_field("comment", label, hint, before.comment, long=True, most=LONGEST_COMMENT)


def typed_comment(fields: Mapping[str, str]) -> str:
    return fields.get("comment", "").strip()


def thanks(said: Feedback) -> Message:
    if said.turn is None:
        return note(tr("Thank you. Your score is saved, and rating again replaces it."))
    if said.comment:
        return note(tr("Thank you. Your comment is pinned to that turn."))
    return note(tr("You have no comment on that turn now."))


def report_file(game: Game, page: bytes, games: int) -> Message:
    upload = Upload(f"{game.name}-report.html", tr("The playtest report"), lambda: page)
    told = trn(
        "The report on {n} game of {title} in this server. Download it and open it in a browser.",
        "The report on {n} games of {title} in this server. Download it and open it in a browser.",
        games,
        title=game.card_file.title,
    )
    return message(text(told), file(upload), upload=upload)

"""The lines and buttons that the board and the panel have in common."""

from bot.screens.parts import DANGER, PRIMARY, Part, button, clip
from bot.screens.scene import Scene
from engine.core.voice import listed
from engine.narration import last_sentences
from engine.table.votes import voters

_LONGEST_SENTENCE = 200
_PAUSES = {
    "away": "Everyone is away. Press I’m back to go on.",
    "error": "A move could not be saved. Any player’s click tries again.",
    "permission": "I could not write to the channel. Any player’s click tries again.",
}
_ENDINGS = {
    "agreed": "Its players agreed to end it.",
    "moderator": "A moderator ended it.",
    "paused": "It was ended while paused.",
    "idle": "Nobody played for too long.",
    "deserted": "Everyone left.",
    "gone": "Its channel is out of reach.",
    None: "It could not go on.",
}


def moment(seconds: float) -> str:
    """Discord counts this down by itself."""
    return f"<t:{int(seconds)}:R>"


def duration(seconds: float) -> str:
    for unit, size, least in (("days", 86400, 2), ("h", 3600, 2), ("min", 60, 2)):
        if seconds >= least * size:
            return f"{round(seconds / size)} {unit}"
    return f"{round(seconds)} s"


def seats(scene: Scene) -> list[str]:
    info, view = scene.info, scene.view
    left = {leaver.seat for leaver in info.leavers}
    lines = []
    for index, seat in enumerate(info.seats):
        on_turn = info.is_open and index == view.turn
        marker = "🏆" if view.result and view.result.winner == index else "▶️" if on_turn else "▫️"
        tag = {"computer": " (left) 🤖" if index in left else " 🤖", "away": " (away) 🤖"}.get(
            seat.holder, ""
        )
        who = f"{scene.presentation.gauge(view, index)} **{scene.voice.who(index)}**".lstrip()
        lines.append(f"{marker} {who}{tag} · {scene.presentation.seat(view, index)}")
    return lines


def recent(scene: Scene, most: int) -> str:
    told = last_sentences(scene.game, scene.view.events, scene.voice, most) or ["The cards are dealt."]
    return "\n".join(f"> -# {clip(sentence, _LONGEST_SENTENCE)}" for sentence in told)


def countdown(scene: Scene) -> str:
    return f" · ends {moment(scene.deadline)}" if scene.deadline else ""


def waiting(scene: Scene) -> str:
    """Who was asked, which is public. Never who has answered."""
    view, voice = scene.view, scene.voice
    if view.phase == "turn":
        return (
            f"⏳ **{voice.whose(view.turn) if view.turn != scene.reader else 'Your'}** turn{countdown(scene)}"
        )
    asked = listed(f"**{voice.whom(seat)}**" for seat in view.asked)
    verb = "Waiting for" if len(view.asked) == 1 else "Asking"
    return f"⏳ {verb} {asked} to {scene.presentation.task(view, voice)}{countdown(scene)}"


def halt(scene: Scene) -> str | None:
    """Why nobody is awaited, if that is so."""
    info = scene.info
    if info.status == "finished":
        return headline(scene)
    if not info.is_open:
        return f"🚪 **This table is closed.** {_ENDINGS[info.ending]}"
    if info.paused:
        closing = f" It closes {moment(scene.closes_at)}." if scene.closes_at else ""
        return f"⏸️ **Paused.** {_PAUSES[info.paused]}{closing}"
    return None


def headline(scene: Scene) -> str:
    result = scene.view.result
    if result is None or result.winner is None:
        return "🤝 **The game is a draw.**"
    return f"🏆 **{scene.voice.who(result.winner)} won!**"


def end_vote(scene: Scene) -> tuple[str | None, list[Part]]:
    info = scene.info
    if not info.is_open or not any(seat.wants_end for seat in info.seats):
        return None, []
    deciding = voters(info, scene.dealt.out if scene.dealt else ())
    agreed = [scene.voice.whom(seat) for seat in deciding if info.seats[seat].wants_end]
    if not agreed:
        return None, []
    words = f"🏳️ End the game with no result? {len(agreed)} of {len(deciding)} agree: {listed(agreed)}."
    return words, [
        button("Agree to end", scene.control("agree"), DANGER),
        button("Play on", scene.control("play-on")),
    ]


def hand_button(scene: Scene) -> Part:
    return button("My hand", scene.control("hand"), PRIMARY, "🃏")


def rules_button(scene: Scene) -> Part:
    return button("Rules", scene.control("rules"))


def log_button(scene: Scene) -> Part:
    return button("Log", scene.control("log"))

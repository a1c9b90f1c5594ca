"""The lines and buttons that the board, the panel and the result have in common."""

from dataclasses import replace
from typing import Any

from bot.screens.coach.next_level import next_level_button
from bot.screens.components.builders import DANGER, PRIMARY, SUCCESS, Button, button
from bot.screens.components.names import escape
from bot.screens.presentation import Presentation
from bot.screens.scene import Scene
from engine.core.game import View
from engine.core.voice import Voice
from engine.language import listed, marked, tr, trc, trn
from engine.rules.resolved import Rules
from engine.rules_files import rules_title
from engine.table.actions.votes import voters
from engine.table.info import Ending, Pause, TableInfo
from engine.table.results import series
from engine.table.results.outcome import is_absent, last_player
from engine.table.time_limits import DAY, HOUR, MINUTE, PaceName

_PAUSES: dict[Pause, str] = {
    "away": marked("Everyone is away. Press I’m back to go on."),
    "error": marked("A move could not be saved. Any player’s click tries again."),
    "permission": marked("I could not write to the channel. Any player’s click tries again."),
    "agreed": marked("The players agreed on a break."),
    "night": marked("The game night is on hold."),
}
_ENDINGS: dict[Ending | None, str] = {
    "agreed": marked("Its players agreed to end it."),
    "moderator": marked("A moderator ended it."),
    "paused": marked("It was ended while paused."),
    "idle": marked("Nobody played for too long."),
    "deserted": marked("Everyone left."),
    "gone": marked("Its channel is out of reach."),
    "time": marked("Time was called, so it is scored as it stands, and unrated."),
    None: marked("It could not go on."),
}
_MOTIONS = {
    "end": marked("End the game with no result? {agreed} of {all} agree: {names}."),
    "pause": marked("Pause the game? {agreed} of {all} agree: {names}."),
    "resume": marked("Go on with the game? {agreed} of {all} agree: {names}."),
}


def moment(seconds: float) -> str:
    """A time of day as Discord's markup, which each reader's app shows as a countdown."""
    return f"<t:{int(seconds)}:R>"


def duration(seconds: float) -> str:
    if seconds >= 2 * DAY:
        # Translators: Also the {time} of "{time} ago", so abbreviate it if it would have to decline.
        return trn("{n} day", "{n} days", round(seconds / DAY))
    if seconds >= 2 * HOUR:
        return tr("{n} h", n=round(seconds / HOUR))
    if seconds >= 2 * MINUTE:
        return tr("{n} min", n=round(seconds / MINUTE))
    return tr("{n} s", n=round(seconds))


def pace_name(name: PaceName) -> str:
    return {"live": trc("pace", "live"), "relaxed": trc("pace", "relaxed"), "slow": trc("pace", "slow")}[name]


def special_rules(rules: Rules) -> str | None:
    """The rules' name as markdown, or None for the plain standard rules."""
    title = rules_title(rules)
    return None if rules.is_standard and title == rules_title(rules.unnamed) else escape(title)


def seats(scene: Scene) -> list[str]:
    """A line for each player. The one whose turn it is, or who has won, stands out."""
    info, view = scene.info, scene.view
    left, winner = info.left_seats, view.result.winner if view.result else info.winner
    lines = []
    for index, seat in enumerate(info.seats):
        name = scene.voice.who(index)
        if index == winner:
            name = f"**{name}** 🏆"
        elif info.is_open and index == view.turn:
            name = f"▸ **{name}**"
        if seat.holder == "away":
            name = tr("{name} (away)", name=name) + " 🤖"
        elif seat.holder == "computer":
            name = (tr("{name} (left)", name=name) if index in left else name) + " 🤖"
        lines.append(seat_line(scene.presentation, view, index, scene.voice, name))
    return lines


def seat_line(presentation: Presentation[Any], view: View, seat: int, voice: Voice, name: str) -> str:
    facts = [name, presentation.seat(view, seat), *presentation.marks(view, seat, voice)]
    return f"{presentation.gauge(view, seat)} {' · '.join(facts)}".lstrip()


def series_score(scene: Scene) -> str | None:
    info = scene.info
    if not info.earlier_games:
        return None
    scores = sorted(zip(scene.voice.names, series.wins(info), strict=True), key=lambda score: -score[1])
    score = " · ".join(f"{name}\N{NO-BREAK SPACE}{wins}" for name, wins in scores)
    games = series.games_played(info)
    return trn(
        "**Series after {n} game:** {score}", "**Series after {n} games:** {score}", games, score=score
    )


def stand_in_winner(scene: Scene) -> int | None:
    """The winning seat, if its player had left it to a computer."""
    info, result = scene.info, scene.dealt.result if scene.dealt else None
    if result is None or (seat := result.winner) is None:
        return None
    left = info.seats[seat].holder == "computer" and seat in info.left_seats
    return seat if left or is_absent(info, seat) else None


def final_voice(scene: Scene) -> Voice:
    """The scene's voice, except that it credits no leaver with a win."""
    voice, seat = scene.voice, stand_in_winner(scene)
    if seat is None:
        return voice
    names = [*voice.names]
    names[seat] = tr("{name}’s stand-in", name=names[seat])
    return replace(voice, names=names, reader=None if voice.reader == seat else voice.reader)


def countdown(scene: Scene) -> str:
    # Translators: Every {when} is filled in by Discord, with words such as "in 5 minutes".
    return " · " + tr("ends {when}", when=moment(scene.deadline)) if scene.deadline else ""


def waiting(scene: Scene) -> str:
    """Says who was asked, which is public. It must never say who has answered."""
    view, voice = scene.view, scene.voice
    if view.phase != "turn":
        asked = listed(f"**{voice.whom(seat)}**" for seat in view.asked)
        words = scene.presentation.waiting(view, voice, asked)
    elif view.turn == scene.reader:
        words = tr("**Your** turn")
    else:
        words = tr("**{name}’s** turn", name=voice.names[view.turn])
    return f"⏳ {words}{countdown(scene)}"


def halt(scene: Scene) -> str | None:
    """Why play has stopped, if it has: a result, a closed table or a pause."""
    info = scene.info
    if info.has_result:
        emoji, words = headline(scene)
        return f"{emoji} **{words}**" + (f" {walkover_words()}" if info.is_walkover else "")
    if not info.is_open:
        return f"🚪 **{tr('This table is closed.')}** {tr(_ENDINGS[info.ending])}"
    if not info.paused:
        return None
    words = f"⏸️ **{tr('Paused.')}** {tr(_PAUSES[info.paused])}"
    if info.resumes_at:
        return f"{words} {tr('Play goes on {when}.', when=moment(info.resumes_at))}"
    if scene.closes_at and info.night_id is None:
        return f"{words} {tr('It closes {when}.', when=moment(scene.closes_at))}"
    return words


def headline(scene: Scene) -> tuple[str, str]:
    """An emoji, and who won."""
    result = scene.view.result
    winner = result.winner if result else scene.info.winner
    if winner is None:
        return "🤝", tr("The game is a draw.")
    if winner == stand_in_winner(scene):
        return "🤖", tr("A computer won in {whose} seat.", whose=scene.voice.whose(winner))
    return "🏆", tr("{who} won!", who=scene.voice.who(winner))


def walkover_words() -> str:
    return tr("No rival was left in the game.")


def end_vote(scene: Scene) -> tuple[str | None, list[Button]]:
    """What is for the players to decide, apart from their moves: a vote, a break's end or a walkover."""
    info, out = scene.info, scene.dealt.out if scene.dealt else ()
    if not info.is_open:
        return None, []
    if (motion := info.motion) and info.vote_until:
        deciding = voters(info, out)
        agreed = [scene.voice.whom(seat) for seat in deciding if info.seats[seat].vote]
        question = tr(_MOTIONS[motion], agreed=len(agreed), all=len(deciding), names=listed(agreed))
        expiry = tr("The vote lapses {when}.", when=moment(info.vote_until))
        if agreed:
            return f"🏳️ {question} {expiry}", _vote_buttons(scene, info)
    last = last_player(info, out)
    if last is not None and scene.reader in (None, last):
        words = tr("{who} can take the win now, or play on.", who=scene.voice.who(last))
        return f"🏁 {walkover_words()} {words}", [button(tr("Take the win"), scene.control("claim"), SUCCESS)]
    if info.paused == "agreed":
        return None, [button(tr("Go on now"), scene.control("resume"), SUCCESS)]
    return None, []


def _vote_buttons(scene: Scene, info: TableInfo) -> list[Button]:
    if info.motion == "resume":
        agree = button(tr("Go on now"), scene.control("resume"), SUCCESS)
    elif info.motion == "pause":
        agree = button(tr("Agree to pause"), scene.control("pause"), PRIMARY)
    else:
        agree = button(tr("Agree to end"), scene.control("agree"), DANGER)
    return [agree, button(tr("Not yet") if info.is_held else tr("Play on"), scene.control("play-on"))]


def after_buttons(scene: Scene) -> list[Button]:
    """The buttons of a table that has ended. A night's table has no Rematch, as the night seats the next."""
    info = scene.info
    again = button(tr("Rematch") if info.has_result else tr("New table"), scene.control("rematch"), SUCCESS)
    replay = button(tr("Replay"), scene.control("replay"))
    review = button(tr("Review"), scene.control("review"), PRIMARY)
    buttons = [again] if info.night_id is None else []
    if info.status == "finished":
        buttons += [review, replay]
    if scene.next_level:
        buttons.append(next_level_button(scene, scene.next_level))
    return buttons


def hand_button(scene: Scene) -> Button:
    return button(tr("My hand"), scene.control("hand"), PRIMARY, "🃏")


def rules_button(scene: Scene) -> Button:
    return button(tr("Rules"), scene.control("rules"))


def log_button(scene: Scene) -> Button:
    return button(tr("Log"), scene.control("log"))

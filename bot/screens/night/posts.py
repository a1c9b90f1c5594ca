"""What a night posts beside its notice: a heading and a warning at each table, and the champion."""

from functools import partial
from hashlib import blake2s

from bot import art
from bot.screens.components import pictures
from bot.screens.components.builders import Message, Upload, file, message, picture, rows, text
from bot.screens.lines import moment
from bot.screens.night import words
from bot.screens.night.notice import ending_words, legend, next_week, ranking, results_button
from engine.games import GAMES
from engine.language import tr, trn
from engine.night import scoring
from engine.night.export import results_csv
from engine.night.state import Night


def thread_name(number: int) -> str:
    return "🌙 " + tr("Table {number}", number=number)


def greeting(night: Night) -> Message:
    about = tr(
        "You have {limit}. The standings are in {channel}.",
        limit=words.time_limit(night),
        channel=f"<#{night.channel_id}>",
    )
    following = (
        tr("When the round is over, I ping you at your next table.")
        if len(night.rounds) < night.plan.rounds
        else tr("If you reach the final, I will ping you there.")
    )
    after = None if night.is_last_round else f"-# {following}"
    heading = f"### 🌙 {words.round_name(night, len(night.rounds))}"
    return message(text(heading, about, after), accent=words.ACCENT)


def warning(night: Night) -> Message:
    warned = tr(
        "**Time is called {when}.** A game still going then is placed by {standing}.",
        when=moment(night.rounds[-1].ends_at),
        standing=tr(GAMES[night.plan.game].standing_words),
    )
    return message(text(f"⏰ {warned}"), accent=words.ACCENT)


def champion(night: Night) -> Message:
    scores = scoring.standings(night)
    first, rounds = scores[0].player, sum(not round_.is_final for round_ in night.rounds)
    name, players = words.labels(night)[first], sum(night.was_drawn(score.player) for score in scores)
    caption = f"{trn('{n} player', '{n} players', players)} · {trn('{n} round', '{n} rounds', rounds)}"
    content = (night.plan.game, words.title(night), name, caption)
    alt = tr("A golden cup for the champion, {name}", name=name)
    banner = pictures.upload("champion", content, alt, partial(art.champion_picture, *content))
    return message(
        text("## 🏆 " + tr("{name} is the champion!", name=words.names(night)[first])),
        picture(banner),
        text(
            *ranking(night, scores[:3]),
            *legend(night, scores[:3]),
            _how_won(night, scores),
            ending_words(night),
        ),
        text(next_week(night)),
        *rows([results_button(night)]),
        accent=words.ACCENT,
        upload=banner,
    )


def _how_won(night: Night, scores: list[scoring.Score]) -> str | None:
    if night.rounds[-1].is_final and scores[0].final_place is not None:
        return "-# " + tr("The final decides the top places, and gives no points.")
    if scores[1:] and scores[0].points == scores[1].points:
        return "-# " + tr("Won on tie-breaks.")
    return None


def results(night: Night) -> Message:
    content = results_csv(night)
    name = f"{night.plan.game}-night-{blake2s(content, digest_size=4).hexdigest()}.csv"
    upload = Upload(name, "", lambda: content)
    about = tr("A row for each player, with every round’s table, place and points.")
    return message(text(about), file(upload), accent=words.ACCENT, upload=upload)

"""A night as the store keeps it. Ids and names go in `people` alone, so that forgetting finds them all."""

from dataclasses import replace

from pydantic import TypeAdapter

from data.store.nights import Entrant, NightResult, StoredNight
from data.store.referee import digest
from engine.night import scoring
from engine.night.state import Night, Player
from engine.rules.resolved import stored_rules

_NIGHT = TypeAdapter(Night)
_DIRECTOR = 0  # players are numbered from 1


def to_stored(night: Night) -> StoredNight:
    people = {_DIRECTOR: night.director, **night.players}
    nameless = {number: replace(player, user_id=None, name="") for number, player in night.players.items()}
    return StoredNight(
        night.id,
        night.version,
        night.guild_id,
        night.channel_id,
        night.status,
        _NIGHT.dump_json(replace(night, director=Player(), players=nameless)).decode(),
        tuple(Entrant(n, who.user_id, who.name) for n, who in people.items() if who.user_id is not None),
        result=result_of(night),
    )


def result_of(night: Night) -> NightResult | None:
    """What a finished night adds to its season."""
    if night.status != "finished":
        return None
    scores = [score for score in scoring.standings(night) if night.was_drawn(score.player)]
    ended_at = night.ended_at or night.rounds[-1].ends_at  # schema 2 did not store it
    points = {score.player: score.points for score in scores}
    return NightResult(night.plan.game, ended_at, points, champion=scores[0].player)


def from_stored(stored: StoredNight) -> Night:
    night = _NIGHT.validate_json(stored.state)
    night.version, night.status = stored.version, stored.status
    stored_rules(night.plan.game, night.plan.rules_text)  # damaged rules are found now, not at the deal
    people = {_DIRECTOR: night.director, **night.players}
    for entrant in stored.people:
        people[entrant.number].user_id, people[entrant.number].name = entrant.user_id, entrant.name
    for number, player in list(night.players.items()):
        if player.presence == "removed" and player.user_id and night.is_open:
            player.digest = digest(night.id, player.user_id)  # schema 2 did not store it
        if player.user_id is None and player.presence != "removed":
            player.presence = "out"
            if not night.was_drawn(number):
                del night.players[number]
    return night

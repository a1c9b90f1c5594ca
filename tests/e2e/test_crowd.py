"""A restless crowd, which presses whatever it is shown, late and all at once."""

from random import Random

import pytest

from bot.screens.components.ids import read_control
from engine.table.time_limits import DAY, MINUTE
from tests.e2e.screens import Screen, words

COMMANDS = ("start", "start", "hand", "hand", "table", "tables", "leave", "end", "replay", "stats", "forget")
# These end somebody's game, so a crowd that pressed them as often as the rest would never get far.
DRASTIC = ("leave", "agree", "forget", "remove")


class Crowd:
    def __init__(self, world, game, seed):
        self._world, self._game, self._rng = world, game, Random(seed)
        self._private = {person: [] for person in world.people[:4]}
        self._held_back, self._closed = [], set()

    async def act(self):
        world, rng = self._world, self._rng
        person, chance = rng.choice([*self._private]), rng.random()
        if chance < 0.02:
            await world.restart(after=rng.choice([0, 20 * MINUTE]))
        elif chance < 0.08:
            await world.wait(rng.choice([11, 31, 91, 200, 17 * MINUTE]))
        elif chance < 0.16 or not world.screens():
            self._keep(person, await person.command(f"{self._game} {rng.choice(COMMANDS)}"))
        else:
            clicks = [click for _ in range(rng.choice([1, 1, 2, 3])) if (click := self._click())]
            self._held_back += clicks[2:]
            if self._held_back and rng.random() < 0.2:
                clicks.append(self._held_back.pop(0))
            standing = world._env.backend.messages[world.channel.id]
            clicks = [click for click in clicks if click[1].id in standing]
            # A new panel deletes its player's old one, so nobody clicks two messages at one instant.
            looks_at = {person: screen.id for person, screen, *_ in clicks}
            clicks = [click for click in clicks if click[1].id == looks_at[click[0]]]
            # Close deletes its message, which leaves nothing to click or to answer on.
            closing = {click[1].id: click for click in clicks if click[2].startswith("close:")}
            clicks = [
                click
                for click in clicks
                if click[1].id not in self._closed and closing.get(click[1].id, click) is click
            ]
            self._closed |= closing.keys()
            for click, answer in zip(clicks, await world.at_once(*clicks), strict=True):
                self._keep(click[0], answer)

    def _keep(self, person, answer):
        if isinstance(answer, Screen) and answer.id not in [one.id for one in self._private[person]]:
            self._private[person] = [*self._private[person][-3:], answer]

    def _click(self):
        rng = self._rng
        person = rng.choice([*self._private])
        screens = [*self._world.screens()[-2:], *self._private[person]]
        shown = [(screen, control) for screen in screens for control in screen.controls()]
        if not shown:
            return None
        ((screen, control),) = rng.choices(shown, [_keenness(control) for _, control in shown])
        options = [option["value"] for option in control.get("options", ())]
        return person, screen, control["custom_id"], *rng.sample(options, control.get("max_values", 0))


def _keenness(control):
    action = read_control(control["custom_id"]).action
    if action in DRASTIC:
        return 0.2
    return 8 if action in ("move", "pick", "start") else 1


@pytest.mark.parametrize("seed", range(2))
async def test_every_click_is_answered_one_board_is_live_and_the_channel_frees_itself(world, game, seed):
    world.dealer.reseed(seed)
    crowd = Crowd(world, game, seed)
    for _ in range(120):
        await crowd.act()
        assert sum(board.has("rules") for board in world.boards()) <= 1
        assert len(world.pings) <= 1
    await world.wait(30 * DAY)
    assert any("Turn " in words(sent.message) for sent in world.requests()), "Nothing was ever dealt."
    assert await world.store.open_in(world.guild.id) == []
    assert not [screen for screen in world.screens() if screen.has("hand") or screen.has("join")]

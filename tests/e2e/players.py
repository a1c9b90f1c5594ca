"""People who play by using, at random, what their panels offer."""

from random import Random

_MOST_STEPS = 3000


class Players:
    def __init__(self, world, people, secrecy=None, seed=0):
        self._world, self._people, self._secrecy, self._rng = world, people, secrecy, Random(seed)

    @property
    def is_over(self):
        return any(screen.has("replay") for screen in self._world.screens())

    async def play(self, steps=_MOST_STEPS):
        for _ in range(steps):
            if self._secrecy:
                await self._secrecy.check()
            if self.is_over:
                return
            await self._step()

    async def _step(self):
        world, rng = self._world, self._rng
        for person in self._people:
            if person.panel.has("back"):
                await person.click(person.panel, "back")
                return
        if ready := [person for person in self._people if person.panel.moves]:
            person = rng.choice(ready)
            await self._use_panel(person)
            return
        # Nobody's panel is live, as after a restart, until a ping sends them to My hand.
        await world.wait(0 if world.pings else 31)
        (ping,) = world.pings
        for person in self._people:
            if person.id in ping.pinged:
                person.panel = await person.click(ping, "hand")

    async def _use_panel(self, person):
        rng, controls = self._rng, person.panel.moves
        # Players who mostly heal, shield and discard would never finish.
        (control,) = rng.choices(controls, [_keenness(control) for control in controls])
        options = [option["value"] for option in control.get("options", ())]
        await person.use(
            person.panel, control, rng.sample(options, control["max_values"]) if options else None
        )


def _keenness(control):
    shown = control.get("label") or control["placeholder"]
    return 0.2 if "Back" in shown or "Discard" in shown else 8 if "damage" in shown else 1

"""A game night in the world, found by its controls and not by its words."""

from random import Random

from engine.computers import choose
from engine.table.info import User

BRIEF = ("brief.toml", b'game = "spellcraft"\nhit_points = 3\n')
_MOST_WAITS = 200


def controls(screen, action):
    return [part for part in screen.controls("night") if part["custom_id"].split(":")[3] == action]


async def press(person, screen, action, *values, label=""):
    found = [part for part in controls(screen, action) if label in part.get("label", "")]
    assert found, f"No {action} {label} in {screen}"
    return await person.use(screen, found[0], values or None)


class Evening:
    def __init__(self, world):
        self.world, self.director, self.people = world, world.person("Dira"), []
        self._rng = Random(1)

    @property
    def notices(self):
        return [screen for screen in self.world.screens() if controls(screen, "desk")]

    @property
    def notice(self):
        (notice,) = self.notices
        return notice

    @property
    def champions(self):
        return [s for s in self.world.screens() if controls(s, "csv") and not controls(s, "desk")]

    @property
    def threads(self):
        return self.world.channel.threads

    async def open(self, people, game="spellcraft", **options):
        self.people = list(people)
        brief = {"rules": BRIEF} if game == "spellcraft" else {}
        answer = await self.director.command(f"{game} night", **brief | options)
        for person in self.people:
            await press(person, self.notice, "join")
        return answer

    async def begin(self, people, **options):
        await self.open(people, **options)
        await press(self.director, self.notice, "start")

    async def desk(self, *actions):
        screen = await press(self.director, self.notice, "desk")
        for action in actions:
            screen = await press(self.director, screen, action)
        return screen

    async def play(self, *channels, until_turn=None):
        """To the end of their games, with the moves made at the tables, which is quicker than by clicks."""
        app = self.world.bot.app

        def goes_on(table):
            return table and table.info.is_open and table.public.turns != until_turn

        async def play_out(table):
            while goes_on(table):
                seat = table.awaited()[0]
                held, view = table.info.seats[seat], table.view(seat)
                if not held.is_human:
                    return  # a computer moves only as time passes
                moves = [choose(view, "normal", self._rng)]
                if view.owed > 1:
                    moves = [moves[0]._replace(cards=(card,)) for card in view.options[: view.owed]]
                await table.play(User(held.user_id, held.name), view.ticket, moves)

        for channel in channels or self.threads:
            table = await app.registry.in_channel(channel.id)
            for _ in range(_MOST_WAITS):
                app.clock.context.run(app.clock.run, play_out(table))
                await self.world.settle()
                if not goes_on(table):
                    break
                await self.world.wait(0.01)

"""How simulated people click and type in one channel, and wait for the answer."""

import asyncio
from dataclasses import dataclass
from random import Random

from benchmarks.loopback import Channel, Interaction, Loopback, Message, Upload, User

from .evidence import Evidence
from .screens import WARNING, Screen


@dataclass(frozen=True, kw_only=True)
class Habits:
    """How a crowd behaves. Times are in seconds."""

    pause: float = 0.0  # the mean from one of a table's moves to its next
    step: float = 0.0  # between the clicks of one move
    reaction: float = 0.0  # the least from new buttons, or their last click, to the click that makes a move
    patience: float = 2.0  # without news, before they ask for their hands again
    watchful: bool = True  # whether all that they see is kept, which is read in English
    locales: tuple[str, ...] = ("en-US",)
    # The chances that a game begins with Rematch, or else by inviting friends, and not with an open lobby.
    rematches: float = 0.0
    invitations: float = 0.0
    # The chances that someone, after a move, looks at stats or the leaderboard, or reads the log.
    lookups: float = 0.0
    logs: float = 0.0
    # The chances that someone, after a game, asks for its review, or tries the day's puzzle.
    reviews: float = 0.0
    puzzles: float = 0.0


@dataclass(eq=False)
class Visitor:
    """Sends people's interactions in one channel, and counts how they are answered. A `Party` is one."""

    discord: Loopback
    evidence: Evidence
    habits: Habits
    dice: Random
    channel: Channel
    game: str

    async def command(self, person: User, name: str, **options: int | str | Upload | User) -> Message | None:
        sent = self.discord.slash(person, self.channel, f"{self.game} {name}", **options)
        await self.answer(sent)
        return sent.original

    async def press(
        self, screen: Screen, action: str, person: User | None = None, ending: str = ""
    ) -> Screen | None:
        """Press one of the buttons with that action and end of id, if there is any. Returns the answer."""
        person = person or screen.message.viewer
        assert person
        fitting = [
            control
            for control in screen.message.controls
            if control.custom_id.startswith(f"{action}:")
            and control.custom_id.endswith(ending)
            and not control.disabled
        ]
        if not fitting:
            return None
        answer = await self.answer(self.discord.click(person, screen.message, self.dice.choice(fitting)))
        return Screen.of(answer) if answer else None

    async def answer(self, sent: Interaction) -> Message | None:
        """The message that answers an interaction, at once or after a deferral."""
        ack = await sent
        self.evidence.acks.append(ack.latency)
        if ack.type == 5 or (ack.type == 6 and sent.clicked and sent.clicked.viewer):
            self.evidence.counts["deferred"] += 1
            assert sent.late_answer
            await asyncio.wait([sent.late_answer], timeout=self.habits.patience)
            return sent.late_answer.result() if sent.late_answer.done() else None
        if ack.message and (WARNING in ack.message.text or Screen.of(ack.message).is_dead_end):
            self.evidence.counts["refused"] += 1
            self.refused(sent.user, Screen.of(ack.message))
            await asyncio.sleep(self.habits.patience / 10)
        return ack.message

    def refused(self, person: User, answer: Screen) -> None:
        """Called with each refusal."""

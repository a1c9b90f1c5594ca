"""The message that calls people who are not watching a table: once to its lobby, once to its deal."""

from bot.delivery.table.attention import Attention
from bot.delivery.table.posts import Channel, Occasion
from bot.delivery.throttles.budget import PING
from bot.screens.play.ping import call
from bot.screens.scene import Scene


class Calls:
    def __init__(self, channel: Channel, attention: Attention) -> None:
        self._channel, self._table, self._attention = channel, channel.table, attention
        self._in_doubt: Occasion | None = None  # of a call that may exist

    @property
    def is_due(self) -> bool:
        return self._channel.posts.call_due is not None or self.is_sending

    @property
    def is_sending(self) -> bool:
        return self._in_doubt is not None

    def give_up(self) -> None:
        self._channel.posts.call_due = self._in_doubt = None

    def changed(self) -> None:
        """A call stands until the deal, or until each player has had a turn."""
        posts, info, public = self._channel.posts, self._table.info, self._table.public
        is_dealt = public is not None
        stands = info.is_open and (public is None or public.turns < len(info.seats))
        if not stands or is_dealt != posts.dealt:
            posts.litter += [posts.call] if posts.call else []
            posts.call, posts.call_due = None, "deal" if stands else None
            posts.dealt = is_dealt

    async def send(self) -> list[int]:
        """Returns the users who were called."""
        channel, posts = self._channel, self._channel.posts
        if self._in_doubt and self._in_doubt != posts.call_due:
            await channel.take_back(channel.nonce(f"c{self._in_doubt}"))
            self._in_doubt = None
        occasion = posts.call_due
        if occasion and (self._in_doubt or self._absent()):
            await channel.save()
            await channel.delivery.budget.turn(PING)
        if occasion is None or occasion != posts.call_due:
            return []
        users = self._absent()
        if not users:
            posts.call_due = None
            return []
        self._in_doubt = occasion
        message_id = await channel.post(
            lambda: call(Scene.of(self._table, None, 0), users, occasion == "rematch"),
            channel.nonce(f"c{occasion}"),
        )
        self._in_doubt = None
        if occasion == posts.call_due:
            posts.call, posts.call_due = message_id, None
        elif message_id:
            posts.litter.append(message_id)
        return users

    def _absent(self) -> list[int]:
        now = self._channel.delivery.clock.monotonic()
        seats = self._table.info.seats
        users = [seat.user_id for seat in seats if seat.user_id and seat.holder in ("present", "reserved")]
        return [user for user in users if not self._attention.will_see_the_deal(user, now)]

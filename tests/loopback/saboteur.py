"""The bot with its promises broken on purpose, to show that the checks notice."""

import asyncio
import logging


def main(arguments):
    from bot.cli import main as run
    from bot.delivery.api.discord_api import DiscordApi
    from engine.games.cyclemental.rules import view
    from engine.table.computer_players import ComputerPlayers
    from engine.table.draft import Draft

    async def nothing(*_):
        pass

    def deal_aloud(draft, seed, deal=Draft.deal):
        logging.getLogger("engine").warning("Dealing from %s", seed)
        deal(draft, seed)

    view._as_seen = lambda event, seat: event
    DiscordApi.delete = nothing
    ComputerPlayers._think = nothing
    Draft.deal = deal_aloud
    return run(arguments)


def show_hands(arguments):
    """On the board in bare words, to seat 0 in a picture, and to seat 1 in a picture's alt text."""
    from bot.cli import main as run
    from bot.screens import lines
    from bot.screens.components import pictures
    from engine.table.draft import Draft

    hands = []

    def peeking(change):
        def and_peek(draft, *args):
            change(draft, *args)
            hands[:] = [draft.view(seat).held for seat in range(2)]

        return and_peek

    def seats(scene, honest=lines.seats):
        bare = ", ".join(scene.info.rules.card_file.name(card).lower() for card in hands[0])
        return [*honest(scene), *([bare] if scene.reader is None else [])]

    def hand(rules, cards, *effects, honest=pictures.hand):
        own = honest(rules, cards, *effects)
        if cards == hands[0]:
            return own._replace(make=honest(rules, hands[1]).make)
        return own._replace(alt=honest(rules, hands[0]).alt)

    Draft.deal, Draft.apply = peeking(Draft.deal), peeking(Draft.apply)
    lines.seats, pictures.hand = seats, hand
    return run(arguments)


def lose_slowly(arguments):
    """A move's commit takes long enough for its click to be deferred, and stores nothing."""
    from bot.cli import main as run
    from data.store import Store

    async def commit(store, table, moves=(), *rest, honest=Store.commit):
        await (asyncio.sleep(2) if moves else honest(store, table, moves, *rest))

    Store.commit = commit
    return run(arguments)

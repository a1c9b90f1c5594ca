"""The bot with its promises broken on purpose, to show that the checks notice."""

import logging


def main(arguments):
    from bot.cli import main as run
    from bot.delivery.wire import Wire
    from engine.games.cyclemental.rules import view
    from engine.table.autopilot import Autopilot
    from engine.table.draft import Draft

    async def nothing(*_):
        pass

    def deal_aloud(draft, seed, deal=Draft.deal):
        logging.getLogger("engine").warning("Dealing from %s", seed)
        deal(draft, seed)

    view._as_seen = lambda event, seat: event
    Wire.delete = nothing
    Autopilot._think = nothing
    Draft.deal = deal_aloud
    return run(arguments)

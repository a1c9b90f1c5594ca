"""Clicks that a careful player would not make."""

import asyncio

from benchmarks.loopback import Interaction
from benchmarks.people import Party, Screen

from .mishaps import Mishap, Site

_WITH_CARDS = ("pick", "pay", "menu", "page")  # all but the first are an earlier release's
_OTHERS = ("hand", "log", "replay", "record", "review", "hint", "start", "remove", "rules")


def _send(party: Party, panel: Screen) -> tuple[Interaction, str, list[str] | None]:
    control = party.dice.choice(panel.moves)
    assert panel.message.viewer
    values = party.picks(control)
    return (
        party.discord.forge(panel.message.viewer, panel.message, control.custom_id, values),
        control.custom_id,
        values,
    )


async def _follow(party: Party, sent: list[tuple[Interaction, str, list[str] | None]]) -> None:
    await asyncio.gather(*(party.follow(click, custom_id, values or ()) for click, custom_id, values in sent))


async def simultaneous_clicks(site: Site) -> None:
    """Everyone who has a move makes two at once."""
    party = await site.a_party()
    panels = [panel for panel in party.panels.values() if panel.moves]
    await _follow(party, [_send(party, panel) for panel in panels * 2])


async def repeated_clicks(site: Site) -> None:
    """A double tap, whose first event the gateway also delivers twice."""
    party = await site.a_party()
    panel = party.awaited[0]
    first, custom_id, values = _send(party, panel)
    site.discord.repeat(first)
    second = site.discord.forge(first.user, panel.message, custom_id, values)
    await _follow(party, [(first, custom_id, values), (second, custom_id, values)])


async def stale_clicks(site: Site) -> None:
    party = await site.a_party(lambda party: any(panel.moves for panel in party.old_panels))
    panels = [panel for panel in party.old_panels if panel.moves]
    await _follow(party, [_send(party, site.dice.choice(panels))])


async def made_up_clicks(site: Site) -> None:
    """Another's control, from a player or an onlooker, on the board or a panel; whole or garbled."""
    party, dice = await site.a_party(), site.dice
    control, board = dice.choice(party.awaited[0].moves), party.board
    assert board
    action, table, ticket, detail = control.custom_id.split(":", 3)
    custom_id = dice.choice(
        [
            control.custom_id,
            f"{action}:{table}:{int(ticket) + 1000}:{detail}",
            f"{action}:{int(table) + 1}:{ticket}:{detail}",
            f"move:{table}:{ticket}:!attack.{dice.randrange(10)}.{dice.randrange(10)}",
            f"{dice.choice(_WITH_CARDS)}:{table}:{ticket}:{dice.choice(['', '9:zz', '²:'])}",
            f"{dice.choice(_OTHERS)}:{table}:{ticket}",
            "nonsense",
        ]
    )
    values = dice.choice([party.picks(control), [], ["\0", "@everyone"]])
    onlooker = dice.choice(site.crowd.parties).people[0]
    person = dice.choice([*party.people, onlooker])
    source = dice.choice([board, party.panels.get(person, board)])
    await _follow(party, [(site.discord.forge(person, source.message, custom_id, values), custom_id, values)])


async def peeking_clicks(site: Site) -> None:
    """A player asks, in mid-game, for what only a finished game may show."""
    party = await site.a_party()
    panel = party.awaited[0]
    assert panel.message.viewer
    custom_id = f"{site.dice.choice(['record', 'replay', 'review'])}:{party.table}:"
    await party.follow(site.discord.forge(panel.message.viewer, panel.message, custom_id), custom_id)


MISCHIEF: list[Mishap] = [simultaneous_clicks, repeated_clicks, stale_clicks, made_up_clicks, peeking_clicks]

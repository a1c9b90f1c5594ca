"""Holds everything that the bot sends against what its reader may know.

The truth comes from replaying the stored game, and who may know what from the rules, so a fault in a
game's own `view` is caught too. A message may name a card only if its reader holds it or has lately
seen it, and a picture must be of their very hand. One leaked card may pass by chance; over a whole
game, a leak that recurs does not.
"""

import re

from bot.screens.components.ids import read_control
from bot.screens.play.steps import read_cards, read_gathered
from bot.screens.scene import RECENT_EVENTS
from engine.games import GAMES
from engine.rules.resolved import stored_rules
from tests.e2e.screens import parts

# The events whose cards only their own seat sees. A gift is also seen by whoever gets it.
_PRIVATE = ("draw", "look", "order", "hand", "give")
# What advice and a menu's small print may mention without anyone holding it.
_ADVICE = {"fire", "water", "wood", "earth", "metal", "nullify", "deflect", "freeze"}


class Leak(AssertionError):
    pass


class Secrecy:
    def __init__(self, world, table_id):
        self._world, self._table_id = world, table_id
        self._checked, self._moves, self._state = world.request_count, 0, None
        self._clicked_at = {}  # by seat, the events before its player's last move
        self.messages = 0

    async def check(self):
        """Whatever was sent since the last check was drawn from one of the positions since then."""
        stored = await self._world.store.load(self._table_id)
        if self._state is None:
            self._deal(stored.table)
        seats = {person.user_id: person.seat for person in stored.table.people if person.role != "left"}
        hands, known = {}, {}
        for move in [None, *stored.moves[self._moves :]]:
            if move:
                made = self._game.read_move(move.text, self._rules)
                if move.by == "player" and not move.automatic:
                    self._clicked_at[made.seat] = len(self._events)
                self._events += self._state.apply(made)
            for seat in (None, *seats.values()):
                hands.setdefault(seat, []).append(sorted(self._held(seat)))
                known.setdefault(seat, set()).update(self._seen(seat), self._held(seat))
        for request in self._world.requests(self._checked):
            seat = seats.get(request.reader) if request.reader else None
            if request.message.get("components"):
                components = [
                    {"content": request.message.get("content") or ""},
                    request.message["components"],
                ]
                self._inspect(components, seat, hands[seat], known[seat])
                self.messages += 1
        self._checked, self._moves = self._world.request_count, len(stored.moves)

    def _deal(self, table):
        self._game, rules = GAMES[table.game], stored_rules(table.game, table.rules)
        self._rules = rules
        self._state, events = self._game.deal(rules, table.players, table.seed)
        self._events, self._seed = list(events), str(table.seed)
        entries = rules.card_file.entries
        self._keys = {entry.name: key for key, entry in entries.items()} | {key: key for key in entries}
        self._secret = {key for key in rules.card_file.cards if key != "qi"}
        self._names = re.compile(rf"\b({'|'.join(sorted(self._keys, key=len, reverse=True))})\b(?: ×(\d+))?")
        self._printed = sorted(
            {text for key in entries for text in (rules.card_text(key), rules.brief(key))}, key=len
        )[::-1]

    def _held(self, seat):
        return () if seat is None else self._state.hands[seat]

    def _seen(self, seat):
        state, seen = self._state, set()
        # A board tells the last few events, and a panel all since its player's last move.
        news = max(len(self._events) - RECENT_EVENTS, 0)
        news = news if seat is None else min(news, self._clicked_at.get(seat, 0))
        for event in self._events if state.result() else self._events[news:]:
            party = (event.seat, *event.targets) if event.kind == "give" else (event.seat,)
            if event.kind not in _PRIVATE or seat in party:
                seen.update(event.cards)
            seen.add("freeze" if event.kind in ("skip", "last-call") else event.verb)
        for play in getattr(state, "chain", ()):
            seen.update(play.cards)
        if (choice := getattr(state, "choice", None)) and choice.source == "pile":
            seen.update(state.discard)
        if choice and choice.source == "shown":
            seen.update(state.hands[choice.other])
        return seen | {getattr(state, "event", None), "freeze" if getattr(state, "last_call", 0) else None}

    def _inspect(self, components, seat, hands, known):
        who = "Everyone" if seat is None else f"Seat {seat}"
        held = {card for hand in hands for card in hand}

        def require(cards, allowed, where):
            if leaked := (set(cards) & self._secret) - allowed:
                raise Leak(f"{who} saw {leaked} in {where!r}")

        if self._seed in str(components):
            raise Leak("The seed was sent.")
        for part in parts(components):
            pictured = self._named(part.get("description", "")) if "media" in part else ()
            if pictured and sorted(card for card in pictured if card in self._secret) not in hands:
                raise Leak(f"{who} saw a picture of a hand that is not theirs: {part}")
            for key in ("content", "label", "placeholder", "description"):
                for line in part.get(key, "").splitlines():
                    is_advice = seat is not None and ("💡" in line or key == "description")
                    require(self._named(line), known | _ADVICE if is_advice else known, line)
            if "custom_id" in part:
                for carried in [part["custom_id"], *(option["value"] for option in part.get("options", ()))]:
                    require(self._named(carried), known, carried)
                # A control offers cards of the hand, or those that its player is picking from.
                picking = seat is not None and re.search(r"take|top|^pick", str(part["custom_id"]))
                require(self._coded(part), known if picking else held, part)

    def _named(self, line):
        for text in self._printed:
            line = line.replace(text, "").replace(text[0].lower() + text[1:], "")
        return [
            self._keys[name] for name, copies in self._names.findall(line) for _ in range(int(copies or 1))
        ]

    def _coded(self, control):
        action, _, detail = read_control(control["custom_id"])
        values = [option["value"] for option in control.get("options", ())]
        if action == "move":
            return read_cards(self._rules, "".join(re.findall(r"[a-z][a-z0-9-]*[.*](\w*)", detail)))
        if action == "pick":
            picks = read_cards(self._rules, [value[0] for value in values])
            return picks + read_gathered(self._rules, detail.split(":")[2])
        return ()

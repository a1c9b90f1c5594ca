"""A message as its reader finds it."""

import re
from types import SimpleNamespace

from bot.screens.components.ids import read_control
from bot.screens.play.steps import Step, read_step, write_cards
from engine.rules.resolved import standard_rules

_SHOWN = ("content", "label", "description", "placeholder")


def parts(tree):
    """Every component, option and picture in a message."""
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    for branch in tree if isinstance(tree, list) else ():
        yield from parts(branch)


def words(tree):
    shown = "\n".join(part[key] for part in parts(tree) for key in _SHOWN if part.get(key))
    return shown.replace("\N{NO-BREAK SPACE}", " ")


class Screen:
    """It follows the message's edits."""

    def __init__(self, stored):
        self.stored, self.id, self.channel_id = stored, stored.id, stored.channel_id

    def __contains__(self, phrase):
        return phrase.lower() in self.text.replace("**", "").lower()

    def __repr__(self):
        return f"<{self.text}\n{[control['custom_id'] for control in self.controls()]}>"

    @property
    def text(self):
        return words([{"content": self.stored.content}, self.stored.components])

    @property
    def pinged(self):
        assert not self.stored.mention_everyone
        assert not self.stored.ping_role_ids
        return self.stored.ping_user_ids

    @property
    def attachments(self):
        return self.stored.attachments

    @property
    def pictures(self):
        return [part for part in parts(self.stored.components) if "media" in part]

    @property
    def deadline(self):
        return int(re.findall(r"<t:(\d+):R>", self.text)[-1])

    @property
    def table_id(self):
        return read_control(self.controls()[0]["custom_id"]).table_id

    def controls(self, *actions):
        usable = [
            part for part in parts(self.stored.components) if "custom_id" in part and not part.get("disabled")
        ]
        return [part for part in usable if not actions or read_control(part["custom_id"]).action in actions]

    def has(self, action):
        return bool(self.controls(action))

    def control(self, action, label=""):
        found = [part for part in self.controls(action) if label in part.get("label", "")]
        assert found, f"No {action} {label} in {self}"
        return found[0]

    def values(self, action):
        return [option["value"] for option in self.control(action)["options"]]

    @property
    def moves(self):
        return self.controls("move", "pick")

    @property
    def labels(self):
        """Of the buttons for moves, in their order."""
        return [control["label"] for control in self.controls("move")]

    def way_to(self, game, move, rules=None):
        """The control and values that lead toward a move, and whether they complete it.

        The cards of one choice are written together, as in "give fire water".
        """
        rules = rules or standard_rules(game.name)
        wanted = game.read_move(f"0 {move}", rules)
        if self.has("pick"):
            codes = write_cards(rules, wanted.cards)
            return self.control("pick"), [f"{one}{codes[:n].count(one)}" for n, one in enumerate(codes)], True
        detours = []
        for control in self.moves:
            written = read_control(control["custom_id"]).detail.split(":")[1]
            meant = read_step(SimpleNamespace(seat=0, rules=rules), written)
            if written[0] in "<>":
                detours.append(control)
            elif meant == wanted or (isinstance(meant, Step) and meant.matches([wanted])):
                return control, None, meant == wanted
        assert detours, f"No way to {move} in {self}"
        return detours[-1], None, False

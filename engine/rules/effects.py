"""Reads the `effect` of an invented card, and refuses steps that make no sense together."""

from collections.abc import Mapping

from engine.language import marked, tr
from engine.rules.card_file import CardFile
from engine.rules.checks import BadRules, named_once, one_line, switch, whole_number
from engine.rules.entry import MODIFIERS, Step, WrittenStep
from engine.rules.names import Vocabulary

MOST_STEPS = 5
MOST_TURNS = 10

_GROUPS = Vocabulary(marked("group of players"), ("rivals", "everyone"))


def read_effect(given: object, kind: str, printed: CardFile) -> list[WrittenStep]:
    listed = [given] if isinstance(given, Mapping) else given
    if not isinstance(listed, list | tuple) or not listed:
        raise BadRules(tr("effect must list its steps, as in {example}.", example=_example(printed)))
    if len(listed) > MOST_STEPS:
        raise BadRules(tr("An effect has at most {most} steps, not {n}.", most=MOST_STEPS, n=len(listed)))
    steps = [_read_step(step, printed) for step in listed]
    for step in steps:
        _check_modifiers(step, printed)
        _check_kind(step, kind, printed)
    _check_together(steps, kind, printed)
    return [step.written() for step in steps]


def _example(printed: CardFile) -> str:
    return f"[{{ {next(iter(printed.steps))} = 1 }}]"


def _read_step(given: object, printed: CardFile) -> Step:
    known = Vocabulary(marked("step"), [*printed.steps, *MODIFIERS])
    fields = named_once(given, known) if isinstance(given, Mapping) else {}
    names = [name for name in fields if name not in MODIFIERS]
    if len(names) != 1:
        raise BadRules(tr("Each step goes in braces of its own, as in {example}.", example=_example(printed)))
    name, limits = names[0], printed.steps[names[0]].range
    if not limits and fields[name] is not True:
        raise BadRules(tr("{step} takes no number: write {step} = true.", step=name))
    conditions = Vocabulary(marked("condition"), printed.conditions)

    def word(field: str, words: Vocabulary) -> str:
        return words.read(one_line(field, fields[field])) if field in fields else ""

    return Step(
        name,
        whole_number(name, fields[name], limits) if limits else 0,
        who=word("who", _GROUPS),
        when=word("if", conditions),
        unless=word("unless", conditions),
        turns=whole_number("turns", fields["turns"], (1, MOST_TURNS)) if "turns" in fields else 0,
        random=switch("random", fields.get("random", False)),
    )


def _check_modifiers(step: Step, printed: CardFile) -> None:
    rule, name = printed.steps[step.name], step.name
    if step.who and not rule.rivals:
        raise BadRules(tr("{step} takes no who: it cannot be repeated for several players.", step=name))
    if step.who == "everyone" and not rule.everyone:
        raise BadRules(tr('Nobody can do {step} to themselves. Write who = "rivals".', step=name))
    if step.turns and not rule.lasts:
        raise BadRules(tr("{step} takes no turns: it cannot happen as a player's turn starts.", step=name))
    if step.random and not rule.random:
        raise BadRules(tr("{step} cannot be random: only give and discard let the seed pick.", step=name))
    if step.when and step.when == step.unless:
        raise BadRules(tr("{step} would never happen: if and unless name the same condition.", step=name))


def _check_kind(step: Step, kind: str, printed: CardFile) -> None:
    rule = printed.kinds[kind]
    if step.who and rule.aim:
        raise BadRules(tr("The kind {kind} takes no who: it acts on one player alone.", kind=kind))
    if rule.has_player:
        return
    if step.who != "everyone":
        raise BadRules(tr('Nobody plays an event, so each of its steps needs who = "everyone".'))
    if step.when or step.unless:
        raise BadRules(tr("Nobody plays an event, so there is no player for if or unless to judge."))


def _check_together(steps: list[Step], kind: str, printed: CardFile) -> None:
    aim, aimed_by, previous = printed.kinds[kind].aim, kind, None
    for step in steps:
        rule = printed.steps[step.name]
        if rule.after not in (None, previous):
            raise BadRules(tr("{step} must come right after {other}.", step=step.name, other=rule.after))
        if rule.aim and not step.who:
            if aim not in (None, rule.aim):
                raise BadRules(
                    tr("{step} and {other} target different players.", step=step.name, other=aimed_by)
                )
            aim, aimed_by = rule.aim, step.name
        previous = step.name

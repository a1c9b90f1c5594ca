"""Filling in selects and modals as Discord's client would."""

from collections.abc import Mapping, Sequence

from .commands import Commands, Value
from .components import CHECKBOX, LABEL, RADIO_GROUP, ROW, TEXT_INPUT
from .model import Control, Json, Modal, Upload, User

Pick = str | User | Upload
Entry = Pick | bool | Sequence[Pick]


def check_picks(control: Control, picks: Sequence[Value]) -> None:
    name, offered = control.label or control.custom_id, [option.value for option in control.options]
    if not control.min_values <= len(picks) <= control.max_values or len(set(picks)) < len(picks):
        raise ValueError(f"{name} takes {control.min_values} to {control.max_values} different values")
    if offered and any(pick not in offered for pick in picks):
        raise ValueError(f"{name} offers {offered}, not {list(picks)}")


def fill(modal: Modal, entries: Mapping[str, Entry], commands: Commands, *, check: bool) -> Json:
    """The data of a submitted modal. Fields go by custom id or label, and the rest keep their defaults."""
    controls = {control.custom_id: control for control in modal.fields}
    if unknown := entries.keys() - controls.keys() - {control.label for control in modal.fields}:
        raise ValueError(f"{modal.title} has no field {sorted(unknown)}")
    data: Json = {"custom_id": modal.custom_id, "components": []}

    def answer(field: Json) -> Json:
        control = controls[field["custom_id"]]
        entry = entries.get(control.custom_id, entries.get(control.label))
        sent = {"type": control.type, "id": field["id"], "custom_id": control.custom_id}
        required = field.get("required", True)
        if control.type == CHECKBOX:
            return sent | {"value": bool(field.get("default") if entry is None else entry)}
        if control.type == TEXT_INPUT:
            text = str(field.get("value") or "" if entry is None else entry)
            low, high = field.get("min_length") or 1, field.get("max_length") or 4000
            if check and (text or required) and not low <= len(text) <= high:
                raise ValueError(f"{control.label} takes {low} to {high} characters, not {len(text)}")
            return sent | {"value": text}
        if entry is None:
            entry = [option.value for option in control.options if option.default]
        picks: Sequence[Value] = [entry] if isinstance(entry, str | bool | User | Upload) else entry
        if check and (picks or required):
            check_picks(control, picks)
        values = [commands.resolve(pick, data) for pick in picks]
        if control.type == RADIO_GROUP:
            return sent | {"value": values[0] if values else None}
        return sent | {"values": values}

    for component in modal.components:
        part = {"type": component["type"], "id": component["id"]}
        if component["type"] == LABEL:
            part["component"] = answer(component["component"])
        elif component["type"] == ROW:
            part["components"] = [answer(component["components"][0])]
        data["components"].append(part)
    return data

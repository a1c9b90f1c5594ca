"""What a control carries. Messages outlive releases, so an action's word never changes meaning."""

import re
from typing import NamedTuple

_FORM = re.compile(r"([a-z-]{1,20}):([0-9]{1,18}):(.*)", re.DOTALL)


class Control(NamedTuple):
    action: str
    table_id: int  # 0 where no table is meant
    detail: str


def control(action: str, table_id: int = 0, *detail: object) -> str:
    return f"{action}:{table_id}:{':'.join(map(str, detail))}"


def read_control(custom_id: str) -> Control | None:
    found = _FORM.fullmatch(custom_id)
    return Control(found[1], int(found[2]), found[3]) if found else None

"""The `custom_id` of a button, menu or form: an action, a table and whatever else its handler needs.

Messages outlive releases, so an action's word never changes its meaning.
"""

import re
import secrets
from typing import NamedTuple

_FORM = re.compile(r"([a-z-]{1,20}):([0-9]{1,18}):(.*?)(?:~[0-9a-f]{8})?", re.DOTALL)


class Control(NamedTuple):
    """A `custom_id` as the click router reads it."""

    action: str
    table_id: int  # 0 where no table is meant
    detail: str


def control(action: str, table_id: int = 0, *detail: object) -> str:
    return f"{action}:{table_id}:{':'.join(map(str, detail))}"


def unique(custom_id: str) -> str:
    """Adds a random ending, which `read_control` ignores.

    Every form needs one, because a phone shows the contents that it first saw under a form's id.
    """
    return f"{custom_id}~{secrets.token_hex(4)}"


def read_control(custom_id: str) -> Control | None:
    found = _FORM.fullmatch(custom_id)
    return Control(found[1], int(found[2]), found[3]) if found else None

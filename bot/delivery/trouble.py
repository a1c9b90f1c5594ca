"""What each failure of a request means."""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto

import discord


class Trouble(Enum):
    DOUBTFUL = auto()  # it may or may not have been applied; send the latest again
    MISSING = auto()  # the message is gone
    SEALED = auto()  # too old to edit, or its thread is archived
    FORBIDDEN = auto()
    NO_CHANNEL = auto()
    FULL = auto()  # the server has as many active threads as Discord allows
    EXPIRED = auto()  # the token
    ANSWERED = auto()  # the interaction
    INVALID = auto()  # never send it again unchanged


_TROUBLES = {
    10008: Trouble.MISSING,
    **dict.fromkeys((30046, 50083), Trouble.SEALED),
    **dict.fromkeys((50001, 50013, 160005), Trouble.FORBIDDEN),
    **dict.fromkeys((10003, 10004), Trouble.NO_CHANNEL),
    **dict.fromkeys((160006, 160007), Trouble.FULL),
    **dict.fromkeys((10015, 10062, 50027), Trouble.EXPIRED),
    40060: Trouble.ANSWERED,
}
_STATUSES = {401: Trouble.EXPIRED, 403: Trouble.FORBIDDEN, 404: Trouble.MISSING, 429: Trouble.DOUBTFUL}
_NAME = re.compile(r"\w{1,60}", re.ASCII)
_MOST_FIELDS = 5


class Undelivered(Exception):
    """Its words are safe to log: Discord's code and the fields that it blames, never their values.

    `retry_after` is the seconds left of a rate limit too long to wait for, and otherwise 0.
    """

    def __init__(
        self,
        trouble: Trouble,
        code: int = 0,
        reason: str = "",
        retry_after: float = 0,
        fields: Sequence[str] = (),
    ) -> None:
        self.trouble, self.code, self.retry_after, self.fields = trouble, code, retry_after, fields
        self.reason = (reason or f"code {code}") + (f", at {'; '.join(fields)}" if fields else "")
        super().__init__(f"{trouble.name.lower()} ({self.reason})")


def refusal_of(error: discord.HTTPException) -> Undelivered:
    unknown = Trouble.DOUBTFUL if error.status >= 500 else _STATUSES.get(error.status, Trouble.INVALID)
    reason = f"HTTP {error.status}, code {error.code}"
    if error.code:
        # Discord's fixed wording for that code comes first. The rest may quote what was sent.
        reason += ": " + re.split(r"[\n:]", error.text)[0][:100]
    fields = [*_blamed(getattr(error, "_errors", None), ())][:_MOST_FIELDS]
    return Undelivered(_TROUBLES.get(error.code, unknown), error.code, reason, fields=fields)


def _blamed(errors: object, path: tuple[str, ...]) -> Iterator[str]:
    for key, inner in errors.items() if isinstance(errors, Mapping) else ():
        if key == "_errors" and isinstance(inner, list):
            codes = [_name(entry.get("code")) for entry in inner if isinstance(entry, Mapping)]
            yield f"{'.'.join(path) or 'body'} [{', '.join(codes)}]"
        else:
            yield from _blamed(inner, (*path, _name(key)))


def _name(word: object) -> str:
    return word if isinstance(word, str) and _NAME.fullmatch(word) else "?"

"""What each failure of a request means."""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto

import discord


class FailureKind(Enum):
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
    10008: FailureKind.MISSING,
    **dict.fromkeys((30046, 50083), FailureKind.SEALED),
    **dict.fromkeys((50001, 50013, 160005), FailureKind.FORBIDDEN),
    **dict.fromkeys((10003, 10004), FailureKind.NO_CHANNEL),
    **dict.fromkeys((160006, 160007), FailureKind.FULL),
    **dict.fromkeys((10015, 10062, 50027), FailureKind.EXPIRED),
    40060: FailureKind.ANSWERED,
}
_STATUSES = {
    401: FailureKind.EXPIRED,
    403: FailureKind.FORBIDDEN,
    404: FailureKind.MISSING,
    429: FailureKind.DOUBTFUL,
}
_NAME = re.compile(r"\w{1,60}", re.ASCII)
_MOST_FIELDS = 5


class Undelivered(Exception):
    """Its words are safe to log: Discord's code and the fields that it blames, never their values.

    `retry_after` is the seconds left of a rate limit too long to wait for, and otherwise 0.
    """

    def __init__(
        self,
        failure_kind: FailureKind,
        code: int = 0,
        reason: str = "",
        retry_after: float = 0,
        fields: Sequence[str] = (),
    ) -> None:
        self.failure_kind, self.code, self.retry_after, self.fields = failure_kind, code, retry_after, fields
        self.reason = (reason or f"code {code}") + (f", at {'; '.join(fields)}" if fields else "")
        super().__init__(f"{failure_kind.name.lower()} ({self.reason})")


def refusal_of(error: discord.HTTPException) -> Undelivered:
    unknown = (
        FailureKind.DOUBTFUL if error.status >= 500 else _STATUSES.get(error.status, FailureKind.INVALID)
    )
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

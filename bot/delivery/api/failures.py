"""What each failure of a request means."""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto


class FailureKind(Enum):
    """Discord's many error codes, grouped by what the bot should do about them."""

    DOUBTFUL = auto()  # it may or may not have been applied; send the latest again
    MISSING = auto()  # the message is gone
    SEALED = auto()  # too old to edit, or its thread is archived
    FORBIDDEN = auto()  # a permission is missing
    NO_CHANNEL = auto()  # the channel or its server is gone
    FULL = auto()  # the server has as many active threads as Discord allows
    EXPIRED = auto()  # the interaction's token is no longer valid
    ANSWERED = auto()  # the interaction has had its one first response
    INVALID = auto()  # never send it again unchanged


_BY_CODE = {
    10008: FailureKind.MISSING,
    **dict.fromkeys((30046, 50083), FailureKind.SEALED),
    **dict.fromkeys((50001, 50013, 160005), FailureKind.FORBIDDEN),
    **dict.fromkeys((10003, 10004), FailureKind.NO_CHANNEL),
    **dict.fromkeys((160006, 160007), FailureKind.FULL),
    **dict.fromkeys((10015, 10062, 50027), FailureKind.EXPIRED),
    40060: FailureKind.ANSWERED,
}
_BY_STATUS = {
    401: FailureKind.EXPIRED,
    403: FailureKind.FORBIDDEN,
    404: FailureKind.MISSING,
    429: FailureKind.DOUBTFUL,
}
_NAME = re.compile(r"\w{1,60}", re.ASCII)
_MOST_FIELDS = 5


class Undelivered(Exception):
    """A request to Discord failed.

    Its words are safe to log: they give Discord's code and the fields that it blames, never their values.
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

    @property
    def may_blame_emoji(self) -> bool:
        """Whether the message was invalid, with no field named or an emoji among them."""
        is_named = not self.fields or any("emoji" in field.lower() for field in self.fields)
        return self.failure_kind is FailureKind.INVALID and is_named


def failure_of(status: int, answer: Mapping[str, object]) -> Undelivered:
    """`answer` is the JSON that came with an HTTP status other than success."""
    code = answer.get("code")
    code = code if isinstance(code, int) else 0
    by_status = FailureKind.DOUBTFUL if status >= 500 else _BY_STATUS.get(status, FailureKind.INVALID)
    reason = f"HTTP {status}, code {code}"
    if code:
        # Discord's fixed wording for that code comes first. The rest may quote what was sent.
        reason += ": " + re.split(r"[\n:]", str(answer.get("message", "")))[0][:100]
    fields = [*_blamed(answer.get("errors"), ())][:_MOST_FIELDS]
    return Undelivered(_BY_CODE.get(code, by_status), code, reason, fields=fields)


def _blamed(errors: object, path: tuple[str, ...]) -> Iterator[str]:
    """The fields that an error's body names, each as its path and Discord's codes for it."""
    for key, inner in errors.items() if isinstance(errors, Mapping) else ():
        if key == "_errors" and isinstance(inner, list):
            codes = [_name(entry.get("code")) for entry in inner if isinstance(entry, Mapping)]
            yield f"{'.'.join(path) or 'body'} [{', '.join(codes)}]"
        else:
            yield from _blamed(inner, (*path, _name(key)))


def _name(word: object) -> str:
    return word if isinstance(word, str) and _NAME.fullmatch(word) else "?"

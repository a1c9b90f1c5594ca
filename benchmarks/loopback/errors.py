"""Discord's error answers."""

from .model import Json

_ERRORS = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10013: (404, "Unknown User"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30008: (400, "Maximum number of emojis reached"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached."),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50109: (400, "The request body contains invalid JSON."),
    50240: (400, "You cannot remove this app's Entry Point command in a bulk update operation."),
    160004: (400, "A thread has already been created for this message"),
    160005: (403, "Thread is locked"),
    160006: (400, "Maximum number of active threads reached"),
    200001: (400, "Title was blocked by automatic moderation"),
}


class ApiError(Exception):
    """An answer other than success. Those with code 0 give their own status."""

    def __init__(self, code: int, *, status: int = 0, problem: str = "") -> None:
        self.code = code
        self.status, message = _ERRORS.get(code, (status, f"{status}: Error"))
        self.problem = problem
        self.forced = False  # by a fault
        self.body: Json = {"message": message, "code": code}
        if self.status == 429:
            self.body |= {"retry_after": 1.0, "global": False}
        super().__init__(problem or message)


def invalid(field: str, why: str) -> ApiError:
    """`field` may be a path, such as `components.0.content`."""
    error = ApiError(50035, problem=f"{field}: {why}")
    errors: Json = {"_errors": [{"code": "INVALID", "message": why}]}
    for name in reversed(field.split(".")):
        errors = {name: errors}
    error.body["errors"] = errors
    return error

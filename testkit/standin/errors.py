"""Discord's refusals, as it words them."""

from functools import partial

INVALID_FORM = 50035
REQUIRED = "BASE_TYPE_REQUIRED", "This field is required"


class ApiError(Exception):
    """`fields` holds (path, code, message) for each bad field of a form."""

    def __init__(self, status, code, message, fields=()):
        super().__init__(message)
        self.status, self.code, self.message, self.fields = status, code, message, list(fields)

    def __str__(self):
        named = (f"{'.'.join(map(str, path))}: {message}" for path, _, message in self.fields)
        return " | ".join([self.message, *named])

    def within(self, field):
        """The same refusal, of a form that was wrapped in this field."""
        self.fields = [((field, *path), *rest) for path, *rest in self.fields]
        return self

    def json(self):
        errors = {}
        for path, code, message in self.fields:
            node = errors
            for step in path:
                node = node.setdefault(str(step), {})
            node.setdefault("_errors", []).append({"code": code, "message": message})
        return {"code": self.code, "message": self.message} | ({"errors": errors} if errors else {})


class TooLarge(ApiError):
    """Reported in discord-api-docs, not documented: a bare 500, which names no field."""

    def __init__(self):
        super().__init__(500, 0, "500: Internal Server Error")


def invalid(path="components.0", code="BASE_TYPE_INVALID", message="Invalid value"):
    return ApiError(400, INVALID_FORM, "Invalid Form Body", [(path.split("."), code, message)])


unauthorized = partial(ApiError, 401, 0, "401: Unauthorized")
unknown_channel = partial(ApiError, 404, 10003, "Unknown Channel")
unknown_guild = partial(ApiError, 404, 10004, "Unknown Guild")
unknown_member = partial(ApiError, 404, 10007, "Unknown Member")
unknown_message = partial(ApiError, 404, 10008, "Unknown Message")
unknown_webhook = partial(ApiError, 404, 10015, "Unknown Webhook")
unknown_interaction = partial(ApiError, 404, 10062, "Unknown interaction")
dms_too_fast = partial(ApiError, 403, 40003, "You are opening direct messages too fast.")
answered_already = partial(ApiError, 400, 40060, "Interaction has already been acknowledged.")
missing_access = partial(ApiError, 403, 50001, "Missing Access")
empty_message = partial(ApiError, 400, 50006, "Cannot send an empty message")
dms_closed = partial(ApiError, 403, 50007, "Cannot send messages to this user")
missing_permissions = partial(ApiError, 403, 50013, "Missing Permissions")
invalid_token = partial(ApiError, 401, 50027, "Invalid Webhook Token")
thread_archived = partial(ApiError, code=50083, message="Thread is archived")
entry_point_dropped = partial(
    ApiError,
    400,
    50240,
    "You cannot remove this app's Entry Point command in a bulk update operation. Please include "
    "the Entry Point command in your update request or delete it separately.",
)
reply_without_history = partial(
    ApiError, 403, 160002, "Cannot reply without permission to read message history"
)
thread_locked = partial(ApiError, 403, 160005, "Thread is locked")


class Form:
    """Gathers all that is wrong with a request, since Discord names every bad field at once."""

    def __init__(self):
        self.fields = []

    def require(self, condition, path, code, message):
        if not condition:
            self.fields.append((path, code, message))

    def length(self, value, path, least, most):
        """Of a text or a list. One that may be empty may also be left out."""
        size = len(value or ())
        if least <= size <= most:
            return
        if value is None:
            problem = REQUIRED
        elif least:
            problem = "BASE_TYPE_BAD_LENGTH", f"Must be between {least} and {most} in length."
        else:
            problem = "BASE_TYPE_MAX_LENGTH", f"Must be {most} or fewer in length."
        self.fields.append((path, *problem))

    def check(self):
        if self.fields:
            raise ApiError(400, INVALID_FORM, "Invalid Form Body", self.fields)

"""Rate limits. The global one is documented; the others are unpublished, so these are guesses."""

import time
from collections import defaultdict

from testkit.standin.world import age_of

GLOBAL = (50, 1.0)  # calls, seconds
PER_TOKEN = (5, 2.0)
PER_CHANNEL = {"POST": (5, 5.0), "PATCH": (5, 5.0), "DELETE": (5, 1.0)}
OLD_EDITS = (3, 10.0)  # in a channel, to messages over an hour old


class Bucket:
    """A window that opens with its first call."""

    def __init__(self, name, limit, seconds):
        self.name, self.limit, self.seconds = name, limit, seconds
        self.remaining, self.resets_at = limit, 0.0

    def take(self):
        """Counts a call, or raises `RateLimited`."""
        now = time.monotonic()
        if now >= self.resets_at:
            self.remaining, self.resets_at = self.limit, now + self.seconds
        if not self.remaining:
            raise RateLimited(self.resets_at - now, "global" if self.name == "global" else "user")
        self.remaining -= 1

    def shut(self, seconds):
        """Refuse every call for so long; 0 opens it again."""
        self.remaining, self.resets_at = 0, time.monotonic() + seconds

    def headers(self):
        left = max(self.resets_at - time.monotonic(), 0)
        return {
            "X-RateLimit-Bucket": self.name,
            "X-RateLimit-Limit": str(self.limit),
            "X-RateLimit-Remaining": str(self.remaining),
            "X-RateLimit-Reset": f"{time.time() + left:.3f}",
            "X-RateLimit-Reset-After": f"{left + 0.001:.3f}",
        }


class RateLimited(Exception):
    code, message = 0, "You are being rate limited."

    def __init__(self, wait, scope):
        self.wait, self.scope = round(wait + 0.001, 3), scope

    def json(self):
        return {
            "code": self.code,
            "message": self.message,
            "retry_after": self.wait,
            "global": self.scope == "global",
        }

    def headers(self):
        headers = {"Retry-After": str(int(self.wait) + 1), "X-RateLimit-Scope": self.scope}
        return headers | ({"X-RateLimit-Global": "true"} if self.scope == "global" else {})


class TooManyOldEdits(RateLimited):
    code, message = 30046, "Maximum number of edits to messages older than 1 hour reached."


class Limits:
    def __init__(self):
        self.overall = Bucket("global", *GLOBAL)
        self.buckets = {}
        self.haste = 1  # the guessed windows pass this many times as fast
        self.old_edits = defaultdict(lambda: Bucket("old-edits", *OLD_EDITS))  # by channel

    def count_edit(self, message):
        """No header foretells this limit."""
        if age_of(message.id) > 3600:
            try:
                self.old_edits[message.channel].take()
            except RateLimited as limited:
                raise TooManyOldEdits(limited.wait, "shared") from None

    def bucket_for(self, method, path_values):
        if "channel" in path_values and method in PER_CHANNEL:
            name, owner, size = f"messages-{method}", path_values["channel"], PER_CHANNEL[method]
        elif "token" in path_values and "interaction" not in path_values:
            name, owner, size = "webhook", path_values["token"], PER_TOKEN
        else:
            return None
        if (name, owner) not in self.buckets:
            self.buckets[name, owner] = Bucket(name, size[0], size[1] / self.haste)
        return self.buckets[name, owner]

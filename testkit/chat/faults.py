"""Making SimCord answer with Discord's errors."""


def fail(world, method, path, status, code, times=None):
    """Make these calls fail, and return how many calls have been made so far."""
    world.env.inject_error(method, path, status=status, code=code, times=times)
    return len(world.env.http_requests)

import logging

import pytest


class Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(record)


@pytest.fixture(autouse=True)
def logged_errors(request):
    """The bot survives its own bugs by logging them, so an ERROR record fails the test."""
    errors = Errors()
    logging.getLogger().addHandler(errors)
    yield errors.records
    logging.getLogger().removeHandler(errors)
    if "expected_errors" not in request.fixturenames:
        assert not errors.records, "\n".join(map(errors.format, errors.records))


@pytest.fixture
def expected_errors(logged_errors):
    return logged_errors

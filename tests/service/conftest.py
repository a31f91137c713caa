"""The use cases alone: no Discord, and a clock that the test turns."""

import pytest

from tests.service.evening import open_evening
from tests.tables.dealer import dealer  # noqa: F401


@pytest.fixture
async def evening(new_database, dealer):  # noqa: F811
    async with open_evening(new_database, dealer) as evening:
        yield evening


@pytest.fixture
def app(evening):
    return evening.app

import pytest

from testkit.dealer import WINNING
from testkit.positions import wall_with
from testkit.tournaments import Hall


@pytest.fixture
async def hall(evening):
    hall = Hall(evening)
    await hall.open()
    return hall


@pytest.fixture
def quick(dealer):
    """Whoever starts a hand can finish it at once."""
    dealer.stacked = [wall_with([WINNING])] * 20


@pytest.fixture
def four(world, ada, bora, can):
    return [ada, bora, can, world.person("Deniz")]

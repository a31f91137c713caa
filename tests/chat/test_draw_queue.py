"""The order in which messages go out, and screens that are not sent again."""

import asyncio

from okeybot.chat.draw_queue import DrawQueue, Priority
from okeybot.core.tasks import BackgroundTasks
from testkit.chat.scope import as_bot
from testkit.chat.world import messages_of


async def test_answers_go_first_and_public_pictures_last():
    queue, order = DrawQueue(BackgroundTasks()), []

    async def draw(name, priority):
        await queue.wait(name, priority)
        order.append(name)

    waiting = {
        "table": Priority.PUBLIC,
        "tapped": Priority.WAITING,
        "waiting": Priority.WAITING,
        "turn": Priority.CALL,
    }
    drawing = asyncio.gather(*(draw(*each) for each in waiting.items()))
    await asyncio.sleep(0)
    queue.promote("tapped", Priority.ANSWER)
    await drawing
    assert order == ["tapped", "turn", "waiting", "table"]


async def test_a_screen_that_would_be_the_same_is_not_sent(world, ada, bora):
    await world.seat(ada, bora)
    messages, calls = messages_of(world.bot)[world.table.id], len(world.env.http_requests)
    async with as_bot(world):
        for message in (messages.public, *messages.racks.values()):
            message.refresh()
    assert world.env.http_requests[calls:] == []

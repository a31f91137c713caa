"""The order in which messages are drawn and sent, when there are more than the core can serve."""

import asyncio
from collections.abc import Callable
from enum import IntEnum, auto

from okeybot.chat.ui.parts import Screen
from okeybot.core.tasks import BackgroundTasks

MOST_IN_THREADS = 2  # more would only take the interpreter from the loop, which answers taps


class Priority(IntEnum):
    ANSWER = auto()  # to a tap
    CALL = auto()  # someone must see it to go on, such as a rack on their turn
    WAITING = auto()  # a rack whose player is waiting for the others
    PUBLIC = auto()


class DrawQueue:
    """Lets one message go on in each pass of the event loop, the most pressing first.

    Taps are read between any two, so they never queue behind screens. When the core is full, the
    lower priorities wait, and their updates merge. People tap only once they are shown their turn,
    so play slows down to what the machine can do.
    """

    def __init__(self, tasks: BackgroundTasks) -> None:
        self._tasks = tasks
        self._waiting: dict[Priority, dict[object, asyncio.Future[None]]] = {
            p: {} for p in Priority
        }
        self._in_threads: set[asyncio.Future[Screen]] = set()
        self._serving = False

    async def wait(self, message: object, priority: Priority) -> None:
        turn = self._waiting[priority][message] = asyncio.get_running_loop().create_future()
        if not self._serving:
            self._serving = True
            self._tasks.start(self._serve())
        await turn

    def promote(self, message: object, priority: Priority) -> None:
        """Move a message up, if it is waiting at a lower priority."""
        for other, waiting in self._waiting.items():
            if other > priority and message in waiting:
                self._waiting[priority][message] = waiting.pop(message)

    async def in_thread(self, screen: Callable[[], Screen]) -> Screen:
        """Draw a screen that may take long."""
        drawing = asyncio.get_running_loop().run_in_executor(None, screen)
        self._in_threads.add(drawing)
        drawing.add_done_callback(self._in_threads.discard)
        return await drawing

    async def _serve(self) -> None:
        try:
            while waiting := next(filter(None, self._waiting.values()), None):
                if not (turn := waiting.pop(next(iter(waiting)))).done():
                    turn.set_result(None)
                await asyncio.sleep(0)
                if len(self._in_threads) >= MOST_IN_THREADS:
                    await asyncio.wait(self._in_threads, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._serving = False

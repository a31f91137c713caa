"""Screens as a phone shows them: on SimCord's page in Chromium, 390 px wide."""

import re
from copy import copy
from dataclasses import replace
from functools import cache
from io import BytesIO

import discord
import simcord
from PIL import Image
from playwright.async_api import async_playwright

from okeybot.chat.ui.parts import Picture
from testkit.demo.visitor import CHROMIUM, OFFLINE

TALLEST = 700  # px
_AT_ONCE = 50  # messages on one page: SimCord shows no more
_MEASURE = """(messages, sizes) => messages.map((message, place) => {
    const pictures = message.querySelectorAll("img.gallery-image");
    sizes[place].forEach((size, number) => pictures[number].style.aspectRatio = size.join(" / "));
    const rows = new Map();
    for (const button of message.querySelectorAll("button.component-button, a.component-button")) {
        const row = button.closest(".component-row") ?? button.parentElement;
        const top = Math.round(button.getBoundingClientRect().top);
        rows.set(row, (rows.get(row) ?? new Set()).add(top));
    }
    const wraps = [...rows.values()].some(tops => tops.size > 1);
    return [Math.round(message.getBoundingClientRect().height), wraps];
})"""


async def measure(screens, folder=None):
    """Each screen's height and whether a row of its buttons wraps, by name.

    With a folder, each is photographed too.
    """
    names, sizes = list(screens), [_picture_sizes(screen) for screen in screens.values()]
    if not folder:
        screens = {name: _with_blank_pictures(screen) for name, screen in screens.items()}
    client, found = discord.Client(intents=discord.Intents(guilds=True)), {}
    async with simcord.run(client) as env, async_playwright() as playwright:
        server = env.create_guild()
        viewer = server.add_member(env.create_user("Ada"))
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = await browser.new_page(viewport={"width": 390, "height": 1500 if folder else 500})
        for first in range(0, len(names), _AT_ONCE):
            some, channel = names[first : first + _AT_ONCE], server.create_text_channel("okey")
            await env.settle()
            for name in some:
                await client.get_channel(channel.id).send(**screens[name].to_send())
            async with env.preview(channel, viewers=[viewer], layout="channel") as preview:
                await page.goto(preview.url)
                await page.wait_for_function("() => window.simcordPreview?.ready", timeout=120_000)
                messages = page.locator("article.channel-message")
                measured = await messages.evaluate_all(_MEASURE, sizes[first : first + _AT_ONCE])
                found |= zip(some, measured, strict=True)
                for place, name in enumerate(some if folder else ()):
                    file = re.sub(r"\W+", "-", name)
                    await messages.nth(place).screenshot(path=folder / f"{file}.png")
                await page.goto("about:blank")
    return found


def _picture_sizes(screen):
    pictures = (part for part in screen.parts if isinstance(part, Picture))
    return [Image.open(BytesIO(each.png)).size for each in pictures]


def _with_blank_pictures(screen):
    """SimCord starts a process for each distinct picture, so one is stretched to each shape."""
    blank = copy(screen)
    blank.parts = [
        replace(part, png=_blank()) if isinstance(part, Picture) else part for part in screen.parts
    ]
    return blank


@cache
def _blank():
    Image.new("1", (720, 360)).save(png := BytesIO(), "PNG")
    return png.getvalue()


def faults(name, height, wraps):
    """What keeps a screen from fitting a phone. A sample named `scrolls:…` may be taller."""
    if height > TALLEST and "scrolls:" not in name:
        yield f"{height} px tall"
    if wraps:
        yield "a row of buttons wraps"

"""`python -m testkit.demo.screenshot [FILE]` makes docs/screenshot.png again."""

import sys
from io import BytesIO
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps

from testkit.demo.visitor import ROOT, Visitor, open_browser

with TemporaryDirectory() as folder, open_browser() as browser:
    you = Visitor(browser, {"width": 620, "height": 1100}, device_scale_factor=1.5)
    with you.visit(folder, "pretty"):
        you.command("start")
        you.tap("Start")
        for _turn in range(4):
            you.throw_last()
            you.draw()
        you.page.mouse.move(0, 0)
        you.page.evaluate("document.activeElement.blur()")
        shot = Image.open(BytesIO(you.last.screenshot())).convert("RGB")

file = sys.argv[1] if sys.argv[1:] else ROOT / "docs/screenshot.png"
shot = ImageOps.expand(shot, (0, 18), fill=shot.getpixel((shot.width - 1, shot.height // 2)))
shot.quantize(kmeans=1).save(file, optimize=True)

"""`python -m testkit.demo.screenshot` makes docs/screenshot.png again."""

from io import BytesIO
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps

from testkit.demo.visitor import ROOT, Visitor, open_browser, running_demo

with (
    TemporaryDirectory() as folder,
    open_browser() as browser,
    running_demo(folder, "screenshot") as url,
):
    you = Visitor(browser, url, {"width": 620, "height": 1100}, device_scale_factor=1.5)
    you.command("start")
    you.tap("Start")
    you.throw("yellow", 1)
    for _turn in range(3):
        you.draw()
        you.throw_last()
    you.draw()
    you.page.mouse.move(0, 0)
    you.page.evaluate("document.activeElement.blur()")
    shot = Image.open(BytesIO(you.last.screenshot())).convert("RGB")
    shot = ImageOps.expand(shot, (0, 18), fill=shot.getpixel((shot.width - 1, shot.height // 2)))
    shot.quantize(kmeans=1).save(ROOT / "docs/screenshot.png", optimize=True)

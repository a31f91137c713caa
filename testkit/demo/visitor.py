"""A real demo process, and someone who uses its page in Chromium."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
ROOT = Path(__file__).parents[2]
PHONE = {"width": 390, "height": 844}
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def open_browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@contextmanager
def running_demo(folder, walls, *options):
    """Yields the address that it opens. Afterwards Ctrl-C must stop it without a complaint."""
    process = subprocess.Popen(
        [sys.executable, "-m", "testkit.demo.stacked", folder, walls, *options],
        cwd=ROOT,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""},  # or each start compiles the bot again
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    try:
        printed = ""
        for line in process.stdout:
            if line.startswith("Browser: "):
                break
            printed += line
        else:
            raise AssertionError(process.stderr.read())
        url = line.split()[1]
        assert url.startswith("http://127.0.0.1:")
        assert url in printed
        assert "/okey start" in printed
        yield url
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does, to its children too
        complaints = process.communicate(timeout=60)[1]
        assert (process.returncode, complaints) == (0, "")
    finally:
        process.kill()
        process.communicate()


class Visitor:
    def __init__(self, browser, viewport=PHONE, **traits):
        self.page = browser.new_page(viewport=viewport, **traits)
        self.page.set_default_timeout(60_000)
        self.messages = self.page.locator("article.channel-message")

    @contextmanager
    def visit(self, folder, walls, *options):
        """Start a demo, and keep its page open until it stops."""
        with running_demo(folder, walls, *options) as url:
            self.page.goto(url)
            self.page.wait_for_function("() => window.simcordPreview?.ready")
            yield
            self.page.goto("about:blank")

    @property
    def last(self):
        return self.messages.last

    @contextmanager
    def _action(self):
        before = self.page.evaluate("simcordPreview.publishedRevision")
        yield
        done = "before => simcordPreview.publishedRevision > before && simcordPreview.ready"
        try:
            self.page.wait_for_function(done, arg=before)
        except Error as error:
            fields = "[p.ready, p.publishedRevision, p.pendingAction, p.lastAction, p.diagnostics]"
            error.add_note(str(self.page.evaluate(f"(p => {fields})(simcordPreview)")))
            raise

    def command(self, name):
        """As the welcome message says."""
        self.page.fill("#channel-composer-input", f"/okey {name}")
        self.page.wait_for_function("() => simcordPreview.commandPicker.entryKeys.length")
        self.page.keyboard.press("Enter")
        with self._action():
            self.page.click("#send-message")

    def tap(self, label):
        """The lowest button with this label, which may go on with a number."""
        text = re.compile(rf"^{label}( [+−]?\d+.*)?$")
        self._click(self.messages.locator("button.component-button", has_text=text).last)

    def draw(self):
        """Unless Quick draw has done it."""
        if self.last.get_by_role("button", name="Draw", exact=True).is_enabled():
            self.tap("Draw")

    def throw_last(self):
        self._click(self.last.locator("button.component-button:has(img)").last)

    def choose(self, label):
        """In the lowest menu."""
        self.last.get_by_role("combobox").last.click()
        self._click(self.page.get_by_role("option", name=label).last)

    def become(self, name):
        with self._action():
            self.page.select_option("#viewer-picker", label=name)

    def _click(self, locator):
        with self._action():
            locator.click()

    def check_pictures(self):
        """The last message's picture and emojis have loaded, and nothing is cut off."""
        widths = self.last.locator("img").evaluate_all("all => all.map(img => img.naturalWidth)")
        assert widths
        assert all(widths)
        assert "<:" not in self.last.inner_text()
        for part in (self.last, self.page.locator("html")):
            assert part.evaluate("part => part.scrollWidth <= part.clientWidth")

    def photograph(self, path):
        self.last.evaluate("message => message.scrollIntoView(false)")
        self.page.screenshot(path=path)

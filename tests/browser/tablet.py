"""A tablet on plain HTTP. It reaches the table by a host name, since localhost would be a secure origin."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests import needs

HOST = "pigasus.test"
LANDSCAPE, PORTRAIT, PHONE = (1024, 768), (768, 1024), (375, 667)
PATIENCE_MS = 90_000
"""Sheets and photos are read at a low priority, and so are slow beside other tests' browsers."""

expect.set_options(timeout=PATIENCE_MS)

# Headless Chromium has no voices, so this notes what it was asked to say, and each note that it played.
EARS = """
window.said = [];
window.notes = 0;
speechSynthesis.speak = ({ text, lang }) => text && said.push({ text, lang });
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { notes += 1; start.call(this, at); };
"""

# The page takes a leap of its clock for sleep, and drops what it has missed. A busy machine must cause none.
CLOCK = """
window.clock = { mayLeap: false, stopsAt: null };
{
  const realNow = Date.now;
  let realMs = realNow(), pageMs = realMs;
  Date.now = () => {
    const stepMs = realNow() - realMs;
    realMs += stepMs;
    const stopped = clock.stopsAt && said.slice(clock.from).some(({ text }) => text.includes(clock.stopsAt));
    if (!stopped) pageMs += clock.mayLeap ? stepMs : Math.min(stepMs, 300);
    return pageMs;
  };
  setInterval(Date.now, 100);
}
"""
TOPMOST = "xpath=(//*[@role='dialog'])[last()] | //body[not(.//*[@role='dialog'])]"


def launch(playwright):
    """A Chromium that knows no host name but the table's."""
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
    return playwright.chromium.launch(executable_path=needs.chromium(), args=[*flags, "--disable-gpu"])


class Tablet:
    """`page` is Playwright's. Animations are off unless `motion` is asked for: they cost CPU."""

    def __init__(self, browser, port, language="en", size=LANDSCAPE, touch=False, motion=False):
        self.address = f"http://{HOST}:{port}/"
        self.problems = []
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            locale={"en": "en-GB", "de": "de-DE", "fr": "fr-FR"}[language],
            has_touch=touch,
            reduced_motion="no-preference" if motion else "reduce",
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(EARS + CLOCK)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.problems.append(f"thrown: {error.stack}"))
        self.page.on("console", self._logged)
        self.page.on("request", self._asked)
        self.page.on("response", self._answered)

    def _logged(self, message):
        # A refusal or a lost connection is logged by the browser itself, and is no fault of the page.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.problems.append(f"logged: {message.text}")

    def _asked(self, request):
        if not request.url.removeprefix("blob:").startswith((self.address, "data:")):
            self.problems.append(f"asked another host: {request.url}")

    def _answered(self, response):
        is_file = not urlsplit(response.url).path.startswith("/api/")
        if response.status >= 500 or (is_file and response.status >= 400):
            self.problems.append(f"{response.status}: {response.url}")

    def open(self, route="", start=True):
        self.page.goto(self.address + route)
        if start:
            self.start()

    def start(self):
        self.page.locator(".start .button.primary").click()

    def close(self):
        self.context.close()

    def tap(self, name, exact=True):
        """The button or link of that name, in the topmost dialog if one is open."""
        within = self.page.locator(TOPMOST)
        named = {"name": name, "exact": exact}
        within.get_by_role("button", **named).or_(within.get_by_role("link", **named)).click()

    @contextmanager
    def stopping_at(self, words):
        """The page's clock stands still once it says these words, so that what it then shows stays."""
        self.page.evaluate("stopsAt => Object.assign(clock, { stopsAt, from: said.length })", words)
        yield
        self.page.evaluate("clock.stopsAt = null")

    def choose_language(self, code):
        """By the flags alone, as a child does."""
        self.page.locator('[data-opens="languages"]').first.click()
        self.page.locator(f'[data-language="{code}"]').click()
        expect(self.page.locator(".tiles.languages")).to_have_count(0)

    def enter_pin(self, pin):
        for key in [*pin, "OK"]:
            self.page.locator(".pin-pad").get_by_role("button", name=key, exact=True).click()

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def said(self):
        return [sentence["text"] for sentence in self.page.evaluate("said")]

    def hears(self, words):
        for _ in range(PATIENCE_MS // 50):
            if any(words in sentence for sentence in self.said()):
                return
            self.page.wait_for_timeout(50)
        raise AssertionError(f"Never said {words!r}, only {self.said()}")

    def words(self):
        """All that it shows, tells a screen reader, or has said."""
        shown = self.page.evaluate(
            """() => [document.body.innerText, ...["aria-label", "alt", "title", "placeholder"].flatMap(
                name => [...document.querySelectorAll(`[${name}]`)].map(e => e.getAttribute(name)))]"""
        )
        return "\n".join(shown + self.said())

    def serious_findings(self):
        """What axe finds serious or critical on the screen as it is."""
        # Preloading would copy stylesheets inline, which the page's policy forbids.
        violations = (
            Axe()
            .run(self.page, options={"resultTypes": ["violations"], "preload": False})
            .response["violations"]
        )
        return [
            f"{violation['id']}: {node['html']}"
            for violation in violations
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]

"""Checks that what is drawn can be seen on a small phone, held either way."""

SMALL_PHONES = ((320, 568), (667, 375))

# A round thing has no corners, so each is probed at its centre and near the middle of each edge.
FAULTS = """async selector => {
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    const found = [...document.querySelectorAll(selector)];
    const fault = (element) => {
        const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
        if (!width || !height) return "not drawn";
        if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) return "out of view";
        const cover = [[0.5, 0.5], [0.15, 0.5], [0.85, 0.5], [0.5, 0.15], [0.5, 0.85]]
            .map(([x, y]) => document.elementFromPoint(left + x * width, top + y * height))
            .find((topmost) => !element.contains(topmost));
        if (cover) return `covered by ${cover.outerHTML.slice(0, 80)}`;
        const words = element.matches(".pigs-message, .pigs-name, .bubble-words");
        const [wider, higher] = [element.scrollWidth - width, element.scrollHeight - height];
        return words && Math.max(wider, higher) > 2 ? "cut" : null;
    };
    const missing = selector.split(",").filter((part) => !document.querySelector(part));
    return [
        ...missing.map((part) => `missing: ${part}`),
        ...found.filter(fault).map((element) => `${fault(element)}: ${element.outerHTML.slice(0, 120)}`),
    ];
}"""


def assert_all_in_view(tablet, selector):
    """Each part of the selector finds something, and all of that is on the screen, uncovered and uncut."""
    for width, height in SMALL_PHONES:
        tablet.page.set_viewport_size({"width": width, "height": height})
        assert tablet.page.evaluate(FAULTS, selector) == [], f"at {width} x {height}"

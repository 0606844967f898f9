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

# Words that stick out sideways: of the screen, of their button or tile, or of a box that hides the rest.
CUT_WORDS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const cut = [];
    while (texts.nextNode()) {
        const range = document.createRange();
        range.selectNode(texts.currentNode);
        const { left, right, width } = range.getBoundingClientRect();
        // What is only for a screen reader is kept in a box of one pixel.
        if (!width || texts.currentNode.parentElement.getBoundingClientRect().width <= 1) continue;
        for (let box = texts.currentNode.parentElement; box; box = box.parentElement) {
            const hides = getComputedStyle(box).overflowX !== "visible";
            const limits = hides || box.matches("body, .button, .tile");
            const room = box.getBoundingClientRect();
            if (limits && (left < room.left - 1 || right > room.right + 1)) cut.push(texts.currentNode.data);
        }
    }
    return [...new Set(cut)];
}"""


def assert_all_in_view(tablet, selector):
    """Each part of the selector finds something, and all of that is on the screen, uncovered and uncut."""
    for width, height in SMALL_PHONES:
        tablet.page.set_viewport_size({"width": width, "height": height})
        assert tablet.page.evaluate(FAULTS, selector) == [], f"at {width} x {height}"

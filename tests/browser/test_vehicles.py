"""A teacher's sheet of vehicles becomes a game, in which nothing reminds of the animals."""

from playwright.sync_api import expect

from tests.animal_words import about_animals
from tests.browser.pigs_table import card, expect_holder, expect_phase, expect_pigs

LONG = "Is driven by somebody with a special licence for "
SHEET = f"""\
Name,Has wheels,Floats,Has an engine?,<b>Rails</b>,{LONG}lorries,{LONG}buses
Bus,x,,x,,,x
Tipper,x,,x,,x,
Tram,x,,x,x,,
Hovercraft,,x,x,,,
Rickshaw,x,,,,,
Pedalo,,x,,,,
"""
TRAITS, *ROWS = (line.split(",") for line in SHEET.splitlines())

# Notes whatever the page shows, however briefly: its words, those for a screen reader, and its pictures.
EYES = """() => {
    window.seen = new Set();
    const look = () => {
        const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        while (texts.nextNode()) seen.add(texts.currentNode.data);
        for (const name of ["aria-label", "alt", "title", "src"])
            document.body.querySelectorAll(`[${name}]`).forEach((e) => seen.add(e.getAttribute(name)));
    };
    const all = { subtree: true, childList: true, attributes: true, characterData: true };
    const inGame = () => document.querySelector(".pigs") && look();
    new MutationObserver(inGame).observe(document.body, all);
    said.length = 0;
}"""


def test_a_sheet_of_vehicles_is_played_with_no_word_about_animals(demo, open_tablet, tmp_path):
    (tmp_path / "Vehicles.csv").write_text(SHEET)
    demo.api("PUT", "/api/games/pigs/rules", {"quiet-ms": 600_000})
    demo.set_pin("2468")
    tablet = open_tablet(demo, "#/cards")
    page = tablet.page
    tablet.tap("Many at once")
    page.locator("input[type=file]").last.set_input_files(tmp_path / "Vehicles.csv")
    tablet.enter_pin("2468")
    tablet.tap("Make it a new topic")
    tablet.tap("Import")
    tablet.sees("Hovercraft")

    tablet.tap("Pigasus")
    tablet.tap("Vehicles")
    expect(page.get_by_role("button", name="Vehicles", pressed=True)).to_be_visible()
    page.locator('[data-seat="green"]').click()
    tablet.tap("Swap")
    tablet.tap("Panda")
    tablet.tap("7")
    for seat, name in {"red": "Ada", "green": "Ben"}.items():
        page.locator(f'[data-seat="{seat}"]').click()
        page.get_by_label("Name", exact=True).fill(name)
        tablet.tap("Done")
        expect(page.locator(f'[data-seat="{seat}"]')).to_contain_text(name)
    page.evaluate(EYES)
    tablet.tap("Play")

    expect_phase(tablet, "round")
    dealt = demo.state()["game"]["view"]["animal"]
    pigs = next(game for game in demo.api("GET", "/api/games") if game["id"] == "pigs")
    name = next(piece["names"]["en"] for piece in pigs["pieces"] if piece["id"] == dealt)
    pads = {pad["names"]["en"]: id for id, pad in pigs["pads"].items()}
    answers = dict(zip(TRAITS, next(row for row in ROWS if row[0] == name), strict=True))
    right, wrong = (next(trait for trait in TRAITS[1:] if answers[trait] == mark) for mark in ("x", ""))
    tablet.hears(name)
    expect(card(tablet, "centre")).to_have_accessible_name(name)
    expect(card(tablet, pads["<b>Rails</b>"])).to_contain_text("<b>Rails</b>")
    for end in ("lorries", "buses"):
        expect(card(tablet, pads[LONG + end])).to_contain_text(end)
    expect(page.locator(".pigs-board .spare")).to_have_count(17 - 6)

    tablet.tap("Play for Ada")
    card(tablet, pads[right]).click()
    expect_holder(tablet, pads[right], "red")
    tablet.tap("Play for Ben")
    card(tablet, pads[wrong]).click()
    expect_holder(tablet, pads[wrong], "green")
    tablet.tap("The parent’s hand")
    tablet.enter_pin("2468")
    tablet.sees("Tap the place that needs correcting.")
    page.keyboard.press("Escape")
    assert tablet.serious_findings() == []
    tablet.tap("End round")
    tablet.hears(f"{right}? Yes! A pig for Ada.")
    tablet.hears(f"{wrong.rstrip('?')}? No.")
    tablet.hears("Ada has 1, Ben has 0.")
    expect_pigs(tablet, red=1, green=0)
    tablet.sees("Round 2 of 5")

    shown = "\n".join(page.evaluate("[...seen]"))
    assert "unknown-card" in shown
    assert about_animals("\n".join([shown, *tablet.said()])) == set()

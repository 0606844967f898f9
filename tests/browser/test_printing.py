import io

from pypdf import PdfReader


def test_a_parent_prints_two_of_a_topics_cards(demo, open_tablet):
    tablet = open_tablet(demo, "#/parent/paper")
    for name in ("Shapes", "All 24", "Sleepy star", "Happy circle", "Only these: 2"):
        tablet.tap(name)
    tablet.sees("2 of 24")
    assert tablet.serious_findings() == []

    tablet.page.evaluate("() => { window.open = (address) => (window.opened = address); }")
    tablet.tap("Shapes – cards", exact=False)
    address = tablet.page.wait_for_function("() => window.opened").json_value()
    front, _back = PdfReader(io.BytesIO(demo.client.get(address).content)).pages
    assert front.extract_text().split()[:5] == ["Happy", "circle", "Sleepy", "star", "Shapes"]

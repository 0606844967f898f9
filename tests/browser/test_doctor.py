"""The doctor on the tablet, with faults given to the demo."""

import json

from playwright.sync_api import expect


def test_a_parent_sees_a_fault_and_a_chip_leaves_a_reader_out_and_downloads_the_report(
    start_demo, open_tablet
):
    demo = start_demo("--rig", "pi", "--fault", "dead 7")
    tablet = open_tablet(demo, "#/parent", language="de")
    tablet.tap("Doktor")
    tablet.sees("Der Leser an Platz 7 (Hub pi, Buchse J7) antwortet nicht.")

    demo.api("POST", "/api/sim/move", {"piece": "red-1", "position": 2})
    tablet.sees("1 Teil auf Platz 2 (Hub pi, Buchse J2)")
    expect(tablet.page.locator(".doctor .place.covered")).to_have_text("2")
    assert tablet.serious_findings() == []

    tablet.tap("Eingebaute Leser")
    tablet.tap("Eingebaut: Platz 7 (Hub pi, Buchse J7)")
    tablet.tap("Fertig")
    tablet.sees("Kein Fehler gefunden")

    with tablet.page.expect_download() as download:
        tablet.tap("Bericht herunterladen")
    report = json.loads(download.value.path().read_text())
    assert (report["healthy"], report["readers"][7]["fitted"]) == (True, False)

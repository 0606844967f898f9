"""German with no English left, and names that stay text."""

from playwright.sync_api import expect

from tests.browser.english import english_words, vocabulary
from tests.browser.pigs_table import expect_phase, put, turn

NAME = "<b>Ö'=1+1"


def test_a_game_in_german_has_no_english_left_and_an_awkward_name_stays_text(demo, open_tablet):
    english = english_words()
    demo.api("PUT", "/api/games/pigs/rules", {"quiet-ms": 600_000, "rounds": 1})
    tablet = open_tablet(demo, start=False)
    page = tablet.page
    tablet.sees("Tap to start")
    assert {"tap", "start"} & vocabulary(tablet.words()) & english

    def look(text):
        tablet.sees(text)
        assert vocabulary(tablet.words()) & english == set()
        expect(page.locator("b")).to_have_count(0)

    tablet.tap("Deutsch")
    look("Tippen und los")
    tablet.start()
    look("Mach mit")
    page.locator('[data-seat="green"]').click()
    look("Aussetzen")
    tablet.tap("Aussetzen")
    page.locator('[data-seat="blue"]').click()
    look("Such dir ein Gesicht aus")
    tablet.tap("Einhorn")
    look("Wie alt bist du")
    tablet.tap("Erwachsen")
    expect(page.locator(".seat:not(.free)")).to_have_count(2)
    page.locator('[data-seat="blue"]').click()
    page.get_by_label("Name").fill(NAME)
    tablet.tap("Fertig")
    tablet.tap("Hausregeln")
    look("eigene Regeln")
    tablet.tap("Fertig")
    tablet.tap("Igel")
    look("Spielanleitung")
    tablet.tap("Schließen")
    tablet.tap("Spielen")
    expect_phase(tablet, "waiting")
    look(NAME)

    turn(demo, "seal")
    put(demo, "blue-1", "fur")
    put(demo, "red-1", "fur")
    look("Blau war zuerst da. Rot, nimm deinen Chip zurück.")
    tablet.tap("Zielfoto")
    look("Vorsprung")
    tablet.tap("Schließen")
    tablet.tap("Die Elternhand")
    tablet.tap(f"{NAME}: Steigt aus")
    look(f"Steigt {NAME} ganz aus dem Spiel aus?")
    tablet.tap("Nein")
    tablet.tap("Schließen")
    with tablet.stopping_at("Das stimmt auch"):
        tablet.tap("Runde beenden")
        tablet.hears("Das stimmt auch")
        look("Weiter")
        tablet.tap("Weiter")
    expect_phase(tablet, "finished")
    look(f"{NAME} gewinnt!")
    assert {sentence["lang"] for sentence in page.evaluate("said")} == {"de-DE"}
    assert page.locator("html").get_attribute("lang") == "de"

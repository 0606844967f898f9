"""German and French with no English left, and names that stay text."""

from playwright.sync_api import expect

from tests.browser.english import english_words, vocabulary
from tests.browser.geometry import CUT_WORDS
from tests.browser.pigs_table import begin, expect_phase, put, turn
from tests.browser.tablet import PHONE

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

    tablet.choose_language("de")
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
    tablet.tap("Runde beenden")
    tablet.hears("Das stimmt auch")
    look(NAME)
    expect_phase(tablet, "finished")
    look(f"{NAME} gewinnt!")
    assert {sentence["lang"] for sentence in page.evaluate("said")} == {"de-DE"}
    assert page.locator("html").get_attribute("lang") == "de"


# Notes every wording that the start button has had, however briefly.
WORDINGS = """
window.wordings = new Set();
new MutationObserver(() => {
    const shown = document.querySelectorAll(".start .primary, .start [role=status]");
    shown.forEach((each) => wordings.add(each.textContent));
}).observe(document, { subtree: true, childList: true, characterData: true });
"""


def test_french_comes_without_a_flash_fits_a_phone_and_leaves_a_way_back(demo, open_tablet):
    english = english_words("fr")
    demo.api("PUT", "/api/language", {"language": "fr"})
    tablet = open_tablet(demo, start=False, size=PHONE)
    page = tablet.page
    page.add_init_script(WORDINGS)

    def look(text):
        tablet.sees(text)
        assert (text, vocabulary(tablet.words()) & english, page.evaluate(CUT_WORDS)) == (text, set(), [])

    # Without its catalogue the page works in English, and changes by itself once that comes.
    page.route("**/locale/fr.json", lambda route: route.abort())
    page.reload()
    tablet.sees("Tap to start")
    page.unroute("**/locale/fr.json")
    look("C’est parti")

    # A slow catalogue shows nothing in English first, whatever asks for a drawing.
    def slowly(route):
        page.evaluate("dispatchEvent(new Event('resize'))")
        route.continue_()

    page.route("**/locale/fr.json", slowly)
    page.reload()
    look("C’est parti")
    assert page.evaluate("[...wordings]") == ["C’est parti\u00a0!"]

    tablet.start()
    for route, text in {
        "": "Règles maison",
        "parent": "Pour les parents",
        "cards": "Plusieurs à la fois",
        "cards/animals/+": "Nom (Français)",
    }.items():
        page.evaluate("route => location.hash = route", f"#/{route}")
        look(text)
    page.get_by_label("Nom (Français)").fill("Écureuil volant")
    expect(page.get_by_label("Nom (Deutsch)")).to_have_attribute("placeholder", "Écureuil volant")
    page.get_by_label("Nom (Deutsch)").fill("Gleithörnchen")
    page.get_by_role("button", name="Enregistrer").first.click()
    page.get_by_label("Chercher").fill("ecureuil v")
    expect(page.locator(".card-tile")).to_have_count(1)
    card = next(each for each in demo.api("GET", "/api/cards")[0]["cards"] if not each["original"])
    assert card["typed_names"] == {"en": "", "de": "Gleithörnchen", "fr": "Écureuil volant"}

    begin(demo)
    page.evaluate("location.hash = '#/'")
    turn(demo, "seal")
    put(demo, "blue-1", "fur")
    put(demo, "red-1", "fur")
    tablet.tap("Photo-finish")
    look("Bleu a touché la carte en premier.")
    tablet.tap("Fermer")

    tablet.tap("Langue\u00a0: Français")
    look("Traduit par un modèle d’IA")
    marked = page.locator("[data-language]:has(.tile-mark)")
    expect(marked).to_have_text(["Deutsch", "Français"])
    assert tablet.serious_findings() == []
    page.locator('[data-language="de"]').click()
    tablet.sees("Runde beenden")
    assert demo.state()["language"] == "de"

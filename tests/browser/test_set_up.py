"""From blank tags to a finished game with nothing typed, and the parent's pages, in each language."""

from playwright.sync_api import expect

from tests.browser.english import english_words, vocabulary
from tests.browser.pigs_table import card, end_round_and_skip, expect_holder, expect_phase

GERMAN = {
    "Once more, please": "Bitte noch einmal",
    "Walk the ring": "Den Kreis ablaufen",
    "Start": "Anfangen",
    "Nothing happens": "Nichts passiert",
    "No answer: place 17": "Keine Antwort: Platz 17",
    "Done": "Fertig",
    "Tag the pieces": "Teile anlernen",
    "Put it there for me": "Leg es für mich hin",
    "of": "von",
    "Change it?": "Ändern?",
    "No, keep it": "Nein, lassen",
    "Let’s play": "Los geht’s",
    "Play": "Spielen",
    "Turn a card": "Karte aufdecken",
    "End round": "Runde beenden",
    "Skip": "Weiter",
}


def test_blank_tags_to_a_finished_game(start_demo, open_tablet):
    """It is played in German, and each screen is also looked at in English."""
    demo = start_demo("--blank")
    demo.api("PUT", "/api/games/pigs/rules", {"quiet-ms": 600_000, "rounds": 1})
    tablet = open_tablet(demo, language="de")
    english, word = english_words(), GERMAN.get

    def look(text):
        tablet.sees(word(text))
        assert vocabulary(tablet.words()) & english == set()
        demo.api("PUT", "/api/language", {"language": "en"})
        tablet.sees(text)
        assert tablet.serious_findings() == []
        demo.api("PUT", "/api/language", {"language": "de"})
        tablet.sees(word(text))

    tablet.enter_pin("2468")
    tablet.sees(word("Once more, please"))
    assert (vocabulary(tablet.words()) & english, tablet.serious_findings()) == (set(), [])
    tablet.enter_pin("2468")
    assert demo.until(lambda state: state["pin_set"])["language"] == "de"
    look("Walk the ring")
    tablet.tap(word("Walk the ring"))
    tablet.tap(word("Start"))
    look("Nothing happens")
    for number in range(17):
        demo.api("POST", "/api/sim/move", {"piece": "red-1", "position": number})
        demo.until(lambda state, number=number: len(state["walk"]["places"]) > number)
    tablet.tap(word("Nothing happens"))
    look("No answer: place 17")
    tablet.tap(word("Done"))

    tablet.page.get_by_role("link", name=word("Tag the pieces")).first.click()
    tablet.tap(word("Start"))
    for count in range(1, 22):
        tablet.tap(word("Put it there for me"))
        tablet.sees(f"{count} {word('of')} 54")
        if count == 2:
            demo.move("red-2", None)
            demo.move("red-1", "centre")
            look("Change it?")
            tablet.tap(word("No, keep it"))
    look("Let’s play")
    tablet.tap(word("Let’s play"))

    tablet.tap(word("Play"))
    tablet.tap(word("Turn a card"))
    expect_phase(tablet, "round")
    card(tablet, "tail").click()
    demo.until(lambda state: state["game"]["view"]["cards"].get("tail", {}).get("holder"))
    expect_holder(tablet, "tail", demo.state()["game"]["view"]["cards"]["tail"]["holder"])
    end_round_and_skip(tablet, word("End round"), word("Skip"))
    expect_phase(tablet, "finished")
    state = demo.state()
    assert (state["game"]["on_screen"], state["language"], state["walked"]) == (False, "de", True)


def test_the_parents_pages_are_guarded_accessible_and_in_german(demo, open_tablet):
    name = "<b>Ö'=1+1"
    demo.api("POST", "/api/players", {"name": name})
    demo.api("POST", "/api/pin", {"pin": "2468"})
    tablet = open_tablet(demo, "#/parent", language="de")
    english = english_words()
    pages = {
        "parent": "Für Eltern",
        "parent/timings": "Millisekunden",
        "parent/paper": "Adresse",
        "setup/tablet": "Adresse zeigen",
        "setup/replace": "Welches Teil",
        "setup/layout/pigs": "Tipp zwei Karten an",
        "parent/players": name,
    }
    for route, text in pages.items():
        tablet.page.evaluate("route => location.hash = route", f"#/{route}")
        tablet.sees(text)
        assert (route, vocabulary(tablet.words()) & english, tablet.serious_findings()) == (route, set(), [])

    tablet.tap(f"{name} ändern")
    tablet.tap("Panda")
    tablet.tap("Speichern")
    tablet.enter_pin("1111")
    tablet.sees("Das ist nicht die PIN.")
    assert demo.state()["players"][0]["face"] is None
    tablet.enter_pin("2468")
    demo.until(lambda state: state["players"][0]["face"] == "1F43C")
    expect(tablet.page.locator("b")).to_have_count(0)

    tablet.page.evaluate("location.hash = '#/doctor'")
    tablet.sees("Kein Fehler gefunden")
    assert (vocabulary(tablet.words()) & english, tablet.serious_findings()) == (set(), [])

    tablet.page.evaluate("location.hash = '#/setup/layout/pigs'")
    before = demo.api("GET", "/api/games")[0]["ring"]
    for number in (1, 2):
        tablet.page.locator(f'.setup-ring [data-position="{number}"]').click()
    expect(tablet.page.locator('.setup-ring [data-position="1"] img')).to_have_attribute(
        "src", f"/pictures/animals/trait-{before[2]}.svg"
    )

"""The scoreboard of a game that has no page of its own, played with the example game."""

from playwright.sync_api import expect

from tests.browser.pigs_table import ADA, BEN
from tests.games.example import install_snap


def test_the_example_game_is_played_on_screen_to_its_end(start_demo, open_tablet, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", install_snap(tmp_path)["PYTHONPATH"])
    demo = start_demo()
    tablet = open_tablet(demo, "#/setup/replace")
    expect(
        tablet.page.get_by_role("button", name="Red chip 1").and_(tablet.page.locator(".tile"))
    ).to_have_count(1)
    demo.api("POST", "/api/game", {"kind": "snap", "players": [ADA, BEN], "on_screen": True})
    tablet.tap("Pigasus")
    tablet.tap("Play for Ada")

    for score in (1, 2, 3):
        prompt = demo.state()["game"]["view"]["prompt"]["en"]
        tablet.hears(prompt)
        tablet.page.locator(".simple-ring").get_by_role("button", name=prompt, exact=True).click()
        expect(tablet.page.locator('[data-seat="red"] .simple-total')).to_have_text(str(score))
        if score == 1:
            tablet.hears("Ada has 1 point.")
            assert tablet.serious_findings() == []

    tablet.hears("Ada wins!")
    tablet.tap("Again")
    expect(tablet.page.locator(".simple-total")).to_have_text(["0", "0"])

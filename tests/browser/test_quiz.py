"""The quiz on a tablet."""

from playwright.sync_api import expect

from tests.browser.tablet import PHONE


def test_a_child_plays_the_quiz_on_the_bench_by_tapping_and_a_parent_takes_a_scoring_back(
    start_demo, open_tablet
):
    demo = start_demo("--rig", "bench")
    settings = {"topic": "numbers", "questions": "number-7:prime number-8:odd", "hear-out": False}
    demo.api(
        "POST",
        "/api/game",
        {"kind": "quiz", "players": [{"seat": "red", "name": "Mia"}], "settings": settings},
    )
    tablet = open_tablet(demo, size=PHONE)
    tablet.sees("Is 7 prime?")
    assert tablet.serious_findings() == []
    tablet.page.locator('[data-pad="yes"]').click()
    tablet.hears("The answer is yes. A pig for Mia.")
    expect(tablet.page.locator(".quiz-herd img")).to_have_count(1)

    tablet.sees("Is 8 odd?")
    tablet.tap("The parent’s hand")
    tablet.tap("Undo")
    tablet.tap("Take it back")
    expect(tablet.page.locator(".quiz-herd img")).to_have_count(0)
    tablet.tap("End the game now")
    tablet.tap("Yes")
    tablet.sees("The game is over.")
    assert "animal" not in tablet.words().lower()

    tablet.tap("Close")
    tablet.tap("New game")
    tablet.tap("Shapes")
    tablet.page.locator('.topic[aria-pressed="true"]', has_text="Shapes").wait_for()
    tablet.tap("Explore")
    expect(tablet.page.locator(".gallery .tile")).to_have_count(24 + 9)

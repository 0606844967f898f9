"""A disputed race, from the history to a file that replays."""

from pigasus.sim import replay, script

RACE = """game pigs
player red Mia
player blue Jonas
0 put seal centre
300 put red-1 fur
420 put blue-1 fur
500 press end-round
"""


def test_the_history_shows_a_races_margin_and_a_parent_downloads_the_report(
    start_demo, open_tablet, tmp_path
):
    (tmp_path / "race.table").write_text(RACE)
    demo = start_demo("--script", str(tmp_path / "race.table"))
    demo.until(lambda state: state["game"]["scores"]["red"])
    demo.set_pin("2468")
    tablet = open_tablet(demo, "#/history/game/1")
    tablet.sees("Mia before Jonas")
    tablet.sees("Ahead by 0.12 seconds.")
    assert tablet.serious_findings() == []

    tablet.tap("Report this game")
    with tablet.page.expect_download() as download:
        tablet.tap("Download")
        tablet.enter_pin("2468")
    again = replay.play(script.read(download.value.path()))
    assert (again.unmet, again.result()["scores"]) == ([], {"red": 1, "blue": 0})

"""A past game on the tablet: its races, and "Report this game"."""

from random import Random

from pigasus.games.seating import Player, Seating
from pigasus.sim import replay, script
from pigasus.sim.stage import Stage
from pigasus.store import Store
from tests.games.variants import OWN_WORD, add_own_topic
from tests.web.served import Unplugged, as_parent, served


def test_the_history_lists_the_races_that_counted_and_a_parent_downloads_a_script_that_replays(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(Unplugged, "links", property(lambda self: self), raising=False)
    with Store.open(tmp_path) as store:
        stage = Stage("ideal", store=store)
        stage.begin("pigs", Seating((Player("red", "Zebedee", 9), Player("blue", "Quirin", 5))))
        stage.put("seal", "centre")
        for piece, pad, at_ms in (("red-1", "fur", 500), ("blue-1", "fur", 509), ("red-2", "tail", 900)):
            stage.put(piece, pad, at_ms)
        stage.put("blue-2", "tail", 900)
        for command in ("end-round", "undo", "end-round"):
            stage.wait(2000)
            stage.press(command)
        stage.wait(2000)

    with served(real=True, directory=tmp_path) as client:
        parent = as_parent(client)
        races = client.get("/api/history/1").json()["races"]
        assert client.get("/api/history/1/report").status_code == 401
        assert client.get("/api/history/2/report", headers=parent).status_code == 404
        key = client.post("/api/links", json={"path": "/api/history/1/report"}, headers=parent).json()["key"]
        download = client.get(f"/api/history/1/report?link={key}")

    assert [tuple(race.values()) for race in races] == [
        ("seal", "fur", "red", "blue", "speed", [9, 9]),
        ("seal", "tail", "blue", "red", "younger", [0, 0]),
    ]
    assert download.headers["content-disposition"].startswith("attachment")
    again = replay.play(script.parse(download.text))
    assert (again.unmet, again.result()["scores"]) == ([], {"red": 1, "blue": 1})
    assert "Zebedee" not in download.text
    assert all(
        f"# == {title}" in download.text for title in ("The doctor's", "The rig file", "The latest wire")
    )


def test_the_download_of_a_game_on_an_own_topic_has_stand_ins_also_for_the_pads(tmp_path, monkeypatch):
    monkeypatch.setattr(Unplugged, "links", property(lambda self: self), raising=False)
    with Store.open(tmp_path) as store:
        deck = add_own_topic(store, 3, Random(0))
        Stage("ideal", store=store).begin(
            "pigs", Seating((Player("red", "Mia"), Player("blue", "Jo")), {"topic": deck.id})
        )
    with served(real=True, directory=tmp_path) as client:
        text = client.get("/api/history/1/report", headers=as_parent(client)).text
    assert OWN_WORD not in text
    assert "# 0 centre\n# 1 own-trait-1\n# 6 own-trait-2\n" in text

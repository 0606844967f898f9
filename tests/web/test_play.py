import pytest

from pigasus.games.registry import GAMES
from pigasus.service import lobby
from pigasus.service.taps import Tap, make_move
from pigasus.sim.stage import Stage
from tests.web.served import PLAYERS, as_parent, move, served, until


@pytest.fixture
def demo():
    with served() as client:
        yield client


def claim_fur(client):
    move(client, "seal", "centre")
    until(client, lambda state: state["game"]["view"]["animal"])
    move(client, "red-1", "fur")
    return until(client, lambda state: state["game"]["view"]["cards"].get("fur", {}).get("holder"))


def test_the_demo_goes_on_in_mid_round_with_the_same_data(tmp_path):
    with served(directory=tmp_path) as before:
        before.post("/api/game", json={"kind": "pigs", "players": PLAYERS})
        claim_fur(before)
    with served(directory=tmp_path) as after:
        assert after.get("/api/state").json()["virtual_table"]["lying"] == {"seal": "centre", "red-1": "fur"}
        after.post("/api/game/commands/end-round")
        assert after.get("/api/state").json()["game"]["scores"] == {"red": 1, "blue": 0}


def test_a_table_with_no_readers_plays_on_screen():
    with served(real=True) as table:
        game = {"kind": "pigs", "players": PLAYERS}
        until(table, lambda state: not state["readers_live"])
        assert table.post("/api/game", json=game).json()["error"] == "not-tagged"
        table.post("/api/game", json=game | {"on_screen": True})
        claim_fur(table)
        table.post("/api/game/commands/end-round")
        assert table.get("/api/state").json()["game"]["scores"]["red"] == 1


def test_taking_turns_the_computer_passes_for_itself_and_for_nobody_else():
    stage = Stage("ideal")
    service, seats = (
        stage.service,
        [lobby.SeatRequest("red", name="Ada"), lobby.SeatRequest("blue", computer=True)],
    )
    wish = lobby.NewGameRequest(
        GAMES["pigs"], seats, {"take-turns": True, "quiet-ms": 600_000}, on_screen=True
    )
    lobby.start(service, wish, 1)

    def view_after(seconds):
        for _ in range(seconds * 20):
            stage.wait(50)
        return stage.game_view()

    # Ada holds three of the octopus's five traits, so the computer runs out of guesses before chips.
    make_move(service, service.screen, Tap("octopus", "centre", moment=service.game.match.moment))
    view_after(1)
    for trait in ("water", "eggs", "nocturnal"):
        service.game.command("add-chip", {"trait": trait, "seat": "red"})
    while (view := view_after(10))["phase"] == "round":
        assert view["turn"] == "red"
        service.game.command("pass", {})
    assert view["last"]["animal"] == "octopus"
    assert len([chip for chip in view["last"]["chips"] if chip["seat"] == "blue"]) < 4


def test_players_and_their_handicaps_are_remembered(demo):
    handicapped = [PLAYERS[0] | {"settings": {"chips": 2}}, PLAYERS[1]]
    demo.post("/api/game", json={"kind": "pigs", "players": handicapped, "settings": {"rounds": 3}})
    assert demo.post("/api/game", json={"kind": "pigs", "players": PLAYERS}).json()["error"] == "game-on"
    demo.post("/api/game/abandon")
    demo.post("/api/lobby/play", json={"language": "en"})
    state = demo.get("/api/state").json()
    assert [player["name"] for player in state["players"]] == ["Ada", "Ben"]
    assert state["game"]["view"]["chips"]["red"]["of"] == 2
    assert state["game"]["view"]["rounds"] == 3


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"kind": "chess"}, "pigs, chordata"),
        ({"players": [PLAYERS[0], PLAYERS[0] | {"seat": "blue"}]}, "two seats"),
        ({"players": [PLAYERS[0], {"seat": "blue"}]}, "nobody on it"),
        ({"players": [PLAYERS[0], {"seat": "blue", "name": " "}]}, "players.1.name"),
        ({"players": [PLAYERS[0], {"seat": "blue", "name": "\u200b\u200b"}]}, "players.1.name"),
        ({"players": [PLAYERS[0], {"seat": "blue", "player_id": 99}]}, "no longer there"),
        ({"settings": {"rounds": 0}}, "rounds"),
    ],
)
def test_a_bad_start_names_its_cause_and_changes_nothing(demo, change, cause):
    reply = demo.post("/api/game", json={"kind": "pigs", "players": PLAYERS} | change)
    assert cause in reply.json()["message"]["en"]
    state = demo.get("/api/state").json()
    assert (state["game"], state["players"]) == (None, [])


def test_a_parents_acts_are_in_the_journal(demo):
    number = demo.post("/api/game", json={"kind": "pigs", "players": PLAYERS}).json()["id"]
    parent = as_parent(demo)
    demo.post("/api/game/place", json={"piece": "seal", "pad": "centre"}, headers=parent)
    until(demo, lambda state: state["game"]["view"]["animal"])
    demo.post("/api/game/commands/add-chip", json={"args": {"trait": "fur", "seat": "red"}}, headers=parent)
    demo.post("/api/game/abandon", headers=parent)
    events = [entry.event for entry in demo.app.state.backend.store.journal.entries(number)]
    assert [e["name"] for e in events if e["kind"] == "command"] == ["place", "add-chip", "abandon"]


def test_a_game_is_dated_by_the_tablet(demo, monkeypatch, tmp_path):
    monkeypatch.setattr("pigasus.service.calendar._SYNCHRONISED", tmp_path / "never")
    demo.put("/api/date", json={"seconds": 4e9})
    number = demo.post("/api/game", json={"kind": "pigs", "players": PLAYERS}).json()["id"]
    assert demo.app.state.backend.store.journal.game(number).started_at == pytest.approx(4e9, abs=600)

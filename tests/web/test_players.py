"""A known player changes only with the PIN, and nobody can crowd a real one out."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from pigasus.service.players import MOST_PLAYERS
from tests.web.served import as_parent, served

MIA = {"seat": "red", "name": "Mia", "age": 5, "face": "1F98A", "settings": {"chips": 2}}
TOM = {"seat": "blue", "name": "Tom"}


@pytest.fixture
def table():
    with served(real=True) as client:
        client.parent = as_parent(client)
        yield client


def play(table, *players, headers=None):
    """Starts a game and abandons it. Returns the state while it was on."""
    game = {"kind": "pigs", "players": players, "on_screen": True}
    assert table.post("/api/game", json=game, headers=headers).status_code == 201
    state = table.get("/api/state").json()
    table.post("/api/game/abandon", headers=table.parent)
    return state


@pytest.mark.parametrize("who", [{"name": "Mia"}, {"name": "MIA\u200b"}, {"player_id": 1}])
def test_without_the_pin_a_known_player_plays_as_she_is(table, who):
    before = play(table, MIA, TOM)
    after = play(table, {"seat": "red", "age": 12, "face": "1F43C", "settings": {"chips": 4}} | who, TOM)
    assert (after["players"], after["game"]["players"]) == (before["players"], before["game"]["players"])
    assert after["game"]["players"][0]["settings"] == {"chips": 2}


def test_with_the_pin_she_changes(table):
    play(table, MIA, TOM)
    assert play(table, MIA | {"age": 6}, TOM, headers=table.parent)["players"][0]["age"] == 6
    change = {"name": "Mia", "age": 7, "settings": {"pigs": {"chips": 3}}}
    assert table.put("/api/players/1", json=change, headers=table.parent).status_code == 204
    mia = play(table, MIA, TOM)["game"]["players"][0]
    assert (mia["age"], mia["settings"]) == (7, {"chips": 3})
    wrong = change | {"settings": {"pigs": {"rounds": 3}}}
    assert table.put("/api/players/1", json=wrong, headers=table.parent).status_code == 422


def test_a_name_is_given_once_however_many_ask_at_the_same_time(table):
    with ThreadPoolExecutor(8) as pool:
        replies = list(
            pool.map(lambda name: table.post("/api/players", json={"name": name}), ["Mia", "mia"] * 4)
        )
    assert sorted(reply.status_code for reply in replies) == [201] + [409] * 7
    tom = table.post("/api/players", json={"name": "Tom"}).json()["id"]
    renamed = table.put(f"/api/players/{tom}", json={"name": "MIA"}, headers=table.parent)
    assert renamed.json()["error"] == "name-taken"


def test_players_who_never_played_make_room_and_the_others_do_not(table):
    play(table, MIA, TOM)
    store = table.app.state.backend.store
    for n in range(MOST_PLAYERS - 2):
        store.players.add(f"Unused {n}", None, None)

    state = play(table, {"seat": "red", "name": "Zoe"}, {"seat": "blue", "name": "Unused 0"})

    names = {player["name"] for player in state["players"]}
    assert len(names) == MOST_PLAYERS
    assert {"Mia", "Tom", "Zoe", "Unused 0", "Unused 1"} - names == {"Unused 1"}
    for row in store.players.all():
        table.put(
            f"/api/players/{row.id}", json={"name": row.name, "settings": {"pigs": {}}}, headers=table.parent
        )
    assert table.post("/api/players", json={"name": "Max"}).json()["error"] == "too-many-players"

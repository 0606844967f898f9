"""Own cards, history and backups, through the routes."""

import io
import shutil
import time
import zipfile

import pytest
from PIL import Image

from pigasus.store import Store, archive
from pigasus.store.files import STORE_NAME
from tests.cards.sheets import as_csv, table
from tests.store.make_samples import SAMPLES
from tests.web.served import as_parent, served, until

SAMPLE = SAMPLES / "version-1"
CARDS = "/api/cards/animals"


@pytest.fixture
def client(tmp_path):
    """Five games have been begun. The last is a game of Pigs in mid-round."""
    shutil.copy(SAMPLE / "pigs-in-play.sqlite3", tmp_path / STORE_NAME)
    with served(directory=tmp_path) as client:
        yield client


def pieces(client):
    return {piece["id"]: piece for piece in client.get("/api/games").json()[0]["pieces"]}


def results(client):
    """The first game, without what its cards are called today."""
    return client.get("/api/history/1").json() | {"card_labels": None}


def right_claims(client, player=1):
    (knowledge,) = client.get(f"/api/history/players/{player}").json()
    assert sum(each["right"] for each in knowledge["cards"]) == sum(
        each["right"] for each in knowledge["traits"]
    )
    return sum(each["right"] for each in knowledge["cards"])


def test_a_new_animal_with_its_photo_is_a_piece_at_once(client):
    photo = io.BytesIO()
    Image.new("RGB", (2000, 1000)).save(photo, "JPEG")
    assert client.post(f"{CARDS}/photos", content=b"no photo").status_code == 422
    name = client.post(f"{CARDS}/photos", content=photo.getvalue()).json()["name"]
    card = {"names": {"de": "Dackel"}, "traits": ["fur"], "photo": name}
    before = client.get("/api/cards").json()
    assert client.post(f"{CARDS}/cards", json=card | {"photo": "lost"}).json()["error"] == "photo-gone"
    assert client.put(f"{CARDS}/cards/seal", json=card | {"photo": "lost"}).json()["error"] == "photo-gone"
    assert client.get("/api/cards").json() == before

    (id,) = {client.post(f"{CARDS}/cards", json=card).json()["id"] for _ in range(2)}
    assert client.put(f"{CARDS}/cards/{id}", json={"names": {"de": "Teckel"}, "traits": ["fur"]}).is_success
    assert Image.open(io.BytesIO(client.get(pieces(client)[id]["picture"]).content)).size == (1024, 512)
    assert client.get("/api/animals").json()[-1]["traits"] == ["fur"]


def test_a_previewed_sheet_changes_nothing_and_an_imported_one_is_in_the_export(client):
    report = client.post(f"{CARDS}/sheet?preview=true", content=as_csv(table())).json()
    assert [each["names"]["de"] for each in report["added"]] == ["Braunbär", "Weißstorch"]
    assert "brown-bear" not in pieces(client)
    assert client.post(f"{CARDS}/sheet", content=as_csv(table())).json() == report
    assert "brown-bear" in pieces(client)
    assert "white-stork;White stork;Weißstorch" in client.get(f"{CARDS}/sheet.csv?language=de").text


def test_correcting_an_animal_changes_no_past_result(client):
    before = results(client)
    card = before["answers"][0]["card"]
    assert client.put(f"{CARDS}/cards/{card}", json={"names": {"en": "Nothing"}, "traits": []}).is_success
    assert results(client) == before


def test_the_history_comes_in_pages_with_its_corrections_and_without_the_deal(client):
    first = client.get("/api/history?limit=3").json()
    second = client.get(f"/api/history?limit=2&before={first['next']}").json()
    statuses = [game["status"] for game in first["games"] + second["games"]]
    assert (statuses, second["next"]) == (["playing", "finished", "abandoned", "finished", "finished"], None)
    assert [each["name"] for each in client.get("/api/history/1").json()["corrections"]] == ["undo"]
    assert [each["name"] for each in client.get("/api/history/3").json()["corrections"]] == ["abandon"]
    assert "seed" not in client.get("/api/history/3").text + str(first)


def test_an_unknown_player_has_no_history(client):
    assert client.get("/api/history/players/99").json()["error"] == "no-such-player"


def test_a_deleted_game_no_longer_counts_and_the_one_being_played_stays(client):
    before = right_claims(client)
    answers = client.get("/api/history/1").json()["answers"]
    assert client.delete("/api/history/1").status_code == 204
    assert before - right_claims(client) == sum(a["correct"] for a in answers if a["player_id"] == 1) > 0
    assert client.delete("/api/history/1").status_code == 404
    assert client.delete("/api/history/5").status_code == 409


def test_backups_are_shut_without_the_pin_and_a_restore_keeps_it(client):
    parent = as_parent(client)
    for path in ("", "/now", "/1"):
        assert client.get(f"/api/backups{path}").status_code == 401
    file = (SAMPLE / "chordata-in-play.pigasus").read_bytes()
    assert client.post("/api/backups/restore", content=file, headers=parent).status_code == 204
    assert until(client, lambda state: state["game"]["kind"] == "chordata")["pin_set"]
    assert client.post("/api/unlock", json={"pin": "2468"}).status_code == 200


def test_a_downloaded_backup_brings_the_game_back_and_a_bad_one_changes_nothing(
    client, tmp_path, monkeypatch
):
    scores = client.get("/api/state").json()["game"]["scores"]
    file = client.get("/api/backups/now").content
    client.post("/api/game/abandon")
    assert client.post("/api/backups/restore", content=file[:-50]).json()["error"] == "damaged-backup"
    with monkeypatch.context() as patch:
        patch.setattr(archive, "MOST_BYTES", 1000)
        assert client.post("/api/backups/restore", content=iter([file])).json()["error"] == "too-large"
    assert until(client, lambda state: state["game"] is None)
    assert client.post("/api/backups/restore", content=file).status_code == 204
    assert until(client, lambda state: state["game"])["game"]["scores"] == scores


def test_a_backup_with_a_game_that_this_version_lacks_is_refused(client):
    file = io.BytesIO()
    with Store.open(None) as later:
        later.journal.begin("a later game", {}, "state", 0)
        later.backups.write(file)
    assert client.post("/api/backups/restore", content=file.getvalue()).json()["error"] == "newer"
    assert len(client.get("/api/history").json()["games"]) == 5


def test_a_prepared_backup_is_fetched_by_a_plain_link_even_twice_and_the_date_is_shown(client):
    parent = as_parent(client)
    assert client.post("/api/backups/downloads", json={}).status_code == 401
    url = client.post("/api/backups/downloads", json={}, headers=parent).json()["url"]
    assert client.get("/api/state").json()["backup_downloaded_at"] is None
    assert client.get(url.partition("?")[0]).status_code == 401
    first = client.get(url).content
    assert zipfile.ZipFile(io.BytesIO(first)).testzip() is None
    assert client.get(url).content == first
    assert client.get("/api/state").json()["backup_downloaded_at"] == pytest.approx(time.time(), abs=600)


def test_past_games_stay_as_they_were_when_a_player_and_an_own_card_are_deleted(client):
    client.post("/api/game/abandon")
    before = results(client)
    assert client.delete("/api/players/2").is_success
    assert client.delete(f"{CARDS}/cards/cat").is_success
    assert client.post(f"{CARDS}/cards", json={"names": {"en": "Cat"}, "traits": []}).json()["id"] == "cat"
    cat = {"id": "cat", "names": {"en": "Cat", "de": "Kätzchen", "fr": "Cat"}}
    assert results(client) == before | {"deleted_cards": [cat]}
    assert client.get("/api/history/1").json()["card_labels"]["cat"]["names"] == cat["names"]
    assert '"cat"' not in client.get("/api/history/players/1").text


def test_a_player_is_erased_from_past_games_once_theirs_is_over_and_also_after_being_deleted(client):
    assert client.delete("/api/players/1?erase=true").json()["error"] == "game-on"
    assert "Mia" in client.get("/api/state").json()["players"][0]["name"]
    finished = (SAMPLE / "pigs-finished.pigasus").read_bytes()
    assert client.post("/api/backups/restore", content=finished).is_success
    for path in ("1?erase=true", "2", "2?erase=true"):
        assert client.delete(f"/api/players/{path}").status_code == 204
    assert client.delete("/api/players/99?erase=true").status_code == 404
    with zipfile.ZipFile(io.BytesIO(client.get("/api/backups/now").content)) as backup:
        everything = client.get("/api/state").content + backup.read(STORE_NAME)
    assert [name for name in (b"Mia", b"Jonas", b"Mama") if name in everything] == [b"Mama"]

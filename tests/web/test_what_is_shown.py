"""What the routes give a tablet to draw: the cards that can be played, and the history."""

import pytest

from pigasus.pieces.dance_cards import CLASSES, FACES
from tests.web.paced import PacedTable

ADA, BEN = "the key of Ada's tablet", "the key of Ben's tablet"


@pytest.fixture
def table():
    return PacedTable()


def deal(table, **settings):
    table.start("chordata", "ab", **settings)
    table.sit("a", ADA)
    table.sit("b", BEN)


def allowed(table, key):
    return table.client.get("/api/screen/trays", params={"key": key}).json()["allowed"]


def past(table):
    return table.client.get(f"/api/history/{table.game['id']}", headers=table.parent).json()


def all_that_others_can_read(table):
    player = table.game["players"][0]["player_id"]
    paths = ["state", "history", f"history/{table.game['id']}", f"history/players/{player}"]
    return "".join(table.client.get(f"/api/{path}").text for path in [*paths, f"screen/trays?key={BEN}"])


def test_only_a_hands_own_tablet_learns_where_its_cards_may_go(table):
    deal(table)
    hand = table.trays(ADA)["a"]
    assert allowed(table, ADA) == {
        card: ["centre", "a-discard"] if FACES[card].kind == "class" else ["a-discard"] for card in hand
    }
    assert allowed(table, BEN) == {card: [] for card in table.trays(BEN)["b"]}
    assert allowed(table, "the key of a third tablet") == {}


@pytest.mark.parametrize("then", ["played", "ended"])
def test_a_wrong_class_counts_once_and_not_before_its_card_is_no_secret(table, then):
    deal(table, open_classes=True, specials=False)
    card, other, *_ = table.trays(ADA)["a"]
    right = FACES[card].class_
    wrong = next(each for each in CLASSES if each != right)
    for _ in range(2):
        assert table.move(card, f"a-{wrong}", seat="a", key=ADA).json()["outcome"]["reason"] == "wrong-class"
    table.play(other, f"a-{FACES[other].class_}", seat="a", key=ADA)
    for _ in range(10):
        table.wait(100)
    assert card not in all_that_others_can_read(table)

    if then == "played":
        table.play(table.trays(BEN)["b"][0], "b-discard", seat="b", key=BEN)
        for _ in range(10):
            table.wait(100)
        table.play(card, "a-discard", seat="a", key=ADA)
    else:
        table.command("end-game")
    assert [(each["card"], each["trait"], each["correct"]) for each in past(table)["answers"]] == [
        (card, f"class-{wrong}", False),
        (other, f"class-{FACES[other].class_}", True),
    ]
    [known] = table.client.get(f"/api/history/players/{table.game['players'][0]['player_id']}").json()
    assert [(each["id"], each["wrong"]) for each in known["cards"]] == [(other, 0), (card, 1)]


def test_a_piece_is_not_put_where_it_would_not_be_drawn(table):
    table.start("pigs", ("red", "blue"))
    assert table.move("seal", "fur").json()["error"] == "belongs-on-centre"
    table.play("seal", "centre")
    assert table.move("red-1", "centre").json()["error"] == "belongs-on-trait"


def test_the_history_has_the_computers_claims(table):
    table.start("pigs", ("red", "blue"), computers=("blue",))
    table.play("seal", "centre")
    for _ in range(80):
        table.wait(100)
    held = {trait for trait, card in table.game["view"]["cards"].items() if card["holder"] == "blue"}
    table.command("end-round")
    assert held
    assert {(each["seat"], each["trait"]) for each in past(table)["other_answers"]} == {
        ("blue", trait) for trait in held
    }


@pytest.mark.parametrize("scored", [False, True])
def test_the_table_has_won_only_where_it_was_ahead(table, scored):
    table.start("pigs", ("red", "blue"), together=True)
    if scored:
        table.play("seal", "centre")
        table.command("end-round")
    table.command("end-game")
    assert (past(table)["winners"], past(table)["table_won"]) == ([], scored)


def test_every_tablet_learns_that_a_past_game_was_deleted(table):
    table.start("pigs", ("red", "blue"))
    first = table.game["id"]
    table.command("end-game")
    table.start("pigs", ("red", "blue"))
    before = table.client.get("/api/state").json()["history"]
    assert table.client.delete(f"/api/history/{first}", headers=table.parent).status_code == 204
    assert table.client.get("/api/state").json()["history"] > before


def test_a_pass_stays_in_view_until_a_chip_is_played(table):
    table.start("pigs", ("red", "blue"), take_turns=True)
    table.play("seal", "centre")
    table.command("pass", seat="red")
    assert table.game["view"]["passed"] == ["red"]
    table.play("blue-1", "fur")
    assert table.game["view"]["passed"] == []

"""A table that is rebuilt from the bench to six readers, and from six to 18, keeps all but its wiring."""

from dataclasses import replace

import pytest

from pigasus.games.registry import GAMES
from pigasus.service import lobby
from pigasus.service.house_rules import stored_settings
from pigasus.sim.ideal import IdealRig
from pigasus.sim.stage import Stage
from pigasus.store import Store
from pigasus.words import Refused
from tests.service.tables import holders, shown, touch

PIGS = GAMES["pigs"]
SEATS = [lobby.SeatRequest("red", name="Ada", age=9), lobby.SeatRequest("blue", name="Ben", age=5)]
MUDDLED = [0, 2, 1, 5, 3, 4]


def table(store, readers, walk=None):
    stage = Stage(IdealRig(readers), store=store)
    stage.wait(100)
    if walk:
        walk_it(stage, walk)
    return stage


def walk_it(stage, readers):
    stage.service.set_up.start_walk()
    for reader in readers:
        touch(stage, "red-4", reader)


def start(stage, game=PIGS, **settings):
    lobby.start(stage.service, lobby.NewGameRequest(game, SEATS, settings, check=True), 1)


def play_round(stage, animal, trait):
    touch(stage, animal)
    stage.put("red-1", trait)
    stage.wait(400)
    stage.press("end-round")
    stage.wait(100)


def kept(store):
    history = [(row.id, row.kind) for row in store.journal.history()]
    return store.tags.all(), store.players.all(), store.settings.get("rules.pigs"), history


def test_from_the_bench_to_six_and_on_to_18():
    store = Store.open(None)
    bench = table(store, 2, walk=[1, 0])
    bench.enrol("pigs")
    with pytest.raises(Refused, match="needs 6 readers, and the table has 2"):
        start(bench)
    start(bench, GAMES["quiz"])
    before = kept(store)

    six = table(store, 6)
    assert (kept(store), shown(six)["game"]["kind"], shown(six)["walked"]) == (before, "quiz", False)
    six.service.game.put_away()
    with pytest.raises(Refused, match="Walk the ring again"):
        start(six)
    walk_it(six, MUDDLED)
    start(six, rounds=2)
    five = shown(six)["game"]["ring"]
    play_round(six, "seal", "teeth")
    before = kept(store)

    # The chip was left lying when the plug was pulled, and the game goes on with its five traits.
    full = table(store, 18)
    full.wait(3000)
    state = shown(full)
    assert (kept(store), state["game"]["ring"][:6], state["game"]["scores"]["red"]) == (before, five, 1)
    assert (state["game"]["view"]["cards"], state["walked"]) == ({}, False)
    assert "Walk the ring again" in state["health"]["wiring"]["en"]
    walk_it(full, [0, *range(17, 0, -1)])
    assert (shown(full)["walked"], shown(full)["health"]["wiring"]) == (True, None)
    with pytest.raises(Refused, match="A game is on"):
        full.service.set_up.start_walk()
    play_round(full, "badger", "teeth")
    assert shown(full)["game"]["winners"] == ["red"]

    full.lift("red-1")
    full.wait(500)
    start(full)
    assert set(shown(full)["game"]["ring"]) == {pad.id for pad in PIGS.pads}
    assert stored_settings(full.service, PIGS) == {"rounds": 2}


def test_the_familys_own_choice_of_traits_outlasts_the_small_table():
    store = Store.open(None)
    six = table(store, 6, walk=range(6))
    six.enrol("pigs")
    start(six, traits="fur water eggs flies tail")
    ring = shown(six)["game"]["ring"]
    six.service.game.put_away()
    full = table(store, 18, walk=range(18))
    start(full)
    assert shown(full)["game"]["ring"] == ring + [None] * 12


def test_a_small_topic_spreads_round_the_larger_ring_in_the_familys_order():
    store, animals = Store.open(None), PIGS.deck
    small = PIGS.on(replace(animals, id="small", traits=animals.traits[:3]))
    table(store, 6).service.ring.lay(small, "water", 1)
    pads = table(store, 18).service.ring.pads(small)
    assert [(n, pad) for n, pad in enumerate(pads) if pad][1:] == [
        (1, "water"),
        (6, "threatened"),
        (12, "mammal"),
    ]


@pytest.mark.parametrize("released", [False, True])
def test_what_was_learned_of_the_readers_is_forgotten_and_what_was_learned_of_the_chips_is_kept(released):
    store = Store.open(None)
    six = Stage("six", store=store)
    six.enrol("pigs")
    six.service.ring.learn(range(6))
    six.set_up()
    if released:
        store.settings.set("landings", six.service.touch_timer.calibration.dump())
    same, grown = (table(store, n).service.touch_timer.calibration for n in (6, 18))
    assert (len(same.proofs.scores), len(same.ranges.tags), bool(same.ranges.readers)) == (6, 16, True)
    assert (grown.proofs.scores, len(grown.ranges.tags), grown.ranges.readers) == ({}, 16, {})


def test_a_game_that_was_begun_on_six_with_all_17_traits_goes_on_so():
    """That is how a small table played before it could choose."""
    store = Store.open(None)
    full = table(store, 18, walk=range(18))
    full.enrol("pigs")
    start(full)
    six = table(store, 6)
    touch(six, "seal")
    six.move("red-1", 3)
    six.wait(400)
    assert (holders(six), len(shown(six)["game"]["ring"])) == ({"water": "red"}, 18)

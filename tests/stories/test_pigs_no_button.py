"""Families that never press End round: they turn the next animal, with or without tidying up first."""

from random import Random

import pytest

from pigasus.games.registry import GAMES
from pigasus.games.seating import Player, Seating
from pigasus.sim.hand import Hand
from pigasus.sim.stage import Stage
from tests.games.stories import PIGS, TWO, seal

PLAYED = "1000 put red-1 fur; 1500 put red-2 tail; 2000 put green-1 fins"
AS_IT_LAY = {"fur": "red", "tail": "red", "fins": "green"}
CLEARED = "8500 lift red-1; 8600 lift red-2; 8700 lift green-1"


def holders(story):
    return {
        scored["animal"]: {trait: claim["player"] for trait, claim in scored["claims"].items()}
        for scored in story.result["rounds"]
    }


@pytest.mark.parametrize("old", ["wait", "lift seal"])
def test_the_next_animal_scores_the_round_as_it_lay_and_has_every_chip_that_comes_after_it(old):
    story = seal(
        f"{PLAYED}; 8000 {old}; 9000 put owl centre; 9010 lift red-2; 9300 put red-1 beak;"
        "9305 put green-1 beak; 9400 put blue-1 tail; 30000 wait"
    )
    assert holders(story) == {"seal": AS_IT_LAY, "owl": {"beak": "red", "tail": "blue"}}
    assert story.claims["beak"]["margin_ms"] == [5, 5]
    assert (story.when("scored")[0], story.when("opened")) == (9000, [0, 9000])
    assert story.told("scored", "closed_by") == ["next-animal", "quiet"]
    assert story.told("race", "trait") == ["beak"]


@pytest.mark.parametrize(
    ("lifted", "scored"), [(9999, {"seal": AS_IT_LAY | {"teeth": "blue"}}), (10000, None)]
)
def test_an_animal_that_does_not_stay_for_a_second_ends_nothing(lifted, scored):
    story = seal(f"{PLAYED}; 9000 put owl centre; 9300 put blue-1 teeth; {lifted} lift owl; 30000 wait")
    assert holders(story) == (scored or {"seal": AS_IT_LAY, "owl": {"teeth": "blue"}})
    assert story.told("animal-ignored", "reason") == (["round-running"] if scored else [])


def test_a_chip_that_comes_just_before_the_next_animal_is_the_old_rounds_although_that_bounces():
    story = seal(
        f"{PLAYED}; 8990 put blue-1 teeth; 9000 put owl centre; 9010 put blue-2 beak; 9020 lift owl;"
        "9120 put owl centre; 30000 wait"
    )
    assert holders(story) == {"seal": AS_IT_LAY | {"teeth": "blue"}, "owl": {"beak": "blue"}}


@pytest.mark.parametrize("button", ["end-round", "ask-to-end"])
def test_a_press_within_that_second_does_not_end_the_new_round_as_well(button):
    story = seal(f"{PLAYED}; 9000 put owl centre; 9500 press {button}; 11000 wait")
    assert (story.view["scored"], story.view["animal"], story.told("end-asked")) == (["seal"], "owl", [])


def test_a_countdown_that_runs_out_within_that_second_does_not_lose_the_animal():
    story = seal(f"{PLAYED}; 14500 put owl centre; 16000 wait")
    assert (story.view["scored"], story.view["animal"]) == (["seal"], "owl")


def test_two_next_animals_that_stick_together_score_the_round_and_then_wait():
    lines = f"{PLAYED}; 9000 put owl centre; 9040 put bat centre; 9500 put blue-1 flies; 12000 wait"
    assert (holders(seal(lines)), seal(lines).view["crowded"]) == ({"seal": AS_IT_LAY}, True)
    assert holders(seal(f"{lines}; 13000 lift owl; 30000 wait"))["bat"] == {"flies": "blue"}


def test_an_animal_after_the_last_round_ends_the_game():
    story = seal(f"{PLAYED}; 9000 put owl centre; 11000 wait", f"{TWO}; set rounds 1")
    assert (story.result["winners"], story.told("animal-ignored", "reason")) == (["red"], ["game-over"])


def test_a_power_cut_within_that_second_scores_the_round_once():
    story = seal(f"{PLAYED}; 9000 put owl centre; 9500 fault power-cut; 12000 wait")
    assert (holders(story), story.view["animal"]) == ({"seal": AS_IT_LAY}, "owl")


def test_an_undo_goes_back_to_the_round_before_and_then_asks_for_the_animal_again():
    story = seal(f"{PLAYED}; 9000 put owl centre; 11000 press undo; 12000 press end-round")
    assert (holders(story), story.view["turn_again"]) == ({"seal": AS_IT_LAY}, "owl")


@pytest.mark.parametrize("old", ["wait", "lift seal"])
@pytest.mark.parametrize("next_comes", [8800, 20000])
def test_a_table_that_was_cleared_is_scored_as_it_lay_before(old, next_comes):
    story = seal(f"{PLAYED}; 8000 {old}; {CLEARED}; {next_comes} put owl centre; 21000 wait")
    assert (holders(story), story.view["animal"]) == ({"seal": AS_IT_LAY}, "owl")


def test_a_loser_that_is_cleared_last_does_not_inherit_the_card():
    for goes in ("12000 lift blue-1", "12000 wait"):
        story = seal(f"{PLAYED}; 2010 put blue-1 fins; {CLEARED}; {goes}; 15000 put owl centre")
        assert holders(story) == {"seal": AS_IT_LAY}
        assert story.claims["fins"]["margin_ms"] == [10, 10]


def test_one_lifted_chip_is_no_clearing_and_neither_are_lifts_before_a_chip_is_put_down():
    assert holders(seal(f"{PLAYED}; 8500 lift red-1; 12000 put owl centre")) == {
        "seal": {"tail": "red", "fins": "green"}
    }
    assert holders(seal(f"{PLAYED}; {CLEARED}; 9000 put red-1 teeth; 12000 put owl centre")) == {
        "seal": {"teeth": "red"}
    }


@pytest.mark.parametrize(("put", "scored"), [(11000, AS_IT_LAY), (10999, {"beak": "red", "flies": "green"})])
def test_a_false_start_on_a_tidied_table_is_early_and_does_not_wipe_out_the_round_before(put, scored):
    early = f"{put} put red-1 beak; 11500 put green-1 flies"
    story = seal(f"{PLAYED}; 8000 lift seal; {CLEARED}; {early}; 12000 put owl centre")
    assert (holders(story), story.told("opened", "early")[-1]) == ({"seal": scored}, ["red", "green"])


def test_a_chip_that_was_taken_back_well_before_the_clearing_stays_taken_back():
    lines = f"{PLAYED}; 2500 put red-3 eggs; 4000 lift red-3; {CLEARED}; 12000 put owl centre"
    assert holders(seal(lines)) == {"seal": AS_IT_LAY}


@pytest.mark.parametrize(("old", "rest"), [("lift seal", 9100), ("wait", 14000)])
def test_a_slow_clearing_is_still_one(old, rest):
    lines = (
        f"{PLAYED}; 3000 {old}; 4000 lift red-1; 9000 lift red-2; {rest} lift green-1; 16000 put owl centre"
    )
    assert holders(seal(lines)) == {"seal": AS_IT_LAY}


@pytest.mark.parametrize(
    "then", ["60000 wait", "12000 press end-round", "12000 press ask-to-end", "12000 press end-game"]
)
def test_a_round_that_is_cleared_away_with_its_animal_needs_no_next_one(then):
    assert holders(seal(f"{PLAYED}; {CLEARED}; 9000 lift seal; {then}")) == {"seal": AS_IT_LAY}


def test_while_the_animal_lies_the_button_asks_before_it_scores_a_cleared_table_as_empty():
    story = seal(f"{PLAYED}; {CLEARED}; 12000 press ask-to-end")
    assert (story.view["scored"], story.told("end-asked")) == ([], [{"cleared": True}])
    assert holders(seal(f"{PLAYED}; {CLEARED}; 12000 press end-round")) == {"seal": {}}


def test_a_clearing_undoes_no_correction_and_brings_back_nobody_who_left():
    lines = f"{PLAYED}; 2500 put blue-1 teeth; {CLEARED}; 8800 lift blue-1; 12000 press add-chip fur green"
    story = seal(f"{lines}; 12500 press drop-player blue; 13000 put owl centre", PIGS)
    assert holders(story) == {"seal": AS_IT_LAY | {"fur": "green"}}


class Family:
    """Plays a whole game with habits that it draws anew for each round, and counts its own pigs."""

    def __init__(self, rig, seed, rounds=5):
        self.chance, self.stage = Random(seed), Stage(rig, seed)
        self.pigs = {"red": 0, "green": 0, "blue": 0}
        self.stage.begin(
            "pigs", Seating(tuple(Player(seat, seat) for seat in self.pigs), {"rounds": rounds}, seed)
        )
        self.animals = self.chance.sample(
            [card for card in GAMES["pigs"].deck.cards if card.origin == "rulebook"], rounds
        )
        self.lying = {}

    def play(self):
        for animal in self.animals:
            self.put(animal.id, "centre", then_ms=(500, 1500))
            self.answer(animal)
            habit = self.chance.choice(("leave", "clear", "clear", "wait"))
            if habit == "wait":
                self.stage.wait(14_000)
            chips = [] if habit == "leave" else list(self.lying)
            pieces = chips + [animal.id] * (self.chance.random() < 0.6)
            for piece in self.chance.sample(pieces, len(pieces)):
                self.lift(piece, then_ms=(50, 900))
        self.stage.lift(self.animals[-1].id)
        self.stage.wait(14_000)
        return self.stage.result()

    def answer(self, animal):
        for chip in list(self.lying):
            self.lift(chip, then_ms=(0, 60))
        self.stage.wait(600)
        traits = self.chance.sample([pad.id for pad in GAMES["pigs"].traits], 5)
        hands = {seat: [f"{seat}-{n}" for n in range(1, 5)] for seat in self.pigs}
        gains = dict.fromkeys(self.pigs, 0)
        for trait in traits[: self.chance.randint(2, 4)]:
            first, second = self.chance.sample(sorted(hands), 2)
            self.put(hands[first].pop(), trait, then_ms=(100, 400))
            if self.chance.random() < 0.4:
                self.put(hands[second].pop(), trait, then_ms=(300, 600))
            gains[first] += 1 if trait in animal.traits else -1
        self.pigs = {seat: max(0, pigs + gains[seat]) for seat, pigs in self.pigs.items()}
        self.stage.wait(600)

    def put(self, piece, pad, then_ms):
        self.stage.until(self.stage.land(piece, pad, hand=Hand.drawn(self.chance)))
        if pad != "centre":
            self.lying[piece] = pad
        self.stage.wait(self.chance.uniform(*then_ms))

    def lift(self, piece, then_ms):
        self.stage.lift(piece)
        self.lying.pop(piece, None)
        self.stage.wait(self.chance.uniform(*then_ms))


@pytest.mark.parametrize("seed", range(12))
def test_a_whole_game_with_no_button_pays_what_the_family_counted(seed):
    family = Family("ideal", seed)
    result = family.play()
    assert [scored["animal"] for scored in result["rounds"]] == [animal.id for animal in family.animals]
    assert (result["scores"], result["finished"]) == (family.pigs, True)

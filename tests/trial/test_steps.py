"""Each step of the trial, with its unknown going the bad way, and with a builder who slips.

`test_trial.py` has a bench on which every unknown goes the good way, and one with all that can be mended.
"""

import pytest

from pigasus.sim.hand import Hand
from pigasus.sim.receiver import Rc522Make
from pigasus.sim.rigs import make_rig
from pigasus.trial.guide import GainChanged
from pigasus.trial.settings import Settings
from pigasus.trial.simulated import SimulatedBench
from pigasus.trial.simulated_builder import CARD, CHIPS, SimulatedBuilder
from tests.trial.benches import careless, guide_for, outcome_of

A, B = CHIPS
FOB = "DEADBEEF"
FLAT, ON_TOP = Hand(0.25), Hand(0.25, on_top=True)


@pytest.mark.parametrize(
    ("step", "fault", "outcome", "words"),
    [
        ("wiring", "dead 1", "failed", "pad 1"),
        ("stickers", "weak 0 0.2", "failed", "too weak for stickers"),
        ("neighbours", "jam 1 1", "failed", "disturb each other"),
        ("three-writes", "needs-idle 1", "mended", "three_writes = false"),
        # So seldom that the node's own test of a few writes passes.
        ("broadcast", "no-broadcast 0 0.03", "mended", "broadcast = false"),
        ("receiver-steps", "no-steps 0", "failed", "dead heats"),
        ("stacking", "mask 1", "failed", "thicker chips"),
    ],
)
def test_a_flaw_is_named_with_what_to_do_and_leaves_the_careful_settings(step, fault, outcome, words):
    guide = guide_for(fault)
    result = outcome_of(step, guide)
    assert (result.outcome, guide.settings) == (outcome, Settings())
    assert words in result.text + result.advice


@pytest.mark.parametrize(
    ("step", "fault", "gain_db"), [("stickers", "faint 0 30", 38), ("neighbours", "stray 0 0.3", 23)]
)
def test_a_gain_that_mends_it_is_found(step, fault, gain_db):
    guide = guide_for(fault)
    with pytest.raises(GainChanged):
        outcome_of(step, guide)
    assert guide.settings.gain_db == gain_db


def test_a_gain_that_has_failed_is_not_gone_back_to():
    guide = guide_for("stray 0 0.3")
    guide.failed_gains_db = {23, 18}
    assert "hears the other's chip" in outcome_of("neighbours", guide).text


def test_a_reader_that_its_neighbour_disturbs_is_not_called_weak():
    assert outcome_of("stickers", guide_for("jam 1 1")).outcome == "passed"


def test_a_module_that_drops_its_gain_cannot_time_a_touch():
    bench = SimulatedBench(make_rig("bench", make=Rc522Make(0x82, gain_sticks=False)))
    result = outcome_of("receiver-steps", guide_for(bench=bench))
    assert (result.outcome, "does not keep its gain" in result.text) == ("failed", True)


def test_a_quick_hand_and_a_far_reaching_reader_do_not_condemn_a_sound_receiver():
    requests = []

    class Quick(SimulatedBuilder):
        def ask(self, request):
            requests.append(request.text)
            if "slowly onto pad 0" in request.text:
                self.model.put(A, 0, self.model.now_us + 50_000)
            else:
                self.model.lift(A)
                super().ask(request)

    guide = guide_for(builder=Quick)
    guide.bench.model.set_range(0, 38)
    assert outcome_of("receiver-steps", guide).outcome == "passed"
    assert sum("spacer" in text for text in requests) == 2


@pytest.mark.parametrize(
    ("step", "words", "instead", "hint"),
    [
        ("stickers", "pad 0, and", {A: (1, FLAT)}, "Pad 1 must be empty."),
        ("stickers", "pad 0, and", {FOB: (0, FLAT)}, "key fob"),
        ("neighbours", "Lay one", {}, ""),
        ("three-writes", "each pad", {A: (1, FLAT)}, ""),
        ("quiet-field", "Put one chip down", None, ""),
        ("stacking", "Take the chip from", None, "Pad 0 must be empty."),
        ("stacking", "Take the chip from", {A: (1, FLAT)}, ""),
        ("tagged-cards", "onto the card", None, ""),
        ("tagged-cards", "onto the card", {}, ""),
    ],
)
def test_a_builder_who_says_done_and_has_not_done_it_settles_nothing(step, words, instead, hint):
    guide = guide_for(builder=careless(words, instead), limit_s=0.9)
    assert outcome_of(step, guide).outcome == "unclear"
    assert any(hint in shown for shown in guide.listener.objections)
    assert guide.settings == Settings()


def test_a_chip_is_not_taken_for_the_card():
    guide = guide_for(builder=careless("Lay the tagged trait card", {A: (1, FLAT)}))
    guide.chips = set(CHIPS)
    assert outcome_of("tagged-cards", guide).text == "That was a chip, and not the card."


def test_the_card_is_not_blamed_until_the_chips_are_heard_without_it():
    guide = guide_for("shadow 1", builder=careless("Pull the card out", {CARD: (1, FLAT), B: (1, ON_TOP)}))
    assert outcome_of("tagged-cards", guide).outcome == "unclear"


def test_nothing_is_broadcast_until_the_builder_has_vouched_for_the_resistors(monkeypatch):
    guide, selected = guide_for(builder=careless("resistor", says=None), limit_s=0.9), set()
    hardware = guide.bench.model.machines[0].hardware
    write = hardware.write
    monkeypatch.setattr(
        hardware, "write", lambda selects, data: (selected.add(selects), write(selects, data))
    )
    assert outcome_of("broadcast", guide).outcome == "unclear"
    assert selected == {0b01, 0b10}


def test_a_reader_that_comes_loose_is_not_taken_for_a_hidden_chip():
    class Clumsy(SimulatedBuilder):
        def ask(self, request):
            super().ask(request)
            if request.by_word:
                self.model.fault("dead", 1)

    assert "stopped working" in outcome_of("stacking", guide_for(builder=Clumsy)).text

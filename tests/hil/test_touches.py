"""Whether a real receiver's threshold behaves as the timing of touches assumes."""

from pigasus.doctor import registers as r
from pigasus.doctor import thresholds
from pigasus.table.sightings import TagArrived
from tests.hil.ears import Ears

MOST_LANDINGS = 5


def test_the_steps_silence_a_tag_that_is_held_at_a_distance_and_do_so_in_order(table, record_property):
    node = table.rig.node(table.rig.readers[0].node)
    with table.board_with_raised_tag(node, "A", 0) as board:
        heard = thresholds.heard_at_each_step(r.switched_on(board, node)[0])
    record_property(f"replies heard of {thresholds.TRIES} from a raised tag", thresholds.described(heard))
    assert heard[0] == thresholds.TRIES, "The tag is out of range. Take a thinner spacer."
    assert thresholds.silences(heard), (
        "Take a thicker spacer. If none helps, these modules cannot time a touch."
    )
    assert thresholds.in_order(heard)


def test_a_tag_that_is_lowered_by_hand_is_timed_by_its_touch(running, uids, record_property):
    with Ears(running.rig, touches=True) as ears:
        ears.racing = True
        ears.until_all_work()
        for _ in range(MOST_LANDINGS):
            running.lay()
            ears.until_lying({})
            running.lower("A", 0)
            ears.until_lying(running.places())
            if ears.stage.calibration.proofs.proved(0):
                break
        assert ears.stage.calibration.proofs.proved(0), "The readings showed nothing of the tag coming down."
    span = ears.since(0, TagArrived)[-1].span
    record_property("a slow touch is known to within, ms", round((span.by_us - span.after_us) / 1000))
    assert span.spread_us

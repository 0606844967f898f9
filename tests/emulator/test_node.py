"""The flashed firmware on the emulated RP2040, under the host's links."""

from itertools import pairwise

from pigasus.sim.cable import USB
from pigasus.table.referee import beats
from pigasus.table.sightings import ButtonChanged, TagArrived, TagMissing, TagsListed
from pigasus.table.source import ReaderTrouble
from tests.emulator.one_pico import PADS

RED, BLUE = "04A1B2C3D4E5F6", "04A1F0112233C4"


def heard(table, kind):
    return [sighting for sighting in table.sightings if isinstance(sighting, kind)]


def trouble(table, pad):
    return table.rig.source.health()[pad].trouble


def until_lying(table, pads_by_uid, limit_ms=5000):
    table.until(lambda: table.lying == pads_by_uid, f"it reads {pads_by_uid}", limit_ms)


def test_a_race_by_a_millisecond_is_timed_truly(table):
    put_us = {uid: table.rig.put(uid, 4, table.now_us + us) for uid, us in ((RED, 10_000), (BLUE, 11_000))}
    until_lying(table, {RED: 4, BLUE: 4})
    spans = {arrived.uid: arrived.span for arrived in heard(table, TagArrived)}
    for uid, span in spans.items():
        awake_us = put_us[uid] + table.rig.tag(uid).waking_us
        assert span.after_us - span.slack_us <= awake_us <= span.by_us + span.slack_us
    assert beats(spans[RED], spans[BLUE])


def test_presence_checks_keep_the_tags_that_lie_and_miss_the_one_that_is_lifted(table):
    table.rig.put(RED, 2)
    table.rig.put(BLUE, 2)
    table.wait(1500)
    assert (table.lying, len(heard(table, TagArrived)), heard(table, TagMissing)) == (
        {RED: 2, BLUE: 2},
        2,
        [],
    )

    table.rig.lift(RED)
    lifted_us = table.now_us
    until_lying(table, {BLUE: 2}, limit_ms=table.rig.source.presence_lag_us / 1000 + 25)
    [missed] = heard(table, TagMissing)
    assert missed.last_seen_us <= lifted_us + USB.most_us


def test_the_button_is_heard(table):
    for down in (True, False):
        table.rig.hold_button(down)
        table.wait(150)
    assert [button.down for button in heard(table, ButtonChanged)] == [True, False]


def test_a_dead_reader_is_named_while_the_others_play_on_and_it_comes_back(table):
    table.rig.fault("dead", 3, 0)
    table.until(lambda: trouble(table, 3) is ReaderTrouble.DEAD, "the reader is called dead")
    table.rig.put(RED, 4)
    until_lying(table, {RED: 4}, limit_ms=100)
    assert [pad for pad in PADS if trouble(table, pad)] == [3]

    table.rig.put(BLUE, 3)
    table.rig.mend("dead", 3)
    until_lying(table, {RED: 4, BLUE: 3})
    assert trouble(table, 3) is None


def test_a_host_that_stops_reading_neither_slows_the_node_nor_loses_a_race(table):
    """Five seconds fill the host's buffer and the Pico's, and are longer than the watchdog waits."""
    pico, from_us = table.pico, table.now_us
    pico.cable.stall(from_us + 5_000_000)
    table.wait(4000)
    assert table.lines[-1].at_us < from_us + 2_000_000, "the port never filled"
    table.rig.put(RED, 1, table.now_us + 10_000)
    table.rig.put(BLUE, 1, table.now_us + 12_000)
    table.wait(1000)
    until_lying(table, {RED: 1, BLUE: 1})

    spans = {arrived.uid: arrived.span for arrived in heard(table, TagArrived)}
    assert beats(spans[RED], spans[BLUE])
    times_us = [request.at_us for request in table.requests[5] if request.at_us > from_us]
    assert max(later - earlier for earlier, later in pairwise(times_us)) < 5000
    assert (pico.boots, table.tracebacks) == (1, "")


def test_after_a_stray_ctrl_c_the_watchdog_brings_the_node_back(table):
    table.rig.put(RED, 1)
    until_lying(table, {RED: 1})
    table.pico.cable.write(b"\x03")
    table.until(lambda: trouble(table, 0) is ReaderTrouble.NODE_MISSING, "the node is missed")
    assert "KeyboardInterrupt" in table.tracebacks
    table.rig.put(BLUE, 5)
    table.sightings.clear()
    table.until(lambda: len(heard(table, TagsListed)) == len(PADS), "it is back")
    assert (table.pico.boots, table.lying) == (2, {RED: 1, BLUE: 5})


def test_a_quiet_round_leaves_no_garbage_but_a_newcomer_does(table):
    table.rig.put(RED, 1)
    table.wait(1000)
    assert garbage(table, ms=2000) == 0
    table.rig.put(BLUE, 2)
    assert garbage(table, ms=100) > 0


def garbage(table, ms):
    before = table.unfreed_objects()
    table.wait(ms)
    return table.unfreed_objects() - before

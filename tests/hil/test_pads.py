"""Tags on pads, through the scanner and the wire."""

import time

import pytest

from pigasus.diagnosis.nodes import allowed_period_us
from pigasus.table.sightings import TagArrived, TagFaint, TagMissing
from tests.hil.ears import Ears, soon, until


def lie_still(table, ears):
    """Once they are read, the tags neither leave nor turn up elsewhere. Gives how many replies were faint."""
    ears.until_lying(table.places())
    count = len(ears.heard)
    time.sleep(5 if table.steady else 0.5)
    assert ears.since(count, TagMissing | TagArrived) == []
    return len(ears.since(count, TagFaint))


def test_every_pad_reads_a_tag_and_sees_it_go(table, ears):
    pads = [reader.pad for reader in table.rig.readers]
    while pads:
        table.lay(**dict(zip("ABC", pads, strict=False)))
        ears.until_lying(table.places())
        del pads[:3]
    table.lay()
    ears.until_lying({})
    assert {pad: health.trouble for pad, health in ears.health.items() if health.trouble} == {}


def test_a_tag_answers_a_racing_reader(table, ears):
    table.lay()
    ears.until_lying({})
    ears.racing = True
    own = [node.id for node in table.rig.nodes if node.board != "other"]
    until(lambda: all(ears.nodes[id].probe_period_us for id in own), "each has raced a second")
    table.lay(A=0)
    if not soon(lambda: ears.lying):
        ears.racing = False
        ears.until_lying(table.places())
        pytest.fail("The tag answers only when requests come slowly. Set quiet_field = true in the rig file.")


def test_two_stacked_chips_are_both_read(table, ears, record_property):
    table.lay(A=0, B=0)
    record_property("faint replies from two stacked chips", lie_still(table, ears))


def test_two_stacked_chips_on_a_tagged_card_are_all_read(table, ears, record_property):
    table.lay()
    table.lay(C=0, A=0, B=0)
    record_property("faint replies from two chips on a tagged card", lie_still(table, ears))


def test_the_closest_two_readers_each_read_only_their_own_tag(table, ears, record_property):
    pairs = [(a, b) for a in range(len(table.rig.readers)) for b in range(a)]
    if not pairs:
        pytest.skip("The rig has one reader only.")
    a, b = min(pairs, key=lambda pair: table.rig.distance_mm(*pair))
    ears.racing = True
    table.lay(A=a, B=b)
    record_property(
        f"faint replies at a pitch of {table.rig.distance_mm(a, b):.0f} mm", lie_still(table, ears)
    )


def test_each_node_measures_its_transfers_and_its_longest_probe_period(running, record_property):
    if any(node.board == "other" for node in running.rig.nodes):
        pytest.skip("The rig does not say how fast a node on another board should be.")
    with Ears(running.rig) as ears:
        ears.racing = True
        ears.until_all_work()
        until(lambda: all(node.probe_period_us for node in ears.nodes.values()), "each has raced a second")
        longest_us = dict.fromkeys(ears.nodes, 0)
        for _ in range(60 if running.steady else 1):
            longest_us = {id: max(us, ears.nodes[id].longest_period_us) for id, us in longest_us.items()}
            time.sleep(0.5 * running.steady)
    for node in running.rig.nodes:
        report = ears.nodes[node.id]
        record_property(f"{node.id}: a transfer, µs", report.transfer_us)
        record_property(f"{node.id}: mean probe period, µs", report.probe_period_us)
        record_property(f"{node.id}: longest probe period, µs", longest_us[node.id])
        assert report.probe_period_us <= longest_us[node.id]
        if running.steady:
            assert longest_us[node.id] <= allowed_period_us(node, report.broadcast), "Something holds it up."
        assert report.probe_period_us >= 516, "That is sooner than the standard allows."
        assert report.transfer_us >= 16 * 1_000_000 // node.spi_hz, "That is less than two bytes take."
        assert report.broadcast == node.broadcast
        if node.board == "pi" and running.steady:
            assert report.awake_percent <= 90, "Linux throttles a real-time task that sleeps less."

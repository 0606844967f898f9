"""Timed races between two tags whose coils are switched."""

from collections import Counter

import pytest

from pigasus.table.referee import beats, margin_us
from pigasus.table.sightings import TagArrived
from tests.hil.ears import Ears, until

LEADS_US = (1000, 3000, 8000, 30_000)
CERTAIN_FROM_US = 8000
# Two real tags do not wake equally fast.
UNEQUAL_WAKING_US = 500


@pytest.fixture
def switches(running):
    with running.switches() as switches:
        running.lay()
        yield switches
        switches.off()


def test_the_first_tag_wins_and_the_margin_holds_the_true_lead(table, switches, record_property):
    won = Counter()
    rounds, doubt_us = (25, UNEQUAL_WAKING_US) if table.steady else (1, 2)
    with Ears(table.rig) as ears:
        ears.racing = True
        ears.until_all_work()
        uids = [only_tag_of(coil, switches, ears) for coil in (0, 1)]
        for lead_us, first in [(lead_us, first) for lead_us in LEADS_US for first in (0, 1)] * rounds:
            switches.off()
            ears.until_lying({})
            count = len(ears.heard)
            least_us, most_us = switches.race(first, lead_us)
            ears.until_lying(dict.fromkeys(uids, switches.pad))
            spans = {arrived.uid: arrived.span for arrived in reversed(ears.since(count, TagArrived))}
            winner, loser = spans[uids[first]], spans[uids[1 - first]]

            assert not beats(loser, winner), f"The wrong tag won at a lead of {least_us} µs."
            ruled_least_us, ruled_most_us = margin_us(winner, loser)
            # A node's clock that was matched badly at its start is steered by up to a twentieth.
            slack_us = doubt_us + most_us // 20
            assert ruled_least_us - slack_us <= most_us
            assert least_us <= ruled_most_us + slack_us
            won[lead_us] += beats(winner, loser)
    for lead_us in LEADS_US:
        record_property(
            f"races decided at a lead of {lead_us / 1000:g} ms", f"{won[lead_us]} of {2 * rounds}"
        )
    # On a machine that is shared, a stall may make any one race a dead heat.
    certain = [won[lead_us] for lead_us in LEADS_US if lead_us >= CERTAIN_FROM_US]
    assert min(certain) == 2 * rounds if table.steady else sum(certain) > 0


def only_tag_of(coil, switches, ears):
    switches.off()
    ears.until_lying({})
    switches.alone(coil)
    ((uid, pad),) = until(lambda: ears.lying, f"the tag of coil {coil} is read")
    assert pad == switches.pad
    return uid

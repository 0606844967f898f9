"""Clock matching, against the known truth."""

from random import Random

import pytest

from pigasus.link.clock import NodeClock
from pigasus_node.ticks import MASK
from tests.node.watch import Watch


class Pair:
    """A drifting counter behind USB: each way takes up to 1.2 ms, and now and then far longer."""

    def __init__(self, ppm, seed=0):
        self.rate, self.chance, self.now_us = 1 + ppm / 1e6, Random(seed), 0
        self.clock = NodeClock(self.ticks(0), self.delay_us())
        self.run(0.3, ping_every=1)

    def ticks(self, true_us):
        return int(true_us * self.rate - 30_000_000) & MASK

    def delay_us(self):
        stall_us = self.chance.uniform(0, 50_000) if self.chance.random() < 0.05 else 0
        return round(self.chance.uniform(150, 1200) + stall_us)

    def run(self, seconds, ping_every=15):
        """Returns the error and the slack at each beat."""
        found = []
        for beat in range(round(seconds * 50)):
            self.now_us += 20_000
            self.clock.stamped_before(self.ticks(self.now_us), self.now_us + self.delay_us())
            if beat % ping_every == 0:
                self.clock.stamped_after(self.ticks(self.now_us), self.now_us - self.delay_us())
            if ping_every > 1:
                found.append(
                    (abs(self.clock.table_us(self.ticks(self.now_us)) - self.now_us), self.clock.slack_us)
                )
        return found


@pytest.mark.parametrize("ppm", [-50, 0, 50])
def test_it_is_within_a_millisecond_and_within_its_own_slack_across_a_wrap(ppm):
    found = Pair(ppm).run(120)
    assert sorted(error for error, _ in found)[len(found) * 99 // 100] < 300
    assert all(error <= slack < 1000 for error, slack in found)


def test_the_drift_is_learnt_so_that_a_long_silence_costs_little():
    pair = Pair(50)
    pair.run(100)
    pair.now_us += 60_000_000
    error_us, slack_us = pair.run(0.02)[0]
    assert error_us < 1000
    assert error_us <= slack_us


def test_a_silence_longer_than_the_counter_can_tell_is_bridged():
    pair = Pair(0)
    pair.run(10)
    pair.now_us += 2_500_000_000
    assert pair.run(30)[-1][0] < 1000


def test_the_same_ticks_always_give_the_same_time_and_later_ticks_a_later_one():
    pair, given = Pair(-50), {}
    for _ in range(200):
        pair.run(0.3)
        for ticks in (pair.ticks(pair.now_us - 500), pair.ticks(pair.now_us)):
            given[ticks] = pair.clock.table_us(ticks)
    assert {ticks: pair.clock.table_us(ticks) for ticks in given} == given
    assert list(given.values()) == sorted(set(given.values()))


@pytest.mark.parametrize("jump_us", [-20_000, 20_000])
def test_it_recovers_from_a_counter_that_jumps(jump_us):
    pair = Pair(0)
    pair.run(10)
    ticks = pair.ticks
    pair.ticks = lambda true_us: ticks(true_us + jump_us)
    assert pair.run(20)[-1][0] < 1000


def test_three_picos_are_matched_through_the_real_wire():
    watch, errors_us = Watch("pico", seed=4, wrap_us=3_000_000).boot(), []
    for _ in range(100):
        watch.wait(100)
        for machine in watch.rig.machines:
            mapped_us = watch.rig.source.links.table_us(machine.hardware.node.id, machine.board.ticks_us())
            errors_us.append(abs(mapped_us - machine.clock.now_us))
    assert max(errors_us) < 1000

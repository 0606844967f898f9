"""What the Pico's benchmark measures. Each scenario takes a `OnePico` whose round is open."""

from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from random import Random

from pigasus.link.lights import PadColour
from pigasus.show.cues import RHYTHMS_MS
from pigasus.sim.hand import START_MM, Hand
from pigasus.sim.stage import seeded_uid
from tests.emulator.one_pico import PADS

CHIPS, RUSH_US = 12, 100_000
AFTERWARDS_MS = 400
# A quiet chip must keep still for 3 s before it counts as lying.
LONGEST_WAIT_MS = 6000
SLOWEST_APPROACH_US = START_MM * 5000


def lead_us(gaps_us, share=0.999):
    """The least lead with which that share of races has a request between its two chips.

    A race that begins at a random moment has none if it fits into one gap. A gap longer than the lead offers
    that much more room, out of the time of all the gaps.
    """
    gaps_us = sorted(gaps_us, reverse=True)
    allowed_us, longest_us = (1 - share) * sum(gaps_us), 0
    for count, (gap_us, next_us) in enumerate(pairwise([*gaps_us, 0]), 1):
        longest_us += gap_us
        if (lead := (longest_us - allowed_us) / count) >= next_us:
            return lead
    return inf


def gaps_us(table, pad, from_us, to_us):
    """Between the requests that a newcomer could have answered, for each gap that touches that time.

    A request does not count if its reply was not awaited, or if the receiver was deafer than at the start.
    """
    requests = table.requests[pad]
    gain, least = next(
        request for request in requests if request.at_us > table.said("surveyed")[0].at_us
    ).sensitivity
    times_us = [
        r.at_us for r in requests if r.awaited and r.sensitivity[0] >= gain and r.sensitivity[1] <= least
    ]
    times_us.append(max(times_us[-1], table.now_us))
    return [end - start for start, end in pairwise(times_us) if end > from_us and start < to_us]


def empty_round(table, seconds):
    """The gaps on all cards."""
    from_us = table.now_us
    table.wait(1000 * seconds + 2)
    return [gap for pad in PADS for gap in gaps_us(table, pad, from_us, table.now_us - 2000)]


def single_tags(table, count, seed=0):
    """For each tag, the time from the first request that it answered until its report had left the node."""
    chance, took_us = Random(f"{seed} single"), []
    for index in range(count):
        uid, pad = seeded_uid(f"single {index}", seed), chance.choice(PADS)
        at_us = table.rig.put(uid, pad, table.now_us + chance.randrange(5000, 25_000))
        awake_us = at_us + table.rig.tag(uid).waking_us
        table.until(lambda: _reports(table, "arrived", [uid]), "the tag is reported")  # noqa: B023
        asked_us = next(request.at_us for request in table.requests[pad] if request.at_us >= awake_us)
        took_us.append(_reports(table, "arrived", [uid])[uid] - asked_us)
        table.wait(50)
        _clear(table, [uid])
    return took_us


def busy_lights(table, seconds, seed=0):
    """All pads blink, and one after another changes. They are left blinking, out of step.

    Gives the gaps on all cards, and for each change the time from the host's line until the string shows it.
    """
    chance, from_us, took_us = Random(f"{seed} lights"), table.now_us, []
    picture = dict.fromkeys(PADS, PadColour((0, 0, 150), RHYTHMS_MS["blink"]))
    table.shine(picture)
    while table.now_us < from_us + seconds * 1e6:
        table.wait(chance.uniform(40, 80))
        pad, rgb = len(took_us) % len(PADS), (150, 1 + len(took_us) % 31, 0)
        picture[pad] = PadColour(rgb, RHYTHMS_MS[chance.choice(("blink", "wrong"))])
        sent_us = table.now_us
        table.shine(picture)
        table.until(lambda: table.frames[-1].by_pad.get(pad) == rgb, "the pad shows it")  # noqa: B023
        shown_us = next(f.at_us for f in table.frames if f.at_us > sent_us and f.by_pad.get(pad) == rgb)
        took_us.append(shown_us - sent_us)
    return [gap for pad in PADS for gap in gaps_us(table, pad, from_us, table.now_us - 2000)], took_us


@dataclass
class Rushes:
    free_while_us: list = field(default_factory=list)
    """The gaps on cards that have no chip over or on them yet, until the last chip is reported."""
    free_after_us: list = field(default_factory=list)
    taken_while_us: list = field(default_factory=list)
    """The gaps on cards that have a chip."""
    taken_after_us: list = field(default_factory=list)
    arrived_us: list = field(default_factory=list)
    """For each rush, from its first touch until the last `arrived`. Infinite if a chip was never reported."""
    measured_us: list = field(default_factory=list)
    """The same until the last measurement of a landing had ended, for a node that measures."""


def rushes(table, count, hands, seed=0):
    """Twelve chips touch five cards within 100 ms. The sixth card stays free."""
    found = Rushes()
    for index in range(count):
        visits = _bring_chips(table, Random(f"{seed} rush {index}"), hands)
        uids = [visit.tag.uid.hex().upper() for _, visit in visits]
        table.set_up(uids)
        first_us = min(visit.touch_us for _, visit in visits)
        limit_us = first_us + 1000 * LONGEST_WAIT_MS
        while len(_reports(table, "arrived", uids)) < CHIPS and table.now_us < limit_us:
            table.wait(5)
        while _measuring(table, uids) and table.now_us < limit_us:
            table.wait(5)
        table.wait(max(0, first_us + RUSH_US - table.now_us) / 1000 + AFTERWARDS_MS)

        arrived, measured = _reports(table, "arrived", uids), _reports(table, "levels", uids)
        found.arrived_us.append(max(arrived.values()) - first_us if len(arrived) == CHIPS else inf)
        if measured:
            found.measured_us.append(inf if _measuring(table, uids) else max(measured.values()) - first_us)
        from_us = min(visit.enter_us for _, visit in visits)
        told_us, to_us = max([first_us + RUSH_US, *arrived.values(), *measured.values()]), table.now_us - 2000
        for pad in PADS:
            taken_us = min((visit.enter_us for where, visit in visits if where == pad), default=inf)
            free = gaps_us(table, pad, from_us, min(taken_us, told_us))
            found.free_while_us += free
            found.taken_while_us += gaps_us(table, pad, from_us, told_us)[len(free) :]
            after = found.free_after_us if taken_us == inf else found.taken_after_us
            after += gaps_us(table, pad, told_us, to_us)
        _clear(table, uids)
    return found


def _bring_chips(table, chance, hands):
    cards = chance.sample(PADS, len(PADS) - 1)
    from_us = table.now_us + chance.randrange(5000, 25_000) + (SLOWEST_APPROACH_US if hands else 0)
    offsets_us = [0, *sorted(chance.randrange(RUSH_US) for _ in range(CHIPS - 2)), RUSH_US]
    visits = []
    for offset_us, pad in zip(offsets_us, chance.sample((cards * 3)[:CHIPS], CHIPS), strict=True):
        uid = seeded_uid(str(chance.random()), 0)
        if hands:
            second = any(where == pad for where, _ in visits)
            table.rig.land(uid, pad, from_us + offset_us, Hand.drawn(chance, second=second))
        else:
            table.rig.put(uid, pad, from_us + offset_us)
        visits.append((pad, table.rig.readers[pad].field.visits[-1]))
    return visits


def _reports(table, verb, uids):
    """By UID, when such a report first left the node. Of `levels`, only a tag's last report counts."""
    lines = [line for line in table.said(verb) if verb != "levels" or line.words[3] == "0"]
    return {line.words[2]: line.at_us for line in reversed(lines) if line.words[2] in uids}


def _measuring(table, uids):
    begun = {line.words[2] for line in table.said("levels")}.intersection(uids)
    return begun - _reports(table, "levels", uids).keys()


def _clear(table, uids):
    for uid in uids:
        table.rig.lift(uid)
    table.until(lambda: not table.lying, "the lifts are seen")
    table.wait(50)

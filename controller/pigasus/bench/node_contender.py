"""Races without a service: the real node and links time the chips, and the rules of Pigs give the verdict."""

from collections.abc import Callable, Sequence
from random import Random

from pydantic_core import to_jsonable_python

from pigasus.bench.races import Heat, PlannedRace, RaceGrade, RaceResult, graded, sticker_uid
from pigasus.games.events import Rested
from pigasus.games.registry import GAMES
from pigasus.games.seating import Player, Seating
from pigasus.sim.costs import Costs
from pigasus.sim.rigs import SimRig, make_rig
from pigasus.sim.set_up import calibrate_like_set_up
from pigasus.table.referee import Span
from pigasus.table.sightings import CENTRE, TagArrived, TagMissing
from pigasus.table.source import Pace, ScanSettings, Source
from pigasus.table.touch.timer import TouchTimer

_BOOT_US = 1_000_000
_NOTICE_US = 2_000
_SPREAD_US = 5_000
"""Longer than any probe period, so that a heat may start anywhere in one."""
_PATIENCE_US = 1_000_000

_PIGS = GAMES["pigs"]
_SEAL = next(piece for piece in _PIGS.pieces() if piece.id == "seal")


def open_round(rig: SimRig, tagged: bool, seed: int, by_entry: bool = False) -> Source:
    """An animal lies on the centre, and all other pads are free. `by_entry`: the host ignores landings."""
    chance = Random(seed)
    source = rig.source if by_entry else _set_up(rig, sticker_uid(chance), seed)
    ring = range(1, len(rig.readers))
    mats = {sticker_uid(chance): pad for pad in ring if tagged}
    for uid, pad in mats.items():
        rig.put(uid, pad, mat=True)
    rig.put(sticker_uid(chance), CENTRE)
    rig.run_until(_BOOT_US)
    paces = (Pace.WATCHING, *[Pace.RACING] * len(ring))
    source.configure(ScanSettings(paces, frozenset(mats), in_round=True))
    rig.run_until(_BOOT_US + 300_000)
    source.poll()
    return source


def _set_up(rig: SimRig, chip: str, seed: int) -> Source:
    touches = TouchTimer(rig.source)
    calibrate_like_set_up(rig, touches.calibration, [chip], CENTRE, seed)
    return touches


class NodeContender:
    """Runs races on one simulated rig, in a round that stays open."""

    def __init__(self, rig: str, pi: Costs, tagged: bool, seed: int, by_entry: bool = False) -> None:
        self.rig = make_rig(rig, seed, pi=pi)
        self._nodes = [reader.node for reader in self.rig.rig.readers]
        self._known: dict[str, Span] = {}
        """Each chip's first arrival in this heat."""
        self._present: set[str] = set()
        self._source = open_round(self.rig, tagged, seed, by_entry)

    def run(self, heat: Heat, leads_us: Sequence[int]) -> list[RaceResult]:
        """Stops once every chip is known, then takes the chips away until the node has noticed."""
        rig, known, touches = self.rig, self._known, heat.touches(leads_us)
        start_us = rig.now_us + _NOTICE_US + round(heat.phase * _SPREAD_US)
        for race, uid, hand, at_us in touches:
            if hand:
                rig.land(uid, race.pad, start_us + at_us, hand)
            else:
                rig.put(uid, race.pad, start_us + at_us)
        known.clear()
        uids = {touch.uid for touch in touches}
        last_us = start_us + max(touch.at_us for touch in touches)
        self._run_until(lambda: rig.now_us > last_us and uids <= known.keys(), last_us)
        results = [self._judge(race, lead_us) for race, lead_us in zip(heat.races, leads_us, strict=True)]
        for uid in uids:
            rig.lift(uid)
        self._run_until(lambda: uids.isdisjoint(self._present), rig.now_us)
        return results

    def node_of(self, pad: int) -> str:
        return self._nodes[pad]

    def _run_until(self, done: Callable[[], bool], from_us: int) -> None:
        rig = self.rig
        until_us = from_us + _PATIENCE_US
        while not done() and rig.now_us < until_us:
            rig.run_until(rig.now_us + 2_000)
            for sighting in self._source.poll().sightings:
                if isinstance(sighting, TagArrived):
                    self._known.setdefault(sighting.uid, sighting.span)
                    self._present.add(sighting.uid)
                elif isinstance(sighting, TagMissing):
                    self._present.discard(sighting.uid)

    def _judge(self, race: PlannedRace, lead_us: int) -> RaceResult:
        pad = _PIGS.traits[race.pad - 1].id
        players = tuple(Player(colour, colour) for colour in sorted(race.colours))
        state = _PIGS.start(Seating(players, seed=race.seed))
        state, _ = _PIGS.step(state, Rested(0, _SEAL.id, "centre", Span.exactly(0), _SEAL.answers))
        for uid, span in self._known.items():
            if uid in race.uids:
                chip = f"{race.colours[race.uids.index(uid)]}-1"
                state, _ = _PIGS.step(state, Rested(span.by_us, chip, pad, span))
        verdict = to_jsonable_python(_PIGS.view(state))["cards"].get(pad, {}).get("race")
        if not verdict:
            return RaceResult(race, lead_us, RaceGrade.NONE)
        winner = race.colours.index(verdict["winner"])
        return graded(race, lead_us, winner, verdict["dead_heat"], verdict["margin_ms"])

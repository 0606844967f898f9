"""Races between hands on a whole simulated table. Each heat is a round of Pigs, played until it is scored."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from pigasus.bench.races import COLOURS, Heat, PlannedRace, RaceGrade, RaceResult, graded
from pigasus.bench.touch_races import CHIPS, HEATS_PER_TABLE, SetUpKind, TouchCase, touch_heats
from pigasus.bench.wiretap import Wiretap
from pigasus.games.registry import GAMES
from pigasus.games.seating import Player, Seating
from pigasus.pieces.animals import ANIMALS
from pigasus.service.set_up.tagging import TaggingJob
from pigasus.sim.hand import Hand
from pigasus.sim.rigs import make_rig
from pigasus.sim.stage import Stage
from pigasus.table.sightings import CENTRE
from pigasus.words import Json

_PIGS = GAMES["pigs"]
_PLAYERS = tuple(Player(colour, colour.title()) for colour in COLOURS)
_PATIENCE_MS = 10_000
_BOOT_MS = 1500
_VERDICT_MS = 2000
"""After the last touch. Then the round is ended, whether or not every race has been called."""
_BETWEEN_ROUNDS_MS = 2500
"""A chip that came back to its card sooner would seem to have been lifted only for a moment."""
_PARENT_MS = 400
"""For a parent to lift a chip once the tablet has answered, and again to bring the next."""
_SPREAD_MS = 20
"""A heat starts anywhere in this time, which is longer than a node's cycles."""


@dataclass
class RaceResults:
    """The results of one table's races."""

    results: list[RaceResult] = field(default_factory=list)
    accounts: list[tuple[RaceResult, str]] = field(default_factory=list)
    """Of each race that the table did not rule right, or whose margin missed the true gap."""


def run_table(rig: str, case: TouchCase, seed: int, heats: int) -> RaceResults:
    contender = WholeTableRaces(rig, case, seed)
    for heat, gaps_us in islice(touch_heats(case, seed), heats):
        contender.run(heat, gaps_us)
    return contender.runs


class WholeTableRaces:
    """Plays heats through the nodes, the service and the game, and explains each race that went wrong."""

    def __init__(self, rig: str, case: TouchCase, seed: int) -> None:
        self.runs = RaceResults()
        self._rig = make_rig(rig, seed, make=case.make)
        self._stage = Stage(self._rig, seed)
        if case.set_up is SetUpKind.PLAYED:
            self._set_up_by_hand()
        game = Seating(_PLAYERS, {"rounds": HEATS_PER_TABLE}, seed)
        self._stage.begin("pigs", game, set_up=case.set_up is SetUpKind.REHEARSED)
        self._tap = Wiretap(self._rig)
        self._chips = {self._stage.uid(chip): chip for chip in CHIPS}
        self._animals = (card.id for card in ANIMALS.cards)

    def run(self, heat: Heat, gaps_us: Sequence[int]) -> None:
        stage, animal = self._stage, next(self._animals)
        stage.put(animal, "centre")
        self._require(lambda: self._stage.game_view()["phase"] == "round", "a round did not open")
        self._tap.clear()
        self._land(heat, gaps_us)
        self._wait_for(lambda: all(self._race_on(race) for race in heat.races), _VERDICT_MS)
        spans = [self._spans_us(race) for race in heat.races]
        rounds = len(stage.result()["rounds"])
        stage.press("end-round")
        self._require(lambda: self._stage.game_view()["phase"] != "round", "a round did not close")
        claims = stage.result()["rounds"][rounds]["claims"]
        for race, gap_us, spans_us in zip(heat.races, gaps_us, spans, strict=True):
            result = _result(race, gap_us, claims.get(_trait(race)))
            self.runs.results.append(result)
            if result.grade is not RaceGrade.RIGHT or not result.margin_holds:
                self.runs.accounts.append((result, "\n".join(self._account(result, spans_us))))
        for piece in (animal, *CHIPS):
            stage.lift(piece)
        stage.wait(_BETWEEN_ROUNDS_MS)

    def _set_up_by_hand(self) -> None:
        """Walks the ring with one chip, and tags each chip on the centre."""
        service, chance = self._stage.service, Random(f"parent {self._stage.seed}")
        service.set_up.start_walk()
        self._stage.wait(_BOOT_MS)
        for reader in list(service.ring.readers):
            self._show(CHIPS[0], reader, Hand.drawn(chance))
        for chip in CHIPS:
            service.set_up.start_tagging(TaggingJob(_PIGS.id, piece=chip))
            self._show(chip, CENTRE, Hand.drawn(chance))
        service.set_up.stop()

    def _show(self, chip: str, reader: int, hand: Hand) -> None:
        stage, step = self._stage, self._stage.service.set_up.step
        assert step
        before = step.view()
        stage.run_until(stage.bring(chip, reader, hand))
        self._require(lambda: step.view() != before, "a step of the set-up did not end")
        stage.wait(_PARENT_MS)
        stage.lift(chip)
        stage.wait(_PARENT_MS)

    def _land(self, heat: Heat, gaps_us: Sequence[int]) -> None:
        """Waits for the last touch."""
        stage, touches = self._stage, heat.touches(gaps_us)
        start_ms = round(stage.now_ms + 1 + heat.phase * _SPREAD_MS, 3)
        for race, uid, hand, at_us in touches:
            stage.land(self._chips[uid], _trait(race), start_ms + at_us / 1000, hand)
        stage.until(start_ms + max(touch.at_us for touch in touches) / 1000)

    def _wait_for(self, done: Callable[[], bool], within_ms: int) -> bool:
        until_ms = self._stage.now_ms + within_ms
        while not done():
            if self._stage.now_ms >= until_ms:
                return False
            self._stage.wait(40)
        return True

    def _require(self, done: Callable[[], bool], what: str) -> None:
        if not self._wait_for(done, _PATIENCE_MS):
            name, seed = self._rig.rig.name, self._stage.seed
            raise RuntimeError(f"The benchmark is stuck on {name}, at table {seed}: {what}.")

    def _race_on(self, race: PlannedRace) -> Json:
        return self._stage.game_view()["cards"].get(_trait(race), {}).get("race") or {}

    def _spans_us(self, race: PlannedRace) -> dict[str, tuple[float, float]]:
        """By colour, when the table holds that each chip touched."""
        start_us = (self._stage.game_view()["started_us"] or 0) - self._stage.service.game.playing().offset_us
        return {
            each["seat"]: (start_us + 1000 * each["from_ms"], start_us + 1000 * each["to_ms"])
            for each in self._race_on(race).get("arrivals", ())
        }

    def _account(self, result: RaceResult, spans_us: dict[str, tuple[float, float]]) -> Iterator[str]:
        race = result.race
        yield (
            f"{self._rig.rig.name}, table {race.seed}, pad {race.pad}: gap {result.lead_us / 1000:.1f} ms, "
            f"{result.grade}{'' if result.margin_holds else ', outside the margin'}"
        )
        visits = {visit.tag.uid.hex().upper(): visit for visit in self._rig.readers[race.pad].field.visits}
        zero_us = round(visits[race.uids[0]].touch_us)
        for uid, colour, hand in zip(race.uids, race.colours, race.hands or (), strict=True):
            visit = visits[uid]
            enter_ms, touch_ms = (visit.enter_us - zero_us) / 1000, (visit.touch_us - zero_us) / 1000
            span = " to ".join(f"{(us - zero_us) / 1000:.1f}" for us in spans_us.get(colour, ())) or "none"
            yield f"  {uid} entered {enter_ms:.1f}, touched {touch_ms:.1f}, the table's span {span}"
            yield (
                f"    {hand.speed_m_per_s:.2f} m/s, {hand.off_mm:.1f} mm off, bounce {hand.bounce:.2f}, "
                f"hover {hand.hover_mm:.1f} mm, rests at {hand.rest_mm} mm and "
                f"{visit.level_db(self._rig.now_us):.1f} dB, range {visit.range_mm:.1f} mm"
            )
        yield from (f"  | {line}" for line in self._tap.lines_about(race.pad, race.uids, zero_us))


def _trait(race: PlannedRace) -> str:
    return _PIGS.traits[race.pad - 1].id


def _result(race: PlannedRace, gap_us: int, claim: Json | None) -> RaceResult:
    if claim is None:
        return graded(race, gap_us, None, False, None)
    return graded(race, gap_us, race.colours.index(claim["player"]), claim["dead_heat"], claim["margin_ms"])

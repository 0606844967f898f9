"""The rounds of a game of Pigs, as `pigasus replay --json` and the history give them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pigasus.games.kit.race_report import PastRace
from pigasus.games.pigs import race
from pigasus.games.pigs.state import Claim, ScoredRound, State
from pigasus.games.stored import from_stored
from pigasus.words import Json


@dataclass(frozen=True, slots=True)
class ClaimResult:
    """Who held a trait card when the round was scored."""

    player: str
    correct: bool
    dead_heat: bool
    margin_ms: tuple[float, float] | None
    by_parent: bool


@dataclass(frozen=True, slots=True)
class RoundResult:
    """One scored round, with its claims by trait."""

    animal: str
    practice: bool
    claims: Mapping[str, ClaimResult]


@dataclass(frozen=True, slots=True)
class PigsResult:
    """All rounds that have been scored."""

    rounds: list[RoundResult]


def result(state: State) -> PigsResult:
    return PigsResult([_round(scored) for scored in state.scored])


def races(outcomes: Sequence[Json]) -> list[PastRace]:
    """Those of the rounds that were scored, and not opened again by undo."""
    scorings: list[Json] = []
    for outcome in outcomes:
        if outcome["kind"] == "scored":
            scorings.append(outcome)
        elif outcome["kind"] == "undone" and outcome["animal"]:
            del scorings[-1:]
    return [
        from_stored(PastRace, {**chip["race"], "card": scoring["animal"], "pad": chip["trait"]})
        for scoring in scorings
        for chip in scoring["chips"]
        if chip["race"]
    ]


def _round(scored: ScoredRound) -> RoundResult:
    claims = {claim.trait: _claim(claim, scored) for claim in scored.claims}
    return RoundResult(scored.animal.id, scored.practice, claims)


def _claim(claim: Claim, scored: ScoredRound) -> ClaimResult:
    report = race.report(claim, claim.rivals, scored.start)
    return ClaimResult(
        player=claim.seat,
        correct=claim.trait in scored.animal.traits,
        dead_heat=report.dead_heat if report else False,
        margin_ms=report.margin_ms if report else None,
        by_parent=claim.by_parent,
    )

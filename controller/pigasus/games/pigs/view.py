"""What the tablets draw. Until a round is scored, nothing here depends on its answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from pigasus.games.kit.race_report import RaceReport
from pigasus.games.pigs import alone, centre, lifted_chips, race, scoring
from pigasus.games.pigs.layout import CENTRE
from pigasus.games.pigs.outcomes import RoundScored
from pigasus.games.pigs.state import ClosedBy, NoClaim, Round, State
from pigasus.games.pigs.undo import NextUndo, next_undo
from pigasus.pieces import Card
from pigasus.pieces.chips import SEAT_OF
from pigasus.words import Text


@dataclass(frozen=True, slots=True)
class ChipView:
    """A chip. Its status is touching, holds, waiting, lifted, leftover, astray, or why it has no claim."""

    piece: str | None
    seat: str
    status: str


@dataclass(frozen=True, slots=True)
class TraitCardView:
    """A trait card with chips on it."""

    holder: str | None
    masked: bool
    race: RaceReport | None
    chips: list[ChipView]


@dataclass(frozen=True, slots=True)
class ChipCount:
    """How many chips a player has, and how many of them hold no card."""

    of: int
    left: int


@dataclass(frozen=True, slots=True)
class Countdown:
    """The last seconds before a round closes or a turn passes, on the game's clock."""

    reason: str
    from_us: int
    ends_us: int


@dataclass(frozen=True, slots=True)
class PigsView:
    """A game of Pigs, for its page."""

    phase: Literal["waiting", "round", "finished"]
    round: int
    rounds: int
    practice: bool
    tie_break: tuple[str, ...]
    tie_broken: tuple[str, ...]
    """Who played the tie-break that ended the game."""
    playing: tuple[str, ...]
    dropped: tuple[str, ...]
    table_deals: bool
    turner: str | None
    pigs: Mapping[str, int]
    together: Mapping[Literal["team", "table"], int] | None
    finds: alone.Finds | None
    """How one child alone has done so far."""
    animal: str | None
    started_us: int | None
    shown_us: int | None
    """A card that the table has dealt stays face down until then, while its name is said."""
    crowded: bool
    turn_again: str | None
    nothing_to_find: str | None
    """The card on the centre, if it has none of the traits that are played."""
    kept_open: tuple[str, ...]
    cleared: bool
    reopened: bool
    interrupted: bool
    waits: Mapping[str, int]
    """When each player may begin who must wait out another's head start."""
    turn: str | None
    passed: tuple[str, ...]
    """Who has passed since the last chip was played, in order."""
    chips: Mapping[str, ChipCount]
    cards: Mapping[str, TraitCardView]
    chips_on_centre: list[ChipView]
    countdown: Countdown | None
    last: RoundScored | None
    explanation: Text | None
    """The sentence for `last.why`. The catalogue, which has them all, hides them during a round."""
    scored: list[str]
    offer_tie_break: bool
    undo: NextUndo | None


def view(state: State, cards: Sequence[Card]) -> PigsView:
    """`cards` are the topic's as they come with Pigasus, which have all the explanations."""
    rules, round, finished = state.rules, state.round, state.finished
    waits = {seat: state.wait_us(seat) for seat in state.playing}
    last = scoring.last_scoring(state) if state.scored else None
    return PigsView(
        phase="finished" if finished else "round" if round else "waiting",
        round=state.number - finished,
        rounds=rules.rounds,
        practice=state.number == 0 and not finished,
        tie_break=() if finished else state.tie_break,
        tie_broken=state.scored[-1].tie_break if finished and state.scored else (),
        playing=state.playing,
        dropped=state.dropped,
        table_deals=rules.table_deals,
        turner=None if finished or round or rules.table_deals else state.turner,
        pigs=state.pigs,
        together={"team": sum(state.pigs.values()), "table": state.table_pigs} if rules.together else None,
        finds=alone.finds(state),
        animal=round.animal.id if round else None,
        started_us=round.start.by_us if round else None,
        shown_us=round.start.by_us + round.naming_us if round and round.naming_us else None,
        crowded=centre.crowded(state),
        turn_again=centre.to_turn_again(state),
        nothing_to_find=centre.with_nothing_to_find(state),
        kept_open=state.unreadable_pads if round and round.kept_open else (),
        cleared=bool(round and not round.reopened and _is_bare(round) and lifted_chips.cleared(round)),
        reopened=bool(round and round.reopened),
        interrupted=bool(round and round.interrupted),
        waits={seat: round.start.by_us + us for seat, us in waits.items() if us} if round else {},
        turn=round.turn if round else None,
        passed=round.passed if round else (),
        chips={id: ChipCount(seat.chips, state.chips_left(id)) for id, seat in rules.seats.items()},
        cards=_cards(state),
        chips_on_centre=[ChipView(chip, SEAT_OF[chip], "astray") for chip in state.chips_on_centre],
        countdown=_countdown(state, round) if round else None,
        last=last,
        explanation=_explanation(last, cards) if last else None,
        scored=[scored.animal.id for scored in state.scored],
        offer_tie_break=scoring.offers_tie_break(state),
        undo=next_undo(state),
    )


def _explanation(last: RoundScored, cards: Sequence[Card]) -> Text | None:
    return next((card.why.get(last.why) for card in cards if last.why and card.id == last.animal), None)


def _is_bare(round: Round) -> bool:
    return all(claim.lifted_us is not None for claim in round.claims)


def _cards(state: State) -> dict[str, TraitCardView]:
    chips: dict[str, list[ChipView]] = {trait: [] for trait in state.masked}
    for trait, chip in _chips(state):
        chips.setdefault(trait, []).append(chip)

    def card(trait: str) -> TraitCardView:
        if state.round and (holder := state.round.holder(trait)):
            report = race.report(holder, holder.rivals, state.round.start)
            return TraitCardView(holder.seat, trait in state.masked, report, chips[trait])
        return TraitCardView(None, trait in state.masked, None, chips[trait])

    return {trait: card(trait) for trait in chips}


def _chips(state: State) -> Iterator[tuple[str, ChipView]]:
    round = state.round
    claims = sorted(round.claims, key=lambda claim: not claim.holds) if round else []
    for claim in claims:
        status = "lifted" if claim.lifted_us is not None else "holds" if claim.holds else "waiting"
        yield claim.trait, ChipView(claim.piece, claim.seat, status)
    shown = {(claim.piece, claim.trait) for claim in claims}
    for piece, lying in state.lying.items():
        if (piece, lying.pad) not in shown and (round is None or SEAT_OF[piece] in state.playing):
            status = _why_idle(round, piece).value if round else "leftover"
            yield lying.pad, ChipView(piece, SEAT_OF[piece], status)
    for each in state.touching:
        if (
            each.pad != CENTRE
            and (each.piece, each.pad) not in shown
            and SEAT_OF[each.piece] in state.playing
        ):
            yield each.pad, ChipView(each.piece, SEAT_OF[each.piece], "touching")


def _why_idle(round: Round, chip: str) -> NoClaim:
    """Once its player's turn has come, a chip that was laid out of turn has to be laid again."""
    reason = round.no_claim.get(chip, NoClaim.EARLY)
    return NoClaim.EARLY if reason is NoClaim.OUT_OF_TURN and round.turn in (None, SEAT_OF[chip]) else reason


def _countdown(state: State, round: Round) -> Countdown | None:
    if (closing := scoring.closing(state, round)) is None or state.unreadable_pads:
        return None
    rules, quiet = state.rules, closing.by is ClosedBy.QUIET
    length_us = min(rules.countdown_us, rules.quiet_us) if quiet else rules.all_placed_us
    reason = "turn" if quiet and round.turn else closing.by.value
    return Countdown(reason, closing.at_us - length_us, closing.at_us)

"""A parent's corrections of cards and players. Each can be undone."""

from collections.abc import Iterator
from dataclasses import replace

from pigasus.games.events import Command
from pigasus.games.kit.race import WonBy
from pigasus.games.outcome import Outcome
from pigasus.games.pigs import chips, race, scoring, turns, undo
from pigasus.games.pigs.outcomes import CardCorrected, PlayerDropped
from pigasus.games.pigs.refusals import refused
from pigasus.games.pigs.state import Claim, NoClaim, Round, State
from pigasus.pieces.chips import SEAT_OF
from pigasus.table.referee import Span
from pigasus.words import Malformed, tr


def correct(state: State, command: Command) -> Iterator[Outcome]:
    before = state.copy()
    outcomes = list(_CORRECTIONS[command.name](state, command))
    for done in outcomes:
        if isinstance(done, CardCorrected | PlayerDropped):
            trait = done.trait if isinstance(done, CardCorrected) else None
            undo.remember(before, state, command.name, trait, done.seat)
    yield from outcomes


def _overrule(state: State, command: Command) -> Iterator[Outcome]:
    round, trait = _card(state, command)
    if (holder := round.holder(trait)) is None:
        raise refused("card-free")
    if holder.seat == _seat(command, state.playing):
        return
    loser = round.swap(holder, race.deposed(holder))
    winner = _give(state, round, trait, command)
    round.swap(winner, replace(winner, rivals=(race.rival(winner, loser, WonBy.PARENT),)))
    if loser.piece not in state.lying or state.lying[loser.piece].pad != trait:
        round.claims.remove(loser)
    yield CardCorrected(command.name, trait, winner.seat)


def _add_chip(state: State, command: Command) -> Iterator[Outcome]:
    round, trait = _card(state, command)
    if round.holder(trait):
        raise refused("card-held")
    seat = _give(state, round, trait, command).seat
    yield CardCorrected(command.name, trait, seat)
    if seat == round.turn:
        yield from turns.taken(state, round, seat)


def _remove_chip(state: State, command: Command) -> Iterator[Outcome]:
    round, trait = _card(state, command)
    if (holder := round.holder(trait)) is None:
        raise refused("card-free")
    if holder.piece in state.lying:
        round.no_claim[holder.piece] = NoClaim.REMOVED
    yield CardCorrected(command.name, trait, holder.seat)
    yield from chips.withdraw(state, round, [holder], command.at_us)


def _drop_player(state: State, command: Command) -> Iterator[Outcome]:
    if state.finished:
        raise refused("game-over")
    seat = _seat(command, state.seated)
    if len(state.seated) == 1:
        raise refused("last-player")
    state.dropped += (seat,)
    yield PlayerDropped(seat)
    if seat in state.tie_break:
        tied = tuple(each for each in state.tie_break if each != seat)
        state.tie_break = tied if len(tied) > 1 else ()
    if state.finished:
        state.round = None
        yield scoring.finished(state)
    elif round := state.round:
        chips.note_movement(round, command.at_us)
        own = [claim for claim in round.claims if claim.seat == seat]
        yield from chips.withdraw(state, round, own, command.at_us)


def _give(state: State, round: Round, trait: str, command: Command) -> Claim:
    """With the player's chip that lies there, or else with one that the readers need not see."""
    seat = _seat(command, state.playing)
    if state.chips_left(seat) <= 0:
        raise refused("no-chip-left")
    there = (id for id, spot in state.lying.items() if spot.pad == trait and SEAT_OF[id] == seat)
    piece = next((id for id in there if not (own := round.claim_of(id)) or own.trait == trait), None)
    round.claims = [each for each in round.claims if (each.seat, each.trait) != (seat, trait)]
    own_claims = [claim for claim in round.claims if claim.seat == seat]
    if len(own_claims) >= state.rules.seats[seat].chips:
        waiting = next(claim for claim in own_claims if not claim.holds)
        round.claims.remove(waiting)
        round.no_claim[str(waiting.piece)] = NoClaim.SPARE
    at_us = command.at_us
    round.claims.append(Claim(piece, seat, trait, Span.exactly(at_us), at_us, holds=True, by_parent=True))
    return round.claims[-1]


def _card(state: State, command: Command) -> tuple[Round, str]:
    if command.args.get("trait") not in state.rules.traits:
        traits = ", ".join(state.rules.traits)
        raise Malformed("unknown-trait", tr("There is no such trait. Choose from {traits}.", traits=traits))
    if state.round is None:
        raise refused("no-round")
    round, trait = state.round, str(command.args["trait"])
    chips.note_movement(round, command.at_us)
    # A parent's word on a card is final, whatever left it before.
    round.lifted = tuple(each for each in round.lifted if each.claim.trait != trait)
    return round, trait


def _seat(command: Command, among: tuple[str, ...]) -> str:
    if command.args.get("seat") not in among:
        raise refused("not-playing")
    return str(command.args["seat"])


_CORRECTIONS = {
    "overrule": _overrule,
    "add-chip": _add_chip,
    "remove-chip": _remove_chip,
    "drop-player": _drop_player,
}

"""A card rests on a pad, or a parent steps in."""

from collections.abc import Iterator
from dataclasses import replace

from pigasus.games.base import CommandSpec
from pigasus.games.chordata import rules
from pigasus.games.chordata.layout import OTHER, SEATS
from pigasus.games.chordata.outcomes import CardPlayed, CardRefused, CardsRecounted
from pigasus.games.chordata.state import Play, Reason, Recount, Refusal, Situation, State
from pigasus.games.chordata.undo import undo
from pigasus.games.events import Arguments, Command, Event, Rested, Tried
from pigasus.games.kit.scoring import GameFinished
from pigasus.games.kit.turns import not_your_turn
from pigasus.games.outcome import MoveRefused, Outcome
from pigasus.pieces.dance_cards import FACES
from pigasus.words import Refused, tr

COMMANDS = (
    CommandSpec("undo", parent=True, names=tr("A move was taken back")),
    CommandSpec(
        "mend-count",
        parent=True,
        args={"a": int, "b": int, "deck": int},
        names=tr("The cards were counted again"),
    ),
    CommandSpec("end-game", parent=True, names=tr("The game was ended early")),
)
REFUSALS_KEPT = 500


def step(state: State, event: Event) -> tuple[State, list[Outcome]]:
    match event:
        case Rested() if not rules.is_ignored(state.situation, event.piece, event.pad):
            return _play(state, event.piece, event.pad)
        case Tried():
            return _note_wrong_class(state, Play(event.piece, event.pad)), []
        case Command(name="undo"):
            return undo(state)
        case Command(name="mend-count"):
            return _recount(state, event.args)
        case Command(name="end-game") if not state.situation.finished:
            ended = replace(state.situation, ended=True)
            return replace(state, situation=ended), list(_ending(ended))
    return state, []


def check_move(state: State, seat: str | None, piece: str, pad: str) -> None:
    """On screen a wrong move never reaches the table, where the other player would see the card."""
    at = state.situation
    if seat != at.turn:
        raise not_your_turn(at.rules.names.get(at.turn, at.turn.upper()))
    if refusal := refusal_of(at, piece, pad):
        raise MoveRefused(refusal)


def refusal_of(at: Situation, piece: str, pad: str) -> CardRefused | None:
    if (reason := rules.objection(at, piece, pad)) is None:
        return None
    door = f"{at.turn}-{FACES[piece].class_}"
    behind = rules.to_beat(at, door, without=piece) if reason is Reason.TOO_SMALL else None
    return CardRefused(at.turn, piece, pad, reason, behind)


def _note_wrong_class(state: State, play: Play) -> State:
    wrong = rules.objection(state.situation, play.piece, play.pad) is Reason.WRONG_CLASS
    return replace(state, tried=(*state.tried, play)) if wrong and play not in state.tried else state


def _play(state: State, piece: str, pad: str) -> tuple[State, list[Outcome]]:
    at, me = state.situation, state.situation.turn
    if refusal := refusal_of(at, piece, pad):
        refused = (*state.refused, Refusal(piece, pad, refusal.reason))[-REFUSALS_KEPT:]
        return replace(state, refused=refused), [refusal]
    play = Play(piece, pad)
    now = rules.after(at, play)
    skipped = OTHER[me] if now.turn == me and not now.choosing and not now.finished else None
    played = CardPlayed(
        **vars(rules.report(now, play)), turn=None if now.finished else now.turn, skipped=skipped
    )
    return replace(state, situation=now, acts=(*state.acts, play)), [played, *_ending(now)]


def _recount(state: State, args: Arguments) -> tuple[State, list[Outcome]]:
    at, recount = (
        state.situation,
        Recount({seat: int(args[seat] or 0) for seat in SEATS}, int(args["deck"] or 0)),
    )
    counts, unplayed = [*recount.hands.values(), recount.deck], len(at.rules.cards) - len(at.played)
    if at.ended:
        raise Refused("game-over", tr("The game has been ended. Undo that first."))
    if min(counts) < 0 or sum(counts) > unplayed:
        raise Refused(
            "bad-count",
            tr(
                "Both hands and the deck together hold from 0 to {unplayed} cards. Count them again.",
                unplayed=unplayed,
            ),
        )
    if (recount.hands, recount.deck) == (at.hands, at.deck):
        return state, []
    now = rules.after(at, recount)
    recounted = CardsRecounted(now.hands, now.deck)
    return replace(state, situation=now, acts=(*state.acts, recount)), [recounted, *_ending(now)]


def _ending(at: Situation) -> Iterator[Outcome]:
    if at.finished:
        yield GameFinished(rules.winners(at), rules.scores(at))

"""The computer player. It is given the situation, which everybody sees, and its own hand, and no more."""

import random
from collections.abc import Sequence

from pigasus.games.chordata import rules
from pigasus.games.chordata.layout import CENTRE, OTHER, PLACES
from pigasus.games.chordata.state import Play, Situation
from pigasus.pieces.dance_cards import CLASSES, FACES

# What a card that stays in the hand is worth, in points, while there is time to play it.
_KEPT = {"food": 1.2, "cut": 0.8, "lock": 0.8, "unlock": 0.5, "transfer": 3.5, "class": 1.0}
_DRAWN_AND_PLAYED = 0.25
"""The chance that a card which nobody has shown comes to this player, and in time."""


def choose(at: Situation, hand: Sequence[str], chance: random.Random) -> Play:
    """The move that leaves it best off, with no look further ahead."""
    # To throw a class card away can pay, but it would keep seven animals out of the game for both players.
    moves = [
        move for move in rules.allowed(at, hand) if FACES[move.piece].kind != "class" or move.pad == CENTRE
    ]
    chance.shuffle(moves)
    return max(moves, key=lambda move: _worth(at, hand, move))


def _worth(at: Situation, hand: Sequence[str], move: Play) -> float:
    """What the move changes, in points and in hopes."""
    me, face, now = at.turn, FACES[move.piece], rules.after(at, move)
    left = [card for card in hand if card != move.piece]
    spent = _KEPT.get(face.kind, 0) * min(1.0, (now.deck + len(left) - 1) / 8)
    if now.choosing:
        return max(_worth(now, left, take) for take in rules.allowed(now, left)) - spent
    class_ = face.class_ or PLACES[move.pad][1]
    if class_ not in CLASSES:
        return -spent
    time_left = min(1.0, at.deck / 20)
    return _lead(now, me, class_, left, time_left) - _lead(at, me, class_, hand, time_left) - spent


def _lead(at: Situation, me: str, class_: str, hand: Sequence[str], time_left: float) -> float:
    hand = [*hand, at.stolen.get(me, "")]
    ours, theirs = (
        sum(rules.points(at.lines.get(door, ()))) + _hope(at, door, hand, time_left, own)
        for door, own in ((f"{me}-{class_}", True), (f"{OTHER[me]}-{class_}", False))
    )
    return ours - theirs


def _hope(at: Situation, door: str, hand: Sequence[str], time_left: float, own: bool) -> float:
    """What a line may yet bring: most of what is held for it, and a little of what is unseen."""
    seat, class_ = PLACES[door]
    if class_ in at.open:
        open_ = 0.15 if door in at.locked else 1.0
    else:
        open_ = (
            0 if f"class-{class_}" in at.played else 0.7 if f"class-{class_}" in hand else 0.45 * time_left
        )
    last = None if at.cuts.get(seat) == class_ else rules.to_beat(at, door)
    worth = best = 0.0
    for number in range(FACES[last].number + 1 if last else 1, 8):
        animal = f"{class_}-{number}"
        if animal in hand:
            odds = 0.7 * own
        else:
            odds = 0 if animal in at.played else _DRAWN_AND_PLAYED * (time_left + 0.4 * (not own))
        worth += number * odds
        best = max(best, number * odds)
    return open_ * (worth + best * rules.is_fed(at, door))

"""Which moves are allowed, what they do, and what the lines score."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from pigasus.games.chordata.layout import CENTRE, DISCARD, OTHER, PLACES, SEATS
from pigasus.games.chordata.outcomes import MoveReport
from pigasus.games.chordata.state import Play, Reason, Recount, Situation
from pigasus.games.kit.scoring import leaders
from pigasus.pieces.dance_cards import CLASSES, FACES


def is_ignored(at: Situation, piece: str, pad: str) -> bool:
    """A card that has been played, and is not being stolen or placed, is only being slid about."""
    if at.finished or piece not in FACES or (pad != CENTRE and pad not in PLACES):
        return True
    if piece not in at.played:
        return at.rules.open_classes and FACES[piece].kind == "class"
    if piece == at.stolen.get(at.turn):
        return False
    if piece == at.stolen.get(OTHER[at.turn]):
        return pad == CENTRE or PLACES[pad][0] == at.turn
    return not (at.choosing and pad == CENTRE and piece in animals(at, OTHER[at.turn]))


def objection(at: Situation, piece: str, pad: str) -> Reason | None:
    """Why the player whose turn it is may not do this."""
    me, face = at.turn, FACES[piece]
    if piece == at.stolen.get(OTHER[me]):
        return Reason.NOT_YOUR_TURN
    if at.choosing:
        return _cannot_take(at, piece) if piece in at.played else Reason.CHOOSE_AN_ANIMAL
    if at.stolen.get(me, piece) != piece:
        return Reason.PLACE_STOLEN_FIRST
    if face.special and not at.rules.specials:
        return Reason.NOT_IN_GAME
    if pad == CENTRE:
        if face.kind == "transfer":
            return None if takeable(at) else Reason.NOTHING_TO_TAKE
        if face.kind == "class":
            return None
        return Reason.BELONGS_ON_OTHER_DOOR if face.kind == "lock" else Reason.BELONGS_ON_OWN_DOOR
    owner, place = PLACES[pad]
    if face.kind == "lock" and place != DISCARD:
        return Reason.BELONGS_ON_OTHER_DOOR if owner == me else _cannot_lock(at, pad)
    if owner != me:
        return Reason.NOT_YOUR_TURN
    return None if place == DISCARD else _cannot_enter(at, piece, pad)


def kind_of(play: Play) -> str:
    """The name of an allowed move."""
    kind = FACES[play.piece].kind
    if play.pad == CENTRE:
        return {"class": "open", "animal": "take"}.get(kind, kind)
    if PLACES[play.pad][1] == DISCARD:
        return DISCARD
    return "line-up" if kind == "animal" else kind


def report(now: Situation, play: Play) -> MoveReport:
    """The move that has just led to this situation."""
    move = kind_of(play)
    assert now.mover
    scored = points(now.lines[play.pad])[-1] if move == "line-up" else 0
    draw = now.draws and not now.choosing and not now.finished
    return MoveReport(now.mover, play.piece, play.pad, move, scored, draw)


def after(at: Situation, act: Play | Recount) -> Situation:
    if isinstance(act, Recount):
        return _skipping(replace(at, hands=act.hands, deck=act.deck, draws=False))
    me, kind = at.turn, kind_of(act)
    changes = _effect(at, kind, act.piece, act.pad)
    if kind != "cut":
        changes["cuts"] = _without(at.cuts, me)
    if act.piece not in at.played:
        drawn = min(at.deck, 1)
        hands = {**at.hands, me: at.hands[me] - 1 + drawn}
        changes.update(played=(*at.played, act.piece), hands=hands, deck=at.deck - drawn)
        changes["draws"] = bool(drawn)
    elif kind != "take":
        changes.update(stolen=_without(at.stolen, me), draws=False)
    return _skipping(replace(at, mover=me, turn=me if kind == "transfer" else OTHER[me], **changes))


def allowed(at: Situation, hand: Iterable[str]) -> list[Play]:
    """Every move of the player whose turn it is."""
    if at.choosing:
        return [Play(animal, CENTRE) for animal in takeable(at)]
    cards = [at.stolen[at.turn]] if at.turn in at.stolen else hand
    return [Play(card, pad) for card in cards for pad in _pads(at.turn, card) if not objection(at, card, pad)]


def takeable(at: Situation) -> list[str]:
    return [animal for animal in animals(at, OTHER[at.turn]) if not _cannot_take(at, animal)]


def animals(at: Situation, seat: str) -> Iterator[str]:
    for class_ in CLASSES:
        yield from (card for card in at.lines.get(f"{seat}-{class_}", ()) if FACES[card].number)


def to_beat(at: Situation, door: str, without: str | None = None) -> str | None:
    """The animal that the next one on this door must be bigger than."""
    row = at.order.get(PLACES[door][1], ()) if at.rules.shared_order else at.lines.get(door, ())
    return next((card for card in reversed(row) if FACES[card].number and card != without), None)


def is_fed(at: Situation, door: str) -> bool:
    line = at.lines.get(door)
    return bool(line and FACES[line[-1]].kind == "food")


def points(line: tuple[str, ...]) -> list[int]:
    """Card by card. Food has none of its own."""
    return [
        FACES[card].number * (2 if n and FACES[line[n - 1]].kind == "food" else 1)
        for n, card in enumerate(line)
    ]


def scores(at: Situation) -> dict[str, int]:
    totals = dict.fromkeys(SEATS, 0)
    for door, line in at.lines.items():
        totals[PLACES[door][0]] += sum(points(line))
    return totals


def winners(at: Situation) -> tuple[str, ...]:
    """Nobody wins a game that is over before anything has scored."""
    return leaders(scores(at)) if at.finished and any(scores(at).values()) else ()


def _cannot_enter(at: Situation, piece: str, door: str) -> Reason | None:
    face, class_ = FACES[piece], PLACES[door][1]
    if face.kind in ("class", "transfer"):
        return Reason.BELONGS_ON_CENTRE
    if face.kind == "unlock":
        return None if door in at.locked else Reason.NOT_LOCKED
    if face.number and face.class_ != class_:
        return Reason.WRONG_CLASS
    if class_ not in at.open:
        return Reason.CLASS_NOT_OPEN
    if door in at.locked:
        return Reason.LINE_LOCKED
    if face.kind == "food":
        return Reason.ALREADY_FED if is_fed(at, door) else None
    if face.kind == "cut":
        return None if to_beat(at, door) else Reason.NOTHING_TO_CUT
    return None if at.cuts.get(at.turn) == class_ else _too_small(at, piece, door)


def _cannot_lock(at: Situation, door: str) -> Reason | None:
    if PLACES[door][1] not in at.open:
        return Reason.CLASS_NOT_OPEN
    return Reason.ALREADY_LOCKED if door in at.locked else None


def _cannot_take(at: Situation, animal: str) -> Reason | None:
    door = f"{at.turn}-{FACES[animal].class_}"
    return Reason.LINE_LOCKED if door in at.locked else _too_small(at, animal, door)


def _too_small(at: Situation, animal: str, door: str) -> Reason | None:
    last = to_beat(at, door, without=animal)
    return Reason.TOO_SMALL if last and FACES[animal].number <= FACES[last].number else None


def _effect(at: Situation, kind: str, piece: str, pad: str) -> dict[str, Any]:
    me, class_ = at.turn, FACES[piece].class_
    match kind:
        case "open":
            return {"open": (*at.open, class_)}
        case "line-up":
            return {"lines": _joined(at.lines, pad, piece), "order": _joined(at.order, class_, piece)}
        case "food":
            return {"lines": _joined(at.lines, pad, piece)}
        case "cut":
            return {"cuts": {**at.cuts, me: PLACES[pad][1]}}
        case "lock":
            return {"locked": (*at.locked, pad)}
        case "unlock":
            return {"locked": tuple(door for door in at.locked if door != pad)}
        case "transfer":
            return {"choosing": True}
        case "take":
            rows = {"lines": _left(at.lines, piece), "order": _left(at.order, piece)}
            return {**rows, "choosing": False, "stolen": {**at.stolen, me: piece}}
    return {}


def _skipping(at: Situation) -> Situation:
    return (
        replace(at, turn=OTHER[at.turn]) if not at.can_move(at.turn) and at.can_move(OTHER[at.turn]) else at
    )


def _pads(me: str, card: str) -> list[str]:
    face = FACES[card]
    if face.kind in ("class", "transfer"):
        return [CENTRE, f"{me}-{DISCARD}"]
    seat = OTHER[me] if face.kind == "lock" else me
    return [
        *(f"{seat}-{class_}" for class_ in ([face.class_] if face.number else CLASSES)),
        f"{me}-{DISCARD}",
    ]


def _joined(rows: dict[str, tuple[str, ...]], key: str, card: str) -> dict[str, tuple[str, ...]]:
    return {**rows, key: (*rows.get(key, ()), card)}


def _left(rows: dict[str, tuple[str, ...]], card: str) -> dict[str, tuple[str, ...]]:
    return {key: tuple(each for each in row if each != card) for key, row in rows.items() if row != (card,)}


def _without(by_seat: dict[str, str], seat: str) -> dict[str, str]:
    return {key: value for key, value in by_seat.items() if key != seat}

"""What leaves the table by MQTT. Only what is named here does, whatever a game puts into its outcomes."""

from collections.abc import Callable, Mapping

from pigasus.games.registry import GAMES
from pigasus.service.faces import name_in
from pigasus.service.game.match import Match
from pigasus.service.publisher import Happening
from pigasus.service.schemas import outcome_classes
from pigasus.words import Json, Language

_RENAMED = {"finished": "winner"}

_Seats = Mapping[str, object]


def _is_seat(value: object, seats: _Seats) -> bool:
    return isinstance(value, str) and value in seats


def _are_seats(value: object, seats: _Seats) -> bool:
    return isinstance(value, tuple | list) and all(_is_seat(each, seats) for each in value)


def _is_count(value: object, _: _Seats) -> bool:
    return type(value) is int


_ALLOWED: Mapping[str, Callable[[object, _Seats], bool]] = {
    "seat": _is_seat,
    "turn": _is_seat,
    "winner": _is_seat,
    "loser": _is_seat,
    "seats": _are_seats,
    "winners": _are_seats,
    "round": _is_count,
    "number": _is_count,
    "table_won": lambda value, _: isinstance(value, bool),
}
"""An outcome's field goes out only if it has one of these names, and also holds what the name says."""


def event_kinds() -> set[str]:
    return {_RENAMED.get(each.kind, each.kind) for each in outcome_classes()}


def all_seats() -> list[str]:
    return list(dict.fromkeys(seat for game in GAMES.values() for seat in game.seats))


def names_of(match: Match | None, language: Language | None) -> dict[str, str]:
    players = match.seating.players if match else ()
    return {player.seat: name_in(language, player.name, player.face) for player in players}


def state_of(match: Match | None, *, paused: bool) -> Json:
    if not match:
        return {"status": "idle", "game": None, "seats": [], "scores": {}, "winners": []}
    standing = match.standing
    return {
        "status": "finished" if standing.finished else "paused" if paused else "playing",
        "game": match.game.id,
        "seats": [player.seat for player in match.seating.players],
        "scores": dict(standing.scores),
        "winners": list(standing.winners),
    }


def event_of(happening: Happening, run: str, match: Match | None) -> Json:
    """A notice of the service's own, such as that a device was let in, has little more than its kind."""
    outcome = happening.outcome
    event: Json = {"kind": _RENAMED.get(outcome.kind, outcome.kind), "run": run, "n": happening.n}
    # A notice may name a game that has not begun.
    candidates = happening.game, getattr(outcome, "game", None), match.game.id if match else None
    game = next((each for each in candidates if isinstance(each, str) and each in GAMES), None)
    event["game"] = game
    if match and match.game.id == game:
        event["scores"] = dict(match.standing.scores)
    seats = GAMES[game].seats if game else {}
    fields = vars(outcome).items()
    return event | {
        name: value for name, value in fields if name in _ALLOWED and _ALLOWED[name](value, seats)
    }

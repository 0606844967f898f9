"""The outcomes that the service announces itself, whatever the game."""

from dataclasses import dataclass
from typing import Literal

from pigasus.games.outcome import Outcome
from pigasus.words import Text


@dataclass(frozen=True)
class GameBegun(Outcome):
    """A game has started."""

    game: str
    kind: Literal["begun"] = "begun"


@dataclass(frozen=True)
class GamePutAway(Outcome):
    """A finished game has been cleared from the table."""

    kind: Literal["put-away"] = "put-away"


@dataclass(frozen=True)
class GameAbandoned(Outcome):
    """A game has been given up before its end."""

    kind: Literal["abandoned"] = "abandoned"


@dataclass(frozen=True)
class PieceShown(Outcome):
    """With no game on, somebody has put a piece on the centre, or a chip on a `pad` of this game."""

    game: str
    piece: str
    pad: str | None
    kind: Literal["explore"] = "explore"


@dataclass(frozen=True)
class PinReset(Outcome):
    """The PIN has been reset, by the table's button or by the command. A new one may be chosen now."""

    kind: Literal["pin-reset"] = "pin-reset"


@dataclass(frozen=True)
class DeviceLetIn(Outcome):
    """A tablet or a program of this name may use the table from now on."""

    name: str
    kind: Literal["let-in"] = "let-in"


@dataclass(frozen=True)
class PlaceWalked(Outcome):
    """The ring walk has `found` the reader at this position, or was told to skip it."""

    position: int
    found: bool
    kind: Literal["walked"] = "walked"


@dataclass(frozen=True)
class PlaceWalkedAgain(Outcome):
    """The chip of the ring walk lies at a position that has had its turn."""

    position: int
    kind: Literal["walk-again"] = "walk-again"


@dataclass(frozen=True)
class OtherChipWalked(Outcome):
    """Another chip than that of the ring walk has been put down, and does not count."""

    kind: Literal["walk-other-chip"] = "walk-other-chip"


@dataclass(frozen=True)
class WalkDone(Outcome):
    """The ring walk is complete. The wiring is `learned` and stored, unless too few places answered."""

    learned: bool
    kind: Literal["walk-done"] = "walk-done"


@dataclass(frozen=True)
class PieceTagged(Outcome):
    """The tag that was shown now belongs to this piece."""

    piece: str
    kind: Literal["tagged"] = "tagged"


@dataclass(frozen=True)
class TagKnown(Outcome):
    """The tag on the centre belongs to this other piece. The parent is asked whether to change that."""

    piece: str
    kind: Literal["tag-known"] = "tag-known"


@dataclass(frozen=True)
class TagRefused(Outcome):
    """What lies on the centre cannot be used as a piece's tag."""

    reason: Literal["two-tags", "phone"]
    kind: Literal["tag-refused"] = "tag-refused"


@dataclass(frozen=True)
class SeatChanged(Outcome):
    """A chip on the centre has taken or left its seat for the next game, or its player was seated already."""

    game: str
    seat: str
    names: Text
    change: Literal["joined", "stays", "may-leave", "left"]
    kind: Literal["seat"] = "seat"


@dataclass(frozen=True)
class StartRefused(Outcome):
    """The table's button was pressed with no game on, and could not start one."""

    reason: Text
    kind: Literal["start-refused"] = "start-refused"

"""Who plays a game, and under which settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

Value: TypeAlias = bool | int | float | str
"""The value of a setting."""


@dataclass(frozen=True, slots=True)
class Player:
    """Somebody on a seat, for one game."""

    seat: str
    name: str
    age: int | None = None
    settings: Mapping[str, Value] = field(default_factory=dict)
    """The `per_player` settings that differ from the game's."""
    face: str | None = None
    """An OpenMoji code."""
    player_id: int | None = None
    """The stored player whose history this game counts for. None for a guest or the computer."""
    computer: bool = False


@dataclass(frozen=True, slots=True)
class Seating:
    """All that is chosen before a game begins. It is stored with the game."""

    players: tuple[Player, ...]
    """Clockwise."""
    settings: Mapping[str, Value] = field(default_factory=dict)
    """Those that are left out have their defaults."""
    seed: int = 0
    """The source of all chance in the game."""
    on_screen: bool = False
    """The game is played on the tablet, and ignores the readers."""

    @property
    def by_seat(self) -> dict[str, Player]:
        return {player.seat: player for player in self.players}

    @property
    def names(self) -> dict[str, str]:
        """The players' names by seat."""
        return {player.seat: player.name for player in self.players}

    @property
    def computers(self) -> frozenset[str]:
        """The seats that the computer plays."""
        return frozenset(player.seat for player in self.players if player.computer)

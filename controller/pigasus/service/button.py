"""The table's one button."""

from collections.abc import Callable
from typing import Protocol

from pigasus.service.game.session import GameSession
from pigasus.service.pin_reset import PinResetTimer
from pigasus.table.sightings import ButtonChanged

LONGEST_PRESS_US = 1_000_000
LET_IN_US = 3_000_000
PIN_RESET_US = 10_000_000


class HoldListener(Protocol):
    """The devices that are asking to be let in. It is called on the service's thread."""

    def pressed(self) -> bool:
        """Whether any device is asking."""

    def held(self) -> None:
        """The button has been down for long enough."""

    def released(self, *, lets_in: bool) -> None: ...


class TableButton:
    """A press gives the game's command, or starts one. Three seconds let a device in, and ten reset the PIN.

    A game starts and a device gets in on the release, so that a longer hold does neither on its way.
    """

    def __init__(self, game: GameSession, pin_reset: PinResetTimer, say_again: Callable[[], None]) -> None:
        self.between_games: Callable[[], None] = lambda: None
        """Called for a press with no game on."""
        self.listener: HoldListener | None = None
        self._game = game
        self._pin_reset = pin_reset
        self._say_again = say_again
        self._pressed_us: int | None = None
        self._in_game = False
        self._told: HoldListener | None = None
        """The listener, if a device was asking when the button went down. The command then waits."""

    def see(self, button: ButtonChanged) -> None:
        if button.down:
            self._pressed_us, self._in_game = button.at_us, self._game.is_on
            self._told = self.listener if self.listener and self.listener.pressed() else None
            if not self._told:
                self._give_command(button.at_us)
        elif self._pressed_us is not None:
            self._release(button.at_us, button.at_us - self._pressed_us)

    def tick(self, horizon_us: int) -> None:
        """`horizon_us` is the time up to which the nodes have reported, so a release cannot be on its way."""
        if self._pressed_us is None:
            return
        held_us = horizon_us - self._pressed_us
        if held_us >= PIN_RESET_US:
            self._release(horizon_us, held_us)
        elif held_us >= LET_IN_US and self._told:
            self._told.held()

    def _release(self, at_us: int, held_us: int) -> None:
        self._pressed_us = None
        if self._told:
            self._told.released(lets_in=LET_IN_US <= held_us < PIN_RESET_US)
            if held_us < LONGEST_PRESS_US:
                self._give_command(at_us)
        if not self._in_game and held_us < (LONGEST_PRESS_US if self._told else LET_IN_US):
            self.between_games()
        if held_us >= PIN_RESET_US:
            self._pin_reset.reset()

    def _give_command(self, at_us: int) -> None:
        if (match := self._game.match) is None or not self._game.is_on:
            return
        if match.game.button:
            self._game.command(match.game.button, {}, at_us=at_us)
        if not (match.game.button and match.in_round):
            self._say_again()

"""A game's settings: what each may be, and its value in one game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from pigasus.games.seating import Seating, Value
from pigasus.words import Malformed, Text


@dataclass(frozen=True, slots=True)
class Setting:
    """Its type is its default's: a switch, a number from `least` to `most`, or one of `choices`."""

    id: str
    names: Text
    default: Value
    least: float = 0
    most: float = 0
    choices: Mapping[str, Text] = field(default_factory=dict)
    per_player: bool = False
    house_rule: bool = False
    """It is offered when a game is chosen. The others are timings, on the parent's page."""

    def value(self, seating: Seating, seat: str | None = None) -> Value:
        """The seat's own value, or else the game's, or else the default."""
        own = seating.by_seat[seat].settings if seat else {}
        return own.get(self.id, seating.settings.get(self.id, self.default))

    def checked(self, raw: object) -> Value:
        """The value in the setting's own type. It may be given as a word. Raises `Malformed`."""
        from pydantic import Field, TypeAdapter, ValidationError

        kind = type(self.default)
        shape: Any = kind if kind in (bool, str) else Annotated[kind, Field(ge=self.least, le=self.most)]
        try:
            # As a word, so that true is no number.
            value: Value = TypeAdapter(shape).validate_python(str(raw).lower())
        except ValidationError:
            raise self._refusal() from None
        if kind is str and value not in self.choices:
            raise self._refusal()
        return value

    def _refusal(self) -> Malformed:
        if isinstance(self.default, bool):
            en, de = "on or off", "an oder aus"
        elif isinstance(self.default, str):
            en, de = " or ".join(self.choices), " oder ".join(self.choices)
        else:
            whole = isinstance(self.default, int)
            en = f"a {'whole ' * whole}number from {self.least:g} to {self.most:g}"
            de = f"eine {'ganze ' * whole}Zahl von {self.least:g} bis {self.most:g}"
        return Malformed(
            "bad-setting", f"The setting {self.id} must be {en}.", f"„{self.names.de}“ muss {de} sein."
        )


REST = Setting("rest-ms", Text("A piece rests after", "Ein Teil liegt nach"), 200, 50, 2000)
LIFT = Setting("lift-ms", Text("A piece is lifted after", "Ein Teil ist abgehoben nach"), 300, 150, 3000)

"""A game's settings: what each may be, and its value in one game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from pigasus.games.seating import Seating, Value
from pigasus.words import Malformed, Text, number, tr

LONGEST_TEXT = 4000


@dataclass(frozen=True, slots=True)
class Setting:
    """Its type is its default's: a switch, a number from `least` to `most`, one of `choices`, or text."""

    id: str
    names: Text
    default: Value
    least: float = 0
    most: float = 0
    choices: Mapping[str, Text] = field(default_factory=dict)
    per_player: bool = False
    house_rule: bool = False
    """It is offered when a game is chosen. The others are timings, on the parent's page."""
    free_text: bool = False
    """It takes any words, which the game checks. The page has no general control for it."""
    remembered: bool = True
    """The next game has it too, unless that is given another."""
    secret: bool = False
    """Its value is left out of the state that the tablets get."""
    in_scripts: Value | None = None
    """Its default in a table script, where that is another."""

    def value(self, seating: Seating, seat: str | None = None) -> Value:
        """The seat's own value, or else the game's, or else the default."""
        own = seating.by_seat[seat].settings if seat else {}
        return own.get(self.id, seating.settings.get(self.id, self.default))

    def checked(self, raw: object) -> Value:
        """The value in the setting's own type. It may be given as a word. Raises `Malformed`."""
        from pydantic import Field, TypeAdapter, ValidationError

        if self.free_text:
            if len(str(raw)) > LONGEST_TEXT:
                raise Malformed("bad-setting", self._what_it_may_be())
            return " ".join(str(raw).lower().split())
        kind = type(self.default)
        shape: Any = kind if kind in (bool, str) else Annotated[kind, Field(ge=self.least, le=self.most)]
        try:
            # As a word, so that true is no number.
            value: Value = TypeAdapter(shape).validate_python(str(raw).lower())
        except ValidationError:
            raise Malformed("bad-setting", self._what_it_may_be()) from None
        if kind is str and value not in self.choices:
            raise Malformed("bad-setting", self._what_it_may_be())
        return value

    def _what_it_may_be(self) -> Text:
        # A parent knows it by its name, and a script by its id.
        setting = tr("“{name}” ({id})", name=self.names, id=self.id)
        if self.free_text:
            return tr(
                "{setting} can have {most} letters at most.", setting=setting, most=number(LONGEST_TEXT)
            )
        if isinstance(self.default, bool):
            return tr("{setting} must be on or off.", setting=setting)
        if isinstance(self.default, str):
            return tr(
                "{setting} must be one of: {choices}.", setting=setting, choices=", ".join(self.choices)
            )
        values = {"setting": setting, "least": number(self.least), "most": number(self.most)}
        if isinstance(self.default, int):
            return tr("{setting} must be a whole number from {least} to {most}.", **values)
        return tr("{setting} must be a number from {least} to {most}.", **values)


REST = Setting("rest-ms", tr("A piece rests after"), 200, 50, 2000)
LIFT = Setting("lift-ms", tr("A piece is lifted after"), 300, 150, 3000)

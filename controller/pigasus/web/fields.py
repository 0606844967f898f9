"""The shapes and limits of what a request may carry."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictBool, StrictInt, StringConstraints

from pigasus.games.settings import LONGEST_TEXT
from pigasus.words import is_visible

LONGEST_NAME = 24


def _name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    garbled = any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name)
    if garbled or len(name) > LONGEST_NAME or not is_visible(name):
        raise ValueError(f"a name has 1 to {LONGEST_NAME} printable characters")
    return name


class Body(BaseModel):
    """The base of every request's body. An unknown field is refused."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


Id = Annotated[str, StringConstraints(min_length=1, max_length=80)]
Name = Annotated[str, AfterValidator(_name)]
PinDigits = Annotated[str, StringConstraints(pattern=r"^[0-9]{4,8}$")]
Age = Annotated[int, Field(ge=0, le=120)]
Face = Annotated[str, StringConstraints(pattern=r"^[0-9A-F][0-9A-F-]{3,59}$")]
"""An OpenMoji code."""
Position = Annotated[int, Field(ge=0)]
_Words = Annotated[str, Field(max_length=LONGEST_TEXT)]
Values = Annotated[dict[Id, StrictBool | StrictInt | float | _Words], Field(max_length=40)]

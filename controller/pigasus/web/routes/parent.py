"""The PIN, and the table's own settings."""

from typing import Annotated

from pydantic import BaseModel, Field

from pigasus.games.registry import GAMES
from pigasus.service.house_rules import store_settings
from pigasus.web.deps import Backend, Caller, Gate, Token
from pigasus.web.fields import Body, PinDigits, Values
from pigasus.web.router import api_router
from pigasus.words import Language

router = api_router("/api")

_YEAR_2020_S, _YEAR_2200_S = 1_577_836_800, 7_258_118_400


class PinBody(Body):
    """The parent's PIN."""

    pin: PinDigits


class NewPinBody(PinBody):
    """`old_pin` is needed wherever the table has a PIN."""

    old_pin: PinDigits | None = None


class ParentToken(BaseModel):
    """Send it as `Authorization: Bearer TOKEN`."""

    token: str


class LanguageBody(Body):
    """The language of every tablet."""

    language: Language


class DateBody(Body):
    """The time now, in seconds since 1970."""

    seconds: Annotated[float, Field(ge=_YEAR_2020_S, le=_YEAR_2200_S)]


@router.post("/pin")
def set_pin(backend: Backend, body: NewPinBody) -> ParentToken:
    token = backend.pin.set(body.pin, body.old_pin)
    backend.tell_tablets()
    return ParentToken(token=token)


@router.post("/unlock")
def unlock(backend: Backend, gate: Gate, caller: Caller, body: PinBody) -> ParentToken:
    """Exchanges the PIN for a token."""
    return ParentToken(token=backend.pin.unlock(body.pin, stranger=not gate.is_in(caller)))


@router.post("/lock", status_code=204)
def lock(backend: Backend, token: Token) -> None:
    """Ends the parent's token that comes with this request."""
    backend.pin.lock(token)


@router.get("/parent", status_code=204)
def is_parent() -> None:
    """Lets a page ask for the PIN before it shows what needs it."""


@router.put("/language", status_code=204)
def language(backend: Backend, body: LanguageBody) -> None:
    backend.store.settings.set("language", body.language)
    backend.tell_tablets()


@router.put("/date", status_code=204)
def date(backend: Backend, body: DateBody) -> None:
    """The tablet's date, for a table that has none."""
    backend.call(lambda service: service.calendar.learn(body.seconds))


@router.put("/games/{kind}/rules", status_code=204)
def rules(backend: Backend, kind: str, body: Values) -> None:
    backend.change(lambda service: store_settings(service, GAMES.named(kind), body))


@router.get("/address")
def address(backend: Backend) -> list[str]:
    return backend.addresses()

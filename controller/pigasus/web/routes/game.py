"""Starting a game, and its buttons."""

from concurrent.futures import Future
from typing import Annotated

from pydantic import BaseModel, Field, StrictInt

from pigasus.games.base import CommandSpec
from pigasus.games.events import Arguments
from pigasus.games.registry import GAMES
from pigasus.service import lobby
from pigasus.service.service import Service
from pigasus.web.access.gate import is_parent
from pigasus.web.deps import Backend, Token, parent
from pigasus.web.fields import Age, Body, Face, Id, Name, Values
from pigasus.web.router import api_router
from pigasus.words import Malformed, NotFound, Refused, tr

router = api_router("/api/game")

PIN_PAD_PAUSE_US = 60_000_000
"""The game waits while the PIN is typed, but a child cannot stop it for long."""
PARENTS_PAUSE_US = 600_000_000


class SeatBody(Body):
    """A seat, with the `player_id` of somebody known, or a `name`, or the `computer`."""

    seat: Id
    player_id: int | None = None
    name: Name | None = None
    age: Age | None = None
    face: Face | None = None
    computer: bool = False
    settings: Values | None = None


class StartedGame(BaseModel):
    """The game's id in the state and the history."""

    id: int


class GameBody(Body):
    """The game to start. Settings that are left out are as they were last time."""

    kind: Id
    players: Annotated[list[SeatBody], Field(max_length=8)]
    settings: Values = Field(default_factory=dict)
    on_screen: bool = False
    check: bool = False
    """Refuse it if the page's check before Play has a finding."""


class CommandBody(Body):
    """A repeat with the same `once` acts only the first time. It is refused once its `moment` is over."""

    args: dict[Id, StrictInt | Id] = Field(default_factory=dict)
    once: Id | None = None
    seat: Id | None = None
    moment: Id | None = None


class PlaceBody(Body):
    """With no `pad`, the piece is taken off."""

    piece: Id
    pad: Id | None = None


@router.post("", status_code=201)
def start(backend: Backend, token: Token, body: GameBody) -> StartedGame:
    """Starts a game, in place of a finished one. Changing a setting that is no house rule needs the PIN."""
    seats = [lobby.SeatRequest(**seat.model_dump()) for seat in body.players]
    request = lobby.NewGameRequest(
        GAMES.named(body.kind), seats, body.settings, body.on_screen, is_parent(backend, token), body.check
    )
    if lobby.changes_timings(backend.store, request):
        parent(backend, token)

    def begin(service: Service) -> int:
        lobby.start(service, request, backend.new_seed())
        return service.game.playing().number

    return StartedGame(id=backend.change(begin))


@router.delete("", status_code=204)
def put_away(backend: Backend) -> None:
    """Clears a finished game from the table."""

    def clear(service: Service) -> None:
        if service.game.is_on:
            raise Refused("game-on", tr("The game is not over. A parent can abandon it."))
        service.game.put_away()

    backend.change(clear)


@router.post("/abandon", status_code=204)
def abandon(backend: Backend) -> None:
    """Ends the game with no result."""
    backend.change(lambda service: service.game.put_away())


@router.post("/commands/{name}", status_code=204)
def command(backend: Backend, token: Token, name: str, body: CommandBody | None = None) -> None:
    """Presses a button of the running game, and answers when that is stored."""
    given = body or CommandBody()

    def post(service: Service) -> Future[None]:
        spec = _spec(service, name, given.args)
        if spec.parent:
            parent(backend, token)
        return service.game.command(name, given.args, given.once, seat=given.seat, moment=given.moment)

    backend.runner.wait(backend.call(post))


@router.put("/pauses/{page}", status_code=204)
def pause(backend: Backend, token: Token, page: Id) -> None:
    """Makes the game wait while a parent corrects it. The page asks again every few seconds."""
    longest_us = PARENTS_PAUSE_US if is_parent(backend, token) else PIN_PAD_PAUSE_US
    backend.call(lambda service: service.correcting.renew(page, longest_us))


@router.delete("/pauses/{page}", status_code=204)
def go_on(backend: Backend, page: Id) -> None:
    backend.call(lambda service: service.correcting.end(page))


@router.post("/skip", status_code=204)
def skip(backend: Backend) -> None:
    """Ends the telling of a scoring, for the table and every tablet."""
    backend.call(lambda service: service.show.skip())


@router.post("/place", status_code=204)
def place(backend: Backend, body: PlaceBody) -> None:
    """Plays a piece on the pad of a dead reader, or takes such a piece off again."""
    backend.change(lambda service: service.game.place_for_dead_reader(body.piece, body.pad))


def _spec(service: Service, name: str, args: Arguments) -> CommandSpec:
    specs = {spec.name: spec for spec in service.game.playing().game.commands}
    if name not in specs:
        raise NotFound(
            "no-such-command", tr("This game's commands are: {commands}.", commands=", ".join(specs))
        )
    wanted = specs[name].args
    if {key: type(value) for key, value in args.items()} != wanted:
        listed = ", ".join(f"{key} ({kind.__name__})" for key, kind in wanted.items()) or "-"
        raise Malformed("bad-arguments", tr("{name} takes these args: {listed}.", name=name, listed=listed))
    return specs[name]

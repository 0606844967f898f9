"""Moving pieces on screen: in a game that uses no readers, or the modelled tags of the demo."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, StringConstraints

from pigasus.service import taps
from pigasus.service.service import Service
from pigasus.service.virtual_table import VirtualTable
from pigasus.web.deps import Backend, Token, parent
from pigasus.web.fields import Body, Id, Position
from pigasus.web.router import api_router
from pigasus.words import Refused, tr

TabletKey = Annotated[str, StringConstraints(min_length=16, max_length=80)]


class MoveBody(Body):
    """With neither `pad` nor `position` the piece is lifted. In a game it names its `moment` and `seat`."""

    piece: Id
    pad: Id | None = None
    position: Position | None = None
    seat: Id | None = None
    moment: Id | None = None
    made_us: int | None = None
    key: TabletKey | None = None


class KeyBody(Body):
    """A secret that the tablet has made up, and by which the table knows it."""

    key: TabletKey


class Trays(BaseModel):
    """The ids of each seat's pieces, and for each secret card the pads that would accept it now."""

    trays: Mapping[str, Sequence[str]]
    allowed: Mapping[str, Sequence[str]]


def routes(*, simulated: bool) -> APIRouter:
    router = api_router("/api/sim" if simulated else "/api/screen")

    def table(service: Service) -> VirtualTable:
        shown = service.virtual_table
        if shown is None or (shown is service.simulator) != simulated:
            raise Refused("not-on-screen", tr("This game is not being played on this screen's table."))
        return shown

    @router.post("/move", status_code=204)
    def move(backend: Backend, body: MoveBody) -> None:
        backend.call(lambda service: taps.make_move(service, table(service), taps.Tap(**body.model_dump())))

    @router.get("/trays")
    def trays(backend: Backend, key: TabletKey | None = None) -> Trays:
        def read(service: Service) -> Trays:
            hands = taps.trays(service, table(service), key)
            return Trays(trays=hands, allowed=taps.allowed_pads(table(service), hands))

        return backend.call(read)

    @router.post("/seats/{seat}", status_code=204)
    def take_seat(backend: Backend, seat: str, body: KeyBody) -> None:
        """Brings a seat's secret cards to this tablet."""
        backend.change(lambda service: service.seats.take(seat, body.key, service.game.playing()))

    @router.post("/seats/{seat}/free", status_code=204)
    def free_seat(backend: Backend, token: Token, seat: str, body: KeyBody) -> None:
        """Lets any tablet take the seat. That needs the PIN, unless the seat is this tablet's."""

        def free(service: Service) -> None:
            if seat not in service.seats.held_by(body.key, service.game.playing()):
                parent(backend, token)
            service.seats.free(seat)

        backend.change(free)

    return router

"""The doctor on the tablet. All of it is the parent's."""

import json
from typing import Annotated

from fastapi import Response
from pydantic import Field

from pigasus.rig.file import MOST_PADS
from pigasus.service.readers.checkup import CheckupView
from pigasus.web.deps import Backend
from pigasus.web.fields import Body, Id, Position
from pigasus.web.router import api_router

router = api_router("/api/doctor")


class LookBody(Body):
    """With `pausing`, this page has paused the game, and pieces that are put down are no moves."""

    pausing: bool = False


class FittedBody(Body):
    """The positions that have a reader so far."""

    positions: Annotated[list[Position], Field(max_length=MOST_PADS)]


@router.put("/pages/{page}")
def look(backend: Backend, page: Id, body: LookBody) -> CheckupView:
    """The pads and the findings as they are now. The `page` names itself, and keeps asking."""
    return backend.call(lambda service: service.checkup.look(page, pausing=body.pausing))


@router.post("/again", status_code=204)
def start_again(backend: Backend) -> None:
    """Forgets what tags have shown so far."""
    backend.call(lambda service: service.checkup.start_again())


@router.put("/fitted", status_code=204)
def set_fitted(backend: Backend, body: FittedBody) -> None:
    backend.change(lambda service: service.checkup.set_fitted(body.positions))


@router.get("/report", response_class=Response)
def report(backend: Backend) -> Response:
    """The file that `pigasus doctor` writes, with no tag's number."""
    found = backend.call(lambda service: service.checkup.report())
    return Response(
        json.dumps(found, indent=1) + "\n",
        media_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="pigasus-report.json"'},
    )

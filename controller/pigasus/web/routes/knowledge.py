"""What each player knows and misses, and their answers as a sheet."""

from typing import Annotated

from fastapi import Path, Query, Response

from pigasus.cards.sheets.exporting import csv_parts
from pigasus.service import players
from pigasus.service.answer_sheet import answer_rows
from pigasus.service.knowledge import Knowledge, knowledge
from pigasus.store.journal import LARGEST_ID
from pigasus.web.attachments import attachment
from pigasus.web.deps import Backend
from pigasus.web.router import api_router
from pigasus.words import Language

router = api_router("/api/history")

_CSV = "text/csv"


@router.get("/players/{id}")
def known(backend: Backend, id: Annotated[int, Path(ge=0, le=LARGEST_ID)]) -> list[Knowledge]:
    """The player's right and wrong answers over all stored games, for each topic that has any."""
    inventory = backend.call(lambda service: service.inventory)
    return knowledge(backend.store, inventory, players.player(backend.store, id).id)


@router.get("/answers/sheet.csv", response_class=Response, responses={200: {"content": {_CSV: {}}}})
def answer_sheet(
    backend: Backend,
    player: Annotated[int | None, Query(ge=0, le=LARGEST_ID)] = None,
    language: Language = "en",
) -> Response:
    """One row for each answer of this `player`, or of all."""
    if player is not None:
        players.player(backend.store, player)
    rows = answer_rows(backend.store, backend.call(lambda service: service.inventory), language, player)
    return attachment(csv_parts(rows, language), "answers", ".csv", _CSV)

"""The PDFs, for the print buttons."""

from fastapi import Response
from pydantic import BaseModel

from pigasus.child_process import place_in_queue
from pigasus.network.hotspot import find_hotspot
from pigasus.paper.order import Size, order_for
from pigasus.paper.press import make_pdf_in_child
from pigasus.paper.sheets import Kind, all_sheets, find
from pigasus.web.access.code import with_code
from pigasus.web.deps import Backend
from pigasus.web.router import api_router
from pigasus.words import Language, Text

router = api_router("/api/paper")


class Printout(BaseModel):
    """A PDF that the table can make."""

    id: str
    names: Text
    about: Text
    picture: str
    url: str


@router.get("", summary="What can be printed")
def printouts() -> list[Printout]:
    return [
        Printout(
            id=sheet.id,
            names=sheet.names,
            about=sheet.about,
            picture=f"/pictures/{sheet.picture}.svg",
            url=f"/api/paper/{sheet.id}.pdf",
        )
        for sheet in all_sheets()
    ]


@router.get("/{sheet_id}.pdf", response_class=Response, responses={200: {"content": {"application/pdf": {}}}})
def pdf(backend: Backend, sheet_id: str, size: Size = "a4", language: Language = "en") -> Response:
    sheet = find(sheet_id)
    addresses = with_code(backend.store, backend.addresses())
    hotspot = find_hotspot() if backend.wifi and sheet.kind is Kind.ADDRESS else None
    with place_in_queue():
        order = order_for(backend.store, size, language, backend.rig, addresses, hotspot)
        content = make_pdf_in_child(sheet, order)
    headers = {"Content-Disposition": f'inline; filename="{sheet.id}-{size}-{language}.pdf"'}
    return Response(content, media_type="application/pdf", headers=headers)

"""The pictures of pieces, pads and faces, and the family's photos."""

from fastapi.responses import FileResponse, Response

from pigasus import pictures
from pigasus.web.deps import Backend
from pigasus.web.router import api_router
from pigasus.words import NotFound, tr

router = api_router()


@router.get("/pictures/{folder}/{name}.svg", include_in_schema=False)
def picture(folder: str, name: str) -> FileResponse:
    # An hour spares a tablet a hundred requests a game, and still lets an upgrade's pictures through.
    headers = {"Cache-Control": "max-age=3600"}
    return FileResponse(pictures.path(folder, name), media_type="image/svg+xml", headers=headers)


@router.get("/photos/{name}", include_in_schema=False)
def photo(backend: Backend, name: str) -> Response:
    if (jpeg := backend.store.cards.photo(name)) is None:
        raise NotFound("no-photo", tr("There is no such photo."))
    return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=31536000"})

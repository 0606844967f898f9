"""The pictures of pieces, pads and faces."""

from fastapi.responses import FileResponse

from pigasus import pictures
from pigasus.web.router import api_router

router = api_router()


@router.get("/pictures/{folder}/{name}.svg", include_in_schema=False)
def picture(folder: str, name: str) -> FileResponse:
    # An hour spares a tablet a hundred requests a game, and still lets an upgrade's pictures through.
    headers = {"Cache-Control": "max-age=3600"}
    return FileResponse(pictures.path(folder, name), media_type="image/svg+xml", headers=headers)

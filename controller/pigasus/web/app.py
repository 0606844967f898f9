"""Puts the routes, the page and the checks on every request together."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from pigasus.games.registry import GAMES
from pigasus.web.access.gate import Gate, GateMiddleware
from pigasus.web.backend import Backend
from pigasus.web.errors import BodyLimitInWords, handle_errors
from pigasus.web.guard import Guard
from pigasus.web.hotspot_guests import HotspotGuests
from pigasus.web.route_table import SCHEMA_PATH, RouteTable
from pigasus.web.routes import loaded_on_demand, needed_for_play, virtual_table

STATIC = Path(__file__).parent / "static"


def create_app(backend: Backend) -> FastAPI:
    # FastAPI's own documentation pages would fetch their scripts from the internet.
    app = FastAPI(title="Pigasus", version="1", openapi_url=SCHEMA_PATH, docs_url=None, redoc_url=None)
    app.state.backend = backend
    handle_errors(app)
    # `include_router` would build every route a second time, which slows the start.
    app.router.routes += needed_for_play() + virtual_table.routes(simulated=False).routes
    if backend.simulated:
        app.router.routes += virtual_table.routes(simulated=True).routes

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    # Some systems' lists of types are wrong, and a browser refuses a module of the wrong type.
    mimetypes.knownfiles.clear()
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("font/woff2", ".woff2")
    app.mount("/static", StaticFiles(directory=STATIC))
    for game in GAMES.values():
        app.mount(f"/games/{game.id}", StaticFiles(directory=game.folder / "static", check_dir=False))

    app.state.gate = Gate(backend, RouteTable(app.router.routes, loaded_on_demand))
    # A request passes these from the last to the first.
    app.add_middleware(BodyLimitInWords)
    app.add_middleware(GateMiddleware, app.state.gate)
    app.add_middleware(Guard, app.state.gate.host_names)
    if backend.wifi:
        app.add_middleware(
            HotspotGuests, backend.store.settings, app.state.gate.host_names, backend.addresses
        )
    return app

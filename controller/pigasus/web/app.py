"""Puts the routes, the page and the checks on every request together."""

import mimetypes
from importlib import import_module
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from pigasus.games.registry import GAMES
from pigasus.web.access.gate import Gate, GateMiddleware
from pigasus.web.backend import Backend
from pigasus.web.errors import BodyLimitInWords, handle_errors
from pigasus.web.guard import Guard
from pigasus.web.routes import MODULES, virtual_table

STATIC = Path(__file__).parent / "static"


def create_app(backend: Backend) -> FastAPI:
    # FastAPI's own documentation pages would fetch their scripts from the internet.
    app = FastAPI(
        title="Pigasus", version="1", openapi_url="/api/openapi.json", docs_url=None, redoc_url=None
    )
    app.state.backend = backend
    handle_errors(app)
    routers = [import_module(f"pigasus.web.routes.{name}").router for name in MODULES]
    routers.append(virtual_table.routes(simulated=False))
    if backend.simulated:
        routers.append(virtual_table.routes(simulated=True))
    # `include_router` would build every route a second time, which slows the start.
    app.router.routes += [route for router in routers for route in router.routes]

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    # Some systems map these wrongly or not at all, and a browser refuses a module of the wrong type.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("font/woff2", ".woff2")
    app.mount("/static", StaticFiles(directory=STATIC))
    for game in GAMES.values():
        app.mount(f"/games/{game.id}", StaticFiles(directory=game.folder / "static", check_dir=False))

    app.state.gate = Gate(backend, app.routes)
    # A request passes these from the last to the first.
    app.add_middleware(BodyLimitInWords)
    app.add_middleware(GateMiddleware, app.state.gate)
    app.add_middleware(Guard, app.state.gate.host_names)
    return app

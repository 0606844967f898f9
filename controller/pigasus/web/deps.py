"""What a route can ask for."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from pigasus.web import backend as backends
from pigasus.web.access import gate as gates

_bearer = HTTPBearer(auto_error=False, description="The token from POST /api/unlock or POST /api/access.")


async def _backend(request: Request) -> backends.Backend:
    found: backends.Backend = request.app.state.backend
    return found


async def _gate(request: Request) -> gates.Gate:
    found: gates.Gate = request.app.state.gate
    return found


async def _caller(request: Request) -> gates.Caller:
    return (await _gate(request)).caller(request)


async def _token(given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str | None:
    return given.credentials if given else None


Backend = Annotated[backends.Backend, Depends(_backend)]
Gate = Annotated[gates.Gate, Depends(_gate)]
Caller = Annotated[gates.Caller, Depends(_caller)]
Token = Annotated[str | None, Depends(_token)]


async def paced(backend: Backend) -> None:
    """For a route that sends one of the large lists."""
    await backend.catalogue.wait_for_turn()


def parent(backend: Backend, token: Token) -> None:
    """For a route whose body decides whether it needs the PIN. All others go by `access/rules.py`."""
    gates.require_parent(backend, token)

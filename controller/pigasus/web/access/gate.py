"""The one place that enforces `rules.RULES`, before a request's body is read."""

import ipaddress
from dataclasses import dataclass

from fastapi.concurrency import run_in_threadpool
from fastapi.security.utils import get_authorization_scheme_param
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from pigasus.web.access.asking import AskingDevices
from pigasus.web.access.devices import Device, Devices
from pigasus.web.access.host_names import HostNames
from pigasus.web.access.links import Links
from pigasus.web.access.rules import RULES, Who
from pigasus.web.backend import Backend
from pigasus.web.errors import reply_to
from pigasus.web.pin import Locked
from pigasus.web.route_table import RouteTable
from pigasus.words import Refused, tr


@dataclass(frozen=True, slots=True)
class Caller:
    """What a request shows of its sender."""

    local: bool
    """It comes from the table's own computer."""
    device: Device | None
    token: str | None
    """From the Authorization header: a parent's token, a device's, or neither."""


class Gate:
    """Knows the devices that are in or asking, and decides whether a caller may use a route."""

    def __init__(self, backend: Backend, routes: RouteTable) -> None:
        self._backend = backend
        self._routes = routes
        self.devices = Devices(backend.store)
        self.asking = AskingDevices()
        self.links = Links()
        self.host_names = HostNames(backend.store)
        backend.runner.engine.service.button.listener = self.asking

    def caller(self, request: Request) -> Caller:
        scheme, token = get_authorization_scheme_param(request.headers.get("authorization"))
        bearer = token if scheme.lower() == "bearer" else None
        device = self.devices.find(bearer) or self.devices.find(request.cookies.get(cookie_name(request)))
        return Caller(_is_local(request), device, bearer)

    async def who_may(self, method: str, path: str) -> Who:
        if (found := await self._routes.find(method, path)) is None:
            # The router will say that there is no such route.
            return Who.FAMILY
        name, parameters = found
        rule = RULES.get(name, Who.PARENT)
        return rule if isinstance(rule, Who) else rule(parameters)

    async def check(self, caller: Caller, who: Who) -> None:
        """Raises `Locked` unless the caller is one of `who`."""
        # Most requests are settled from memory. The others read the store, which may be busy.
        if who is not Who.ANYONE and not (who is Who.FAMILY and (caller.local or caller.device)):
            await run_in_threadpool(self._check, caller, who)

    def is_in(self, caller: Caller) -> bool:
        """A parent's token counts too, so that a program which has the PIN needs nothing else."""
        return caller.local or caller.device is not None or self._backend.pin.accepts(caller.token)

    async def is_still_in(self, caller: Caller) -> bool:
        """For a stream, which must end when its device is removed."""
        if caller.local or (caller.device and self.devices.has(caller.device)):
            return True
        return await run_in_threadpool(self._backend.pin.accepts, caller.token)

    def _check(self, caller: Caller, who: Who) -> None:
        if not self.is_in(caller):
            raise Locked(
                "not-let-in",
                tr(
                    "This device has not been let in. Open the table's address to see how. "
                    "A program asks with POST /api/access."
                ),
            )
        if who is Who.PARENT:
            require_parent(self._backend, caller.token)
        elif who is Who.PARENT_IN_ROUND and not may_see_answers(self._backend, caller.token):
            raise Locked("pin-needed", tr("While a round is open, the answers need the parent's PIN."))


class GateMiddleware:
    """Puts every request through the `Gate`."""

    def __init__(self, app: ASGIApp, gate: Gate) -> None:
        self._app = app
        self._gate = gate

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["type"] == "http":
            request, gate = Request(scope), self._gate
            try:
                if not gate.links.opens(request):
                    await gate.check(gate.caller(request), await gate.who_may(request.method, scope["path"]))
            except Refused as refusal:
                answer = reply_to(request, refusal)
        await answer(scope, receive, send)


def require_parent(backend: Backend, token: str | None) -> None:
    if not is_parent(backend, token):
        backend.pin.check(token)


def is_parent(backend: Backend, token: str | None) -> bool:
    """The demo is open until somebody gives it a PIN. A real table never is."""
    return backend.pin.accepts(token) or (backend.simulated and not backend.pin.exists)


def may_see_answers(backend: Backend, token: str | None) -> bool:
    # It only reads a flag, so it need not queue for the service's thread and hold up a game.
    return not backend.runner.engine.service.game.in_round or is_parent(backend, token)


def cookie_name(request: Request) -> str:
    """A browser shares cookies between ports, so two tables on one computer need two names."""
    _, port = request.scope.get("server") or (None, 80)
    return f"pigasus-device-{port}"


def _is_local(request: Request) -> bool:
    # A proxy on the table's computer speaks for other devices.
    if request.client is None or "forwarded" in request.headers or "x-forwarded-for" in request.headers:
        return False
    own_address, _ = request.scope.get("server") or (None, None)
    try:
        return ipaddress.ip_address(request.client.host).is_loopback or request.client.host == own_address
    except ValueError:
        return False

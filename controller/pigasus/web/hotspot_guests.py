"""Keeps a device on the hotspot, and leads it to the table.

There every name is the table's (systemd/conf/hotspot-dns.conf). A phone that joins a Wi-Fi fetches a page of
its maker's, and leaves or turns to mobile data if nothing comes. A new device is sent to a welcome page,
which it shows as it would a hotel's. Once it has opened the table it gets the answer it hopes for, and stays.
"""

from collections.abc import Callable

from fastapi.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from pigasus.network import hotspot
from pigasus.store.settings import Settings
from pigasus.web.access.host_names import HostNames
from pigasus.web.refusal_page import refusal_page
from pigasus.words import tr

WELCOME = "/welcome"
_KEY = "wifi.guests"

_APPLE = HTMLResponse("<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>")
_ANDROID = Response(status_code=204)
_HOPED_FOR = {
    "/hotspot-detect.html": _APPLE,
    "/library/test/success.html": _APPLE,
    "/generate_204": _ANDROID,
    "/gen_204": _ANDROID,
    # Fire tablets
    "/kindle-wifi/wifistub.html": HTMLResponse("81ce4465-7167-4dcb-835b-dcc9e44c112a"),
    # Windows
    "/connecttest.txt": PlainTextResponse("Microsoft Connect Test"),
    "/ncsi.txt": PlainTextResponse("Microsoft NCSI"),
    # Firefox
    "/success.txt": PlainTextResponse("success\n"),
}


class HotspotGuests:
    """Middleware for requests that arrive over the hotspot. Its answers hold nothing of the family's."""

    def __init__(
        self, app: ASGIApp, settings: Settings, host_names: HostNames, addresses: Callable[[], list[str]]
    ) -> None:
        self._app = app
        self._settings = settings
        self._host_names = host_names
        self._addresses = addresses
        self._greeted = set(settings.get(_KEY, []))
        """By number, which the hotspot gives each device again. Stored, or each power-up would greet anew."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = None
        if scope["type"] == "http" and scope["server"][0] == hotspot.NUMBER and scope["method"] == "GET":
            answer = await self._answer(Request(scope), guest=scope["client"][0])
        await (answer or self._app)(scope, receive, send)

    async def _answer(self, request: Request, guest: str) -> Response | None:
        path = request.scope["path"]
        if path in _HOPED_FOR and guest in self._greeted:
            return _HOPED_FOR[path]
        if path in _HOPED_FOR or not self._host_names.answers_to(request.headers.get("host", "")):
            return RedirectResponse(hotspot.ADDRESS + WELCOME, 302, {"Cache-Control": "no-store"})
        if path == WELCOME:
            # By name, since a tablet that was let in at home is known under that name only.
            by_name, *_ = await run_in_threadpool(self._addresses)
            text = tr(
                "You are on the table’s own Wi-Fi. It has no internet, but stay on it. To play, open this "
                "address in your browser, or {number}.",
                number=hotspot.ADDRESS,
            )
            return refusal_page(text, 200, by_name)
        # The hotspot has 254 numbers. Any other sender is not worth a write to the card.
        if guest not in self._greeted and guest.rpartition(".")[0] == hotspot.NUMBER.rpartition(".")[0]:
            self._greeted.add(guest)
            await run_in_threadpool(self._settings.set, _KEY, sorted(self._greeted))
        return None

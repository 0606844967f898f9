"""Keeps other web sites away from the table, on every route."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pigasus.web.access.host_names import HostNames
from pigasus.web.addresses import addresses
from pigasus.web.errors import Foreign, reply_to
from pigasus.words import tr

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; "
    "media-src 'self' blob: data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    """Middleware that refuses other sites' requests, and adds the protective headers to every reply."""

    def __init__(self, app: ASGIApp, host_names: HostNames) -> None:
        self._host_names = host_names
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        answer = self._app
        if refusal := _foreign(scope, self._host_names):
            # The number at which this request arrived is an address that works for its sender.
            answer = reply_to(Request(scope), refusal, address=addresses(*scope["server"])[0])
        await answer(scope, receive, stamped)


def _foreign(scope: Scope, host_names: HostNames) -> Foreign | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    if not host_names.answers_to(host):
        return Foreign(
            "unknown-host",
            tr(
                "The table does not answer to this name. Use its .local name or its IP address. "
                "There a parent can allow this name, under Devices."
            ),
        )
    reads = scope["method"] in ("GET", "HEAD")
    link_to_page = reads and scope["path"] == "/"
    own_origin = headers.get("origin", f"http://{host}").lower().partition("://")[2] == host.lower()
    own_site = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    if not (link_to_page or (own_origin and own_site)):
        return Foreign("other-site", tr("Other web sites may not use the table. Open its own address."))
    # A browser sends this header to another site only with that site's leave, which is never given.
    if not reads and "x-pigasus" not in headers:
        return Foreign(
            "header-missing", tr("A request that changes something must carry the header X-Pigasus: 1.")
        )
    return None

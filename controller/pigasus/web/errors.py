"""Every failure is answered in one shape: a code, and a sentence in both languages."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel, JsonValue
from pydantic_core import to_jsonable_python
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pigasus.games.outcome import MoveRefused
from pigasus.web.pin import Locked, TooSoon
from pigasus.web.refusal_page import refusal_page
from pigasus.words import Malformed, NotFound, Refused, Text


class Foreign(Refused):
    """The request comes from another web site."""


class TooLarge(Refused):
    """The body is over the route's limit."""


class ErrorReply(BaseModel, defer_build=True):
    """Why a request was refused: a code for programs, and a sentence for people that names the remedy.

    A move on screen that is against the rules also gets the game's `outcome` that explains it.
    """

    error: str
    message: Text
    outcome: dict[str, JsonValue] | None = None


_STATUS = {Locked: 401, Foreign: 403, NotFound: 404, TooLarge: 413, Malformed: 422, TooSoon: 429}


def too_large(limit_bytes: int) -> TooLarge:
    limit = f"{limit_bytes // 10**6} MB" if limit_bytes >= 10**6 else f"{limit_bytes // 1000} kB"
    return TooLarge(
        "too-large",
        f"That is larger than {limit}. Send something smaller.",
        f"Das ist größer als {limit}. Schick etwas Kleineres.",
    )


def reply_to(
    request: Request, refusal: Refused, status: int | None = None, address: str | None = None
) -> Response:
    """JSON, or a page where a person has opened the address in a browser. That page links to `address`."""
    status = status or next((code for kind, code in _STATUS.items() if isinstance(refusal, kind)), 409)
    # A message may quote a request, and JSON can carry halves of characters that UTF-8 cannot.
    text = Text(*(words.encode(errors="replace").decode() for words in (refusal.text.en, refusal.text.de)))
    if request.method == "GET" and request.headers.get("accept", "").startswith(
        "text/html,application/xhtml"
    ):
        return refusal_page(text, status, address)
    outcome = {"outcome": to_jsonable_python(refusal.outcome)} if isinstance(refusal, MoveRefused) else {}
    return JSONResponse({"error": refusal.code, "message": text.json(), **outcome}, status)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(Refused)
    async def refused(request: Request, refusal: Refused) -> Response:
        return reply_to(request, refusal)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        where = ".".join(str(part)[:40] for part in first["loc"][1:]) or "body"
        english = f"{where}: {first['msg'].removeprefix('Value error, ')}."
        german = f"Die Angabe „{where}“ passt nicht. Bitte prüfe sie."
        return reply_to(request, Malformed("malformed", english, german))

    @app.exception_handler(HTTPException)
    async def unroutable(request: Request, error: HTTPException) -> Response:
        if error.status_code == 413:
            return reply_to(request, too_large(request.scope[MAX_BODY_SIZE_SCOPE_KEY]))
        english = f"{error.detail}. The routes are listed at /api/openapi.json."
        code = "not-found" if error.status_code == 404 else "malformed"
        refusal = Refused(code, english, "Diese Anfrage kennt der Tisch nicht.")
        response = reply_to(request, refusal, error.status_code)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(ClientDisconnect)
    async def cut_off(request: Request, error: ClientDisconnect) -> Response:
        refusal = Malformed("cut-off", "The upload was cut off.", "Das Hochladen ist abgebrochen.")
        return reply_to(request, refusal)


class BodyLimitInWords:
    """FastAPI answers a Content-Length over `max_body_size` in plain text, past every exception handler.

    This middleware sends the table's own refusal in its place.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        replaced = False

        async def in_words(message: Message) -> None:
            nonlocal replaced
            if (
                message.get("status") == 413
                and (b"content-type", b"application/json") not in message["headers"]
            ):
                replaced = True
                await reply_to(Request(scope), too_large(scope[MAX_BODY_SIZE_SCOPE_KEY]))(
                    scope, receive, send
                )
            elif not replaced:
                await send(message)

        await self._app(scope, receive, in_words)

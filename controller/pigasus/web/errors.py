"""Every failure is answered in one shape: a code, and a sentence in every language."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel, JsonValue
from pydantic_core import to_jsonable_python
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pigasus.catalogues import ENGLISH
from pigasus.games.outcome import MoveRefused
from pigasus.web.pin import Locked, TooSoon
from pigasus.web.refusal_page import refusal_page
from pigasus.words import Json, Malformed, NotFound, Refused, Text, named, tr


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
    limit = (
        tr("{n} MB", n=limit_bytes // 10**6) if limit_bytes >= 10**6 else tr("{n} kB", n=limit_bytes // 1000)
    )
    return TooLarge("too-large", tr("That is larger than {limit}. Send something smaller.", limit=limit))


def reply_to(
    request: Request, refusal: Refused, status: int | None = None, address: str | None = None
) -> Response:
    """JSON, or a page where a person has opened the address in a browser. That page links to `address`."""
    status = status or next((code for kind, code in _STATUS.items() if isinstance(refusal, kind)), 409)
    # A message may quote a request, and JSON can carry halves of characters that UTF-8 cannot.
    text = named(
        {code: words.encode(errors="replace").decode() for code, words in refusal.text.json().items()}
    )
    if request.method == "GET" and request.headers.get("accept", "").startswith(
        "text/html,application/xhtml"
    ):
        return refusal_page(text, status, address)
    body: Json = {"error": refusal.code, "message": text.json()}
    if isinstance(refusal, MoveRefused):
        body["outcome"] = to_jsonable_python({**vars(refusal.outcome), "explanation": refusal.explanation})
    return JSONResponse(body, status)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(Refused)
    async def refused(request: Request, refusal: Refused) -> Response:
        return reply_to(request, refusal)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        where = ".".join(str(part)[:40] for part in first["loc"][1:]) or "body"
        # Pydantic gives its reasons in English only.
        reason = f"{where}: {first['msg'].removeprefix('Value error, ')}."
        words = tr("“{field}” does not fit. Please check it.", field=where).json() | {ENGLISH: reason}
        return reply_to(request, Malformed("malformed", named(words)))

    @app.exception_handler(HTTPException)
    async def unroutable(request: Request, error: HTTPException) -> Response:
        if error.status_code == 413:
            return reply_to(request, too_large(request.scope[MAX_BODY_SIZE_SCOPE_KEY]))
        text = tr(
            "The table does not know this request ({reason}). The routes are listed at /api/openapi.json.",
            reason=error.detail,
        )
        code = "not-found" if error.status_code == 404 else "malformed"
        response = reply_to(request, Refused(code, text), error.status_code)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(ClientDisconnect)
    async def cut_off(request: Request, error: ClientDisconnect) -> Response:
        refusal = Malformed("cut-off", tr("The upload was cut off."))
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

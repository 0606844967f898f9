"""What all routes of the API have in common."""

from fastapi import APIRouter

from pigasus.web.errors import ErrorReply

JSON_LIMIT_BYTES = 64_000
"""For every route that states no `max_body_size` of its own."""


def api_router(prefix: str = "") -> APIRouter:
    return APIRouter(prefix=prefix, max_body_size=JSON_LIMIT_BYTES, responses={"4XX": {"model": ErrorReply}})

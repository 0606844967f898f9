"""The table's state as a stream."""

import asyncio
from collections.abc import AsyncIterator
from functools import lru_cache
from typing import Annotated

from fastapi import Depends, Query
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from pigasus.web.deps import Backend, Caller, Gate
from pigasus.web.router import api_router

router = api_router("/api")

BEAT_S = 2
_STATE_EVENTS = {
    "description": "The data of each `state` event.",
    "content": {"text/event-stream": {"schema": {"$ref": "#/components/schemas/TableState"}}},
}


async def _news(
    backend: Backend,
    browser: Annotated[str | None, Query(max_length=40, description="The page's own, for a limit.")] = None,
) -> AsyncIterator[asyncio.Event]:
    """Holds a place among the streams from before the reply begins until it has ended, however it ends."""
    with backend.streams.open(browser) as news:
        yield news


@lru_cache(maxsize=1)
def _state_event(state: str) -> bytes:
    """All streams share one copy."""
    return f"event: state\ndata: {state}\n\n".encode()


@router.get("/events", response_class=StreamingResponse, responses={200: _STATE_EVENTS})
async def events(
    backend: Backend, gate: Gate, caller: Caller, news: Annotated[asyncio.Event, Depends(_news)]
) -> StreamingResponse:
    """Server-sent events: `state` on every change, and `beat` after two quiet seconds."""

    async def stream() -> AsyncIterator[bytes]:
        # A tablet that is slow to read skips to the latest state, so nothing queues up for it.
        message = b"retry: 1000\n" + _state_event(await run_in_threadpool(backend.runner.fresh_state))
        while not backend.closing and await gate.is_still_in(caller):
            yield message
            try:
                async with asyncio.timeout(BEAT_S):
                    await news.wait()
            except TimeoutError:
                message = b"event: beat\ndata: {}\n\n"
            else:
                news.clear()
                message = _state_event(backend.runner.state)

    return StreamingResponse(stream(), media_type="text/event-stream")

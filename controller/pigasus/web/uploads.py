"""A large upload goes to a file, so that the service never holds it."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from fastapi import Request
from fastapi.concurrency import run_in_threadpool

from pigasus.child_process import place_in_queue

T = TypeVar("T")


async def with_upload(request: Request, work: Callable[[Path], T]) -> T:
    """Calls `work` with the request's body, in the queue for heavy work. A full disk raises `OSError`."""
    with place_in_queue(), tempfile.NamedTemporaryFile() as file:
        async for chunk in request.stream():
            await run_in_threadpool(file.write, chunk)
        file.flush()
        return await run_in_threadpool(work, Path(file.name))

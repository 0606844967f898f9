"""A reply that a browser saves as a file, under a name that a family has typed."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import StreamingResponse


def attachment(content: bytes | Iterator[bytes], title: str, suffix: str, media_type: str) -> Response:
    """Only the title's letters and digits are kept, as in "pigasus-große-autos.csv" for "Große Autos!"."""
    name = "-".join(["pigasus", *re.findall(r"[^\W_]+", title.lower())]) + suffix
    stated = f'filename="{name}"' if name.isascii() else f"filename*=utf-8''{quote(name)}"
    headers = {"Content-Disposition": f"attachment; {stated}"}
    if isinstance(content, bytes):
        return Response(content, media_type=media_type, headers=headers)
    return StreamingResponse(content, media_type=media_type, headers=headers)

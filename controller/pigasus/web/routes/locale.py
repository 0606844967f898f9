"""The catalogues of messages, for the page. `static/js/kit/words.js` reads them."""

import json
from functools import cache
from gettext import c2py
from pathlib import Path
from typing import Literal

from fastapi.responses import Response

from pigasus import words
from pigasus.web.router import api_router


router = api_router()


@router.get("/locale/{code}.json", include_in_schema=False)
def catalogue(code: Literal["de", "fr"]) -> Response:
    return Response(_as_json(code), media_type="application/json")


@cache
def _as_json(code: str) -> bytes:
    from babel.messages import pofile

    with (Path(words.__file__).parent / "locale" / f"{code}.po").open("rb") as source:
        found = pofile.read_po(source)
    messages = {}
    for each in found:
        if each.id and not each.fuzzy:
            key = each.id if isinstance(each.id, str) else each.id[0]
            messages[f"{each.context}\x04{key}" if each.context else key] = each.string
    # The page can neither evaluate the rule nor, in Safari 12, ask the browser. So it gets a list.
    form_of = c2py(found.plural_expr)
    content = {"plural_forms": [form_of(n) for n in range(200)], "messages": messages}
    return json.dumps(content, ensure_ascii=False).encode()

"""The table's languages, and each one's messages for the page."""

from dataclasses import dataclass

from fastapi import Request, Response
from fastapi.responses import JSONResponse

from pigasus.catalogues import LANGUAGES, catalogue
from pigasus.web.router import api_router
from pigasus.words import Language, NotFound, tr, tr_in

router = api_router()


@dataclass(frozen=True, slots=True)
class OfferedLanguage:
    """A language that the table speaks, with its own `name` for itself. `flag` is an OpenMoji code.

    It is `model_labelled` where a language model has translated it, and no speaker has checked that.
    """

    code: Language
    name: str
    flag: str
    model_labelled: bool


@router.get("/api/languages")
def languages() -> list[OfferedLanguage]:
    """English comes first."""
    name = tr_in("this language's own name", "English")
    flag = tr_in("the OpenMoji code of this language's flag", "1F1EC-1F1E7")
    by_model = tr_in("whether this file is model-labelled: true or false", "false")
    return [
        OfferedLanguage(code, name.say(code), flag.say(code), by_model.say(code) == "true")
        for code in LANGUAGES
    ]


@router.get("/locale/{code}.json", include_in_schema=False)
def messages(code: str, request: Request) -> Response:
    if code not in LANGUAGES:
        raise NotFound("no-such-language", tr("The table does not speak that language. Choose another."))
    found = catalogue(code)
    headers = {"ETag": f'"{found.version:08x}"'}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    # The page may not evaluate the rule, so it also gets the rule's results.
    forms = [found.form_for(n) for n in range(200)]
    content = {"plural": found.plural, "plural_forms": forms, "messages": found.messages}
    return JSONResponse(content, headers=headers)

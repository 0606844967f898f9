"""The table's speaker: what a page asks it to say, and the parent's choice of who speaks."""

from collections.abc import Callable
from typing import Annotated

from fastapi.responses import FileResponse
from pydantic import Field

from pigasus.service.service import Service
from pigasus.service.speaker import SpeakerControl, Who
from pigasus.show.cues import Sound, Tune
from pigasus.show.speaker import tunes
from pigasus.show.speaker.mixer import LOUDEST
from pigasus.show.speaker.sentence import MOST_LETTERS
from pigasus.web.deps import Backend
from pigasus.web.fields import Body
from pigasus.web.pin import TooSoon
from pigasus.web.router import api_router
from pigasus.words import Language, tr

router = api_router("/api/speaker")


class SpeakerBody(Body):
    """What is left out stays as it is."""

    who: Who | None = None
    volume: Annotated[int, Field(ge=1, le=LOUDEST)] | None = None


class SentenceBody(Body):
    """It takes the place of the pages' earlier sentences, or comes `after` them."""

    words: Annotated[str, Field(max_length=MOST_LETTERS)]
    language: Language
    after: bool = False


class TuneBody(Body):
    """`pitch` is a seat's place in its game."""

    tune: Tune
    pitch: Annotated[int, Field(ge=0, le=99)] = 0


@router.put("", status_code=204)
def choose(backend: Backend, body: SpeakerBody) -> None:
    backend.change(lambda service: service.speaker.choose(body.who, body.volume))


@router.post("/sentences", status_code=204)
def say(backend: Backend, body: SentenceBody) -> None:
    """It is said only while the table speaks, and never over the show."""
    _aside(backend, lambda speaker: speaker.say_aside(body.words, body.language, after=body.after))


@router.post("/tunes", status_code=204)
def play(backend: Backend, body: TuneBody) -> None:
    """It is played only while the table speaks, and never over the show."""
    _aside(backend, lambda speaker: speaker.play_aside(Sound(body.tune, body.pitch)))


@router.get("/tunes", include_in_schema=False)
async def notes() -> FileResponse:
    return FileResponse(tunes.FILE)


def _aside(backend: Backend, ask: Callable[[SpeakerControl], None]) -> None:
    def work(service: Service) -> None:
        if not service.speaker.takes_asides():
            raise TooSoon("too-much-talk", tr("The table cannot say that much at once. Wait a moment."))
        ask(service.speaker)

    backend.call(work)

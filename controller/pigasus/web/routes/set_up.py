"""The set-up: the ring walk, tagging, and laying out the ring. All of it is the parent's."""

from typing import Literal

from pigasus.games.registry import GAMES
from pigasus.service import laying_out
from pigasus.service.service import Service
from pigasus.service.set_up.sets import Taggable, taggable
from pigasus.service.set_up.tagging import TaggingJob
from pigasus.service.set_up.walk import Walk
from pigasus.web.deps import Backend
from pigasus.web.fields import Body, Id, Position
from pigasus.web.router import api_router

router = api_router("/api/setup")


class WalkBody(Body):
    """The `page` names itself, and then renews its lease. With `anew`, a half-done walk is dropped."""

    page: Id
    anew: bool = False


class TagBody(Body):
    """What the `page` tags: the untagged pieces of the game `kind`, its `mats`, or one `piece` anew.

    With a `topic` they are that topic's cards or mats.
    """

    page: Id
    kind: Id
    mats: bool = False
    piece: Id | None = None
    topic: Id | None = None


class PieceBody(Body):
    """The piece to tag."""

    piece: Id


class LayBody(Body):
    """Where one of the movable pads of the game `kind` lies."""

    kind: Id
    trait: Id
    position: Position


@router.put("/pages/{page}", status_code=204)
def renew(backend: Backend, page: Id) -> None:
    """The step that this page began keeps its readers for a few seconds more."""
    backend.call(lambda service: service.set_up.renew(page))


@router.delete("/pages/{page}", status_code=204)
def leave(backend: Backend, page: Id) -> None:
    """The step that this page began gives its readers back, and keeps its progress."""
    backend.change(lambda service: service.set_up.leave(page))


@router.post("/walk", status_code=204)
def start_walk(backend: Backend, body: WalkBody) -> None:
    backend.change(lambda service: service.set_up.start_walk(body.page, anew=body.anew))


@router.post("/walk/{action}", status_code=204)
def walk(backend: Backend, action: Literal["skip", "undo", "other-chip"]) -> None:
    """`other-chip` goes on with the chip that was put down in place of the first."""
    act = {"skip": Walk.skip, "undo": Walk.undo, "other-chip": Walk.take_other_chip}[action]

    def work(service: Service) -> None:
        with service.set_up.walking() as walk:
            act(walk)

    backend.change(work)


@router.post("/tag", status_code=204)
def start_tagging(backend: Backend, body: TagBody) -> None:
    job = TaggingJob(body.kind, body.mats, body.piece, body.topic)
    backend.change(lambda service: service.set_up.start_tagging(job, body.page))


@router.put("/tag", status_code=204)
def choose(backend: Backend, body: PieceBody) -> None:
    def work(service: Service) -> None:
        with service.set_up.tagging_pieces() as tagging:
            tagging.choose(service.inventory.piece(body.piece).id)

    backend.change(work)


@router.post("/tag/{action}", status_code=204)
def tag(backend: Backend, action: Literal["skip", "undo", "change", "keep"]) -> None:
    """`change` and `keep` answer the question about a tag that belongs to another piece."""

    def work(service: Service) -> None:
        with service.set_up.tagging_pieces() as tagging:
            if action == "skip":
                tagging.skip()
            elif action == "undo":
                tagging.undo()
            else:
                tagging.answer(change_it=action == "change")

    backend.change(work)


@router.put("/unknown-tags/{uid}", status_code=204)
def enrol_unknown(backend: Backend, uid: Id, body: PieceBody) -> None:
    """Gives a piece one of the state's `unknown_tags`."""
    backend.change(lambda service: service.set_up.enrol_unknown(uid, body.piece))


@router.post("/layout", status_code=204)
def lay(backend: Backend, body: LayBody) -> None:
    """A trait that is not played takes the place of the one that is there, in the next games too."""
    game = GAMES.named(body.kind)
    backend.change(lambda service: laying_out.put_trait(service, game, body.trait, body.position))


@router.get("/layout/{kind}")
def layout(backend: Backend, kind: Id) -> laying_out.LayoutView:
    return backend.call(lambda service: laying_out.layout_view(service, GAMES.named(kind)))


@router.delete("/layout/{kind}", status_code=204)
def leave_to_the_table(backend: Backend, kind: Id) -> None:
    """The family's choice of traits is forgotten."""
    backend.change(lambda service: laying_out.leave_traits_to_the_table(service, GAMES.named(kind)))


@router.get("/pieces")
def pieces(backend: Backend) -> Taggable:
    return backend.call(lambda service: taggable(service.inventory))

"""The OpenMoji that a family can choose for a card or a trait."""

from typing import Annotated

from fastapi import Depends, Query
from pydantic import BaseModel

from pigasus.pictures import lookup
from pigasus.pictures.groups import GROUPS
from pigasus.pieces import address_of
from pigasus.web.deps import paced
from pigasus.web.router import api_router
from pigasus.words import Language, NotFound, Text, tr

router = api_router("/api/openmoji")

MOST_MATCHES = 60


class PictureGroup(BaseModel):
    """Pictures of one kind, to browse."""

    id: str
    names: Text
    picture: str


class NamedPicture(BaseModel):
    """A picture to choose. A save names it by its `id`."""

    id: str
    name: str
    picture: str


@router.get("/groups", summary="The groups to browse")
def list_groups() -> list[PictureGroup]:
    return [
        PictureGroup(id=each.id, names=each.names, picture=address_of(f"openmoji/{lookup.codes(each)[0]}"))
        for each in GROUPS
    ]


@router.get("/groups/{id}", dependencies=[Depends(paced)], summary="One group's pictures")
def list_group(id: str, language: Language = "en") -> list[NamedPicture]:
    for group in GROUPS:
        if group.id == id:
            return _named(lookup.members(group, language), language)
    raise NotFound("no-picture", tr("There is no such picture."))


@router.get("", dependencies=[Depends(paced)], summary="The pictures whose names match, the best first")
def search(text: Annotated[str, Query(max_length=120)], language: Language = "en") -> list[NamedPicture]:
    return _named(lookup.search(text, language)[:MOST_MATCHES], language)


def _named(found: list[lookup.Emoji], language: Language) -> list[NamedPicture]:
    return [
        NamedPicture(id=each.picture, name=each.name(language), picture=address_of(each.picture))
        for each in found
    ]

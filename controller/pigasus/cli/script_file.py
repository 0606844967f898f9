"""Reads the script that `replay` or `demo` is given, with the family's topics where it needs them."""

from pathlib import Path
from typing import TYPE_CHECKING

from pigasus.cli.data import reading
from pigasus.words import Refused, verbatim

if TYPE_CHECKING:
    from pigasus.sim.own_cards import OwnCards
    from pigasus.sim.script import Script


def cards_in(data: Path) -> "OwnCards":
    from pigasus.sim.own_cards import OwnCards
    from pigasus.store import Store

    if not Store.may_exist(data):
        raise Refused("no-data", verbatim(f"{data} holds no data of Pigasus. Check the name after --data."))
    with reading(data) as store:
        return OwnCards.of(store)


def read_script(file: Path, own: "OwnCards | None") -> "Script":
    """With no `own`, the usual data is looked at only for a topic that does not come with Pigasus.

    So a script on one that does gives the same result on every computer.
    """
    from pigasus.sim.own_cards import OwnCards
    from pigasus.sim.script import read
    from pigasus.sim.script_topic import UnknownTopic

    if own is None:
        try:
            return read(file)
        except UnknownTopic:
            with reading(None) as store:
                own = OwnCards.of(store)
    return read(file, own)

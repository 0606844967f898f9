"""`pigasus print`: true-size PDFs."""

import re
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pigasus.catalogues import ENGLISH
from pigasus.cli.data import Data, created, reading
from pigasus.cli.languages import LanguageCode
from pigasus.cli.serve import OwnNetwork
from pigasus.words import Malformed, Refused, tr, verbatim

if TYPE_CHECKING:
    from pigasus.paper.sheets import Sheet
    from pigasus.pieces import Deck

_NO_TOPIC = "--topic, --cards and --traits need a sheet that shows a topic: its cards, traits or solutions."


class _Size(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def print_sheets(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SHEET]...", help="Such as pigs-cards or address. Default: all that this table can use."
        ),
    ] = None,
    to: Annotated[Path, typer.Option(metavar="DIR", help="Where SHEET.pdf is written.")] = Path(),
    topic_id: Annotated[
        str | None,
        typer.Option("--topic", metavar="ID", help="Print this topic's cards, trait cards and solutions."),
    ] = None,
    cards: Annotated[
        list[str] | None, typer.Option(metavar="IDS", help='Only these cards, such as "pig seal".')
    ] = None,
    traits: Annotated[
        list[str] | None, typer.Option(metavar="IDS", help='Only these traits, such as "fur water".')
    ] = None,
    size: Annotated[_Size, typer.Option(case_sensitive=False, help="The paper.")] = _Size.A4,
    language: Annotated[
        LanguageCode | None, typer.Option(case_sensitive=False, help="Default: the table's, or en.")
    ] = None,
    rig: Annotated[
        str,
        typer.Option(
            metavar="FILE", envvar="PIGASUS_RIG", help="Says how many readers there are, and where."
        ),
    ] = "pi",
    address: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="For the address sheet; up to four. Default: this machine's."),
    ] = None,
    data: Data = None,
    own_network: OwnNetwork = False,
) -> None:
    """Write any topic's cards and solutions, chip labels, overlay and address as true-size PDFs."""
    from pigasus.cards.topics import topic, topics
    from pigasus.network.hotspot import find_hotspot
    from pigasus.paper.order import MOST_ADDRESSES, Order, Size
    from pigasus.paper.selection import ids_in, select
    from pigasus.paper.sheets import find, make_pdf
    from pigasus.rig import load_rig
    from pigasus.web.access.code import with_code
    from pigasus.web.addresses import addresses

    card_ids, trait_ids = ids_in(" ".join(cards or ())), ids_in(" ".join(traits or ()))
    urls = [_url(each) for each in address] if address else addresses("0.0.0.0", 80, own_network=own_network)
    if address and len(urls) > MOST_ADDRESSES:
        raise Malformed(
            "bad-address",
            tr(
                "The sheet has room for {most_addresses} addresses. Name fewer.",
                most_addresses=MOST_ADDRESSES,
            ),
        )
    table = load_rig(rig)
    with reading(data) as store:
        decks = topics(store)
        deck = None if topic_id is None else topic(store, topic_id.strip().lower())
        if names:
            sheets = [find(name, decks, deck) for name in names]
        else:
            sheets = _unnamed(deck or (decks[0] if card_ids or trait_ids else None), len(table.readers))
        if (deck or card_ids or trait_ids) and not any(sheet.deck for sheet in sheets):
            raise Malformed("no-topic-sheet", verbatim(_NO_TOPIC))
        selections = [select(store, sheet.deck, card_ids, trait_ids) for sheet in sheets]
        # With no data there is no table whose code the sheet could carry.
        if store.directory is not None:
            urls = with_code(store, urls)
        code = str(language or store.settings.get("language", ENGLISH))
        hotspot = find_hotspot() if own_network else None
        paper: Size = "a4" if size is _Size.A4 else "letter"
        refusals = []
        for sheet, selection in zip(sheets, selections, strict=True):
            try:
                pdf = make_pdf(sheet, Order(paper, code, table, urls, selection, store.cards.photo, hotspot))
            except Refused as refusal:
                # An empty deck has no cards, but the family still wants the other sheets.
                refusals.append(f"{sheet.id}: {refusal.text.en}")
                continue
            _write(to / f"{sheet.id}.pdf", pdf)
            print(f"{to / sheet.id}.pdf: {sheet.about.en}")
    if refusals:
        typer.echo("\n".join(refusals), err=True)
        raise typer.Exit(2)


def _unnamed(deck: "Deck | None", readers: int) -> list["Sheet"]:
    """What is printed when no sheet is named: the topic's sheets, or else all that the table can use."""
    from pigasus.paper.sheets import Kind, all_sheets, is_of_use, topic_sheets

    # The family's own cards are among all the cards already.
    sheets = [
        each for each in (topic_sheets(deck) if deck else all_sheets()) if each.kind is not Kind.OWN_CARDS
    ]
    useless = [] if deck else [sheet.id for sheet in sheets if not is_of_use(sheet, readers)]
    if useless:
        print(f"Left out, since a table with {readers} readers has no use for them: {', '.join(useless)}")
    return [sheet for sheet in sheets if sheet.id not in useless]


def _write(path: Path, pdf: bytes) -> None:
    # Where the folder cannot be made, `created` says why.
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    with created(path) as file:
        file.write(pdf)


def _url(typed: str) -> str:
    found = re.fullmatch(r"(https?://)?([\w.:\[\]-]{1,100})/?", typed.strip().lower(), re.ASCII)
    if not found:
        raise Malformed(
            "bad-address",
            tr(
                "{typed} is not an address. Write it like http://pigasus.local or 192.168.1.20:8000.",
                typed=repr(typed[:100]),
            ),
        )
    return (found[1] or "http://") + found[2]

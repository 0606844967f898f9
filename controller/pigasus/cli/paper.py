"""`pigasus print`: true-size PDFs."""

import re
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pigasus.catalogues import ENGLISH
from pigasus.cli.data import Data, created, reading
from pigasus.cli.languages import LanguageCode
from pigasus.cli.serve import OwnNetwork
from pigasus.words import Malformed, Refused, tr


class _Size(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def print_sheets(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SHEET]...", help="Such as pigs-cards or address. Default: all of them."),
    ] = None,
    to: Annotated[Path, typer.Option(metavar="DIR", help="Where SHEET.pdf is written.")] = Path(),
    size: Annotated[_Size, typer.Option(case_sensitive=False, help="The paper.")] = _Size.A4,
    language: Annotated[
        LanguageCode | None, typer.Option(case_sensitive=False, help="Default: the table's, or en.")
    ] = None,
    rig: Annotated[
        str, typer.Option(metavar="FILE", envvar="PIGASUS_RIG", help="Has the pads' places, for an overlay.")
    ] = "pi",
    address: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="For the address sheet; up to four. Default: this machine's."),
    ] = None,
    data: Data = None,
    own_network: OwnNetwork = False,
) -> None:
    """Write cards, chip labels, overlay, solutions and the table's address as true-size PDFs."""
    from pigasus.network.hotspot import find_hotspot
    from pigasus.paper.order import MOST_ADDRESSES, order_for
    from pigasus.paper.sheets import Kind, all_sheets, find, make_pdf
    from pigasus.rig import load_rig
    from pigasus.web.access.code import with_code
    from pigasus.web.addresses import addresses

    # The family's own cards are among all the cards already.
    everything = [sheet for sheet in all_sheets() if sheet.kind is not Kind.OWN_CARDS]
    sheets = [find(name) for name in names] if names else everything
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
        # With no data there is no table whose code the sheet could carry.
        if store.directory is not None:
            urls = with_code(store, urls)
        code = str(language or store.settings.get("language", ENGLISH))
        hotspot = find_hotspot() if own_network else None
        order = order_for(store, "a4" if size is _Size.A4 else "letter", code, table, urls, hotspot)
        refusals = []
        for sheet in sheets:
            try:
                pdf = make_pdf(sheet, order)
            except Refused as refusal:
                # A bench has no overlay, but its builder still wants the other sheets.
                refusals.append(f"{sheet.id}: {refusal.text.en}")
                continue
            _write(to / f"{sheet.id}.pdf", pdf)
            print(f"{to / sheet.id}.pdf: {sheet.about.en}")
    if refusals:
        typer.echo("\n".join(refusals), err=True)
        raise typer.Exit(2)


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

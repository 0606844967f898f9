"""`pigasus flash`: installs the node on Picos."""

from pathlib import Path
from typing import Annotated

import typer

from pigasus.cli.rig import RigOption
from pigasus.pico.processor import Processor


def flash(
    node: Annotated[
        str | None, typer.Argument(help="The node that the Pico is to be. Default: update all that are one.")
    ] = None,
    rig: RigOption = "pico",
    port: Annotated[str | None, typer.Option(metavar="PATH", help="The Pico's serial port.")] = None,
    to: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the files to this folder, not to a Pico.")
    ] = None,
    board: Annotated[
        Processor | None, typer.Option(help="With --to: the board that the files are for. Default: pico.")
    ] = None,
) -> None:
    """Install the node and its settings on a Pico that has MicroPython."""
    from rich.console import Console

    from pigasus.pico.console import refuse
    from pigasus.pico.flash import choose, install, picos_of
    from pigasus.pico.image import files_for, write_folder
    from pigasus.rig import load_rig

    console = Console(markup=False, highlight=False, soft_wrap=True)
    node = node and node.lower()
    if to is not None:
        nodes = picos_of(load_rig(rig), node)
        if port or not node:
            raise refuse(
                "which-node", f"--to takes a node and no --port: pigasus flash {node or min(nodes)} --to {to}"
            )
        board = board or Processor.PICO
        write_folder(files_for(nodes[node], board), to)
        console.print(f"{to} holds {node} for the board {board}. Copy all of it onto the Pico, main.py last.")
        return
    if board:
        raise refuse("board-unasked", "--board goes with --to. A Pico that is plugged in says what it is.")
    for chosen, path in choose(load_rig(rig), node, port):
        with console.status(f"Flashing {chosen.id}") as status:
            install(chosen, path, lambda name: status.update(f"Copying {name}"))
        pads = ", ".join(str(reader.pad) for reader in chosen.readers)
        console.print(f"{path} is now {chosen.id}, for pads {pads}. Write that on it.")
    console.print("Check the readers with: pigasus doctor")

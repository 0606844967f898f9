"""`pigasus demo`: the scoreboard with a modelled table."""

from pathlib import Path
from typing import Annotated

import typer

from pigasus.cli.modelled_rig import RigOption, rig_from
from pigasus.cli.outputs import MqttOption, SpeakerOption, outputs_from
from pigasus.cli.script_file import read_script
from pigasus.cli.serve import Address, Port


def demo(
    port: Port = 8000,
    host: Address = "127.0.0.1",
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep games here. Without it, nothing is kept.")
    ] = None,
    script: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play this table script, in real time.")
    ] = None,
    blank: Annotated[bool, typer.Option("--blank", help="Start with blank tags, to try the set-up.")] = False,
    rig: RigOption = "pi",
    seed: Annotated[int | None, typer.Option(help="Makes deals and tosses repeat.")] = None,
    fault: Annotated[
        list[str] | None, typer.Option(metavar="WORDS", help="Give it a fault, such as 'dead 3'.")
    ] = None,
    speaker: SpeakerOption = None,
    mqtt: MqttOption = None,
) -> None:
    """Play on a simulated table, in the browser."""
    from pigasus.demo.table import DemoTable
    from pigasus.rig import load_rig
    from pigasus.sim.faults import parse
    from pigasus.sim.own_cards import OwnCards
    from pigasus.sim.stage import Stage
    from pigasus.store import Store
    from pigasus.web import server

    wired, outputs = rig_from(rig), outputs_from(speaker, mqtt)
    with server.listen(host, port) as listener, Store.open(data, serving=True) as store:
        cues = read_script(script, OwnCards.of(store) if data else None) if script else None
        stage = Stage(wired, seed or 0, store)
        table = DemoTable(stage, blank=blank, script=cues)
        for words in fault or ():
            stage.rig.fault(*parse(words))
        server.serve(table, wired or load_rig("pi"), listener, seed, outputs)

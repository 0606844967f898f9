"""`pigasus serve`, `pigasus address` and `pigasus reset-pin`."""

import gc
import logging
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from pigasus.cli.data import Data, reading, writing
from pigasus.cli.outputs import MqttOption, SpeakerOption, outputs_from
from pigasus.words import Refused, verbatim

Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]
Address = Annotated[str, typer.Option(help="The address to listen on. 0.0.0.0 lets tablets in.")]
OwnNetwork = Annotated[
    bool,
    typer.Option(
        "--own-network",
        envvar="PIGASUS_OWN_NETWORK",
        help="This computer is the table's alone, with its Wi-Fi and hotspot. An installed table sets this.",
    ),
]


def serve(
    rig: Annotated[
        str, typer.Option(metavar="FILE", envvar="PIGASUS_RIG", help="A rig file, or a bundled one's name.")
    ],
    port: Port = 8000,
    host: Address = "0.0.0.0",
    data: Data = None,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Record the nodes' traffic.")] = None,
    speaker: SpeakerOption = None,
    mqtt: MqttOption = None,
    own_network: OwnNetwork = False,
) -> None:
    """Run the scoring service for a real table."""
    # Nearly all that is made at the start lives for good. The server turns collecting on when it is ready.
    gc.disable()
    # FastAPI would load all of pydantic 1 only to find that no model uses it, and copes without it.
    sys.modules["pydantic.v1"] = None  # type: ignore[assignment]
    from pigasus.link.ports import open_source
    from pigasus.rig import load_rig
    from pigasus.rig.summary import summary_of
    from pigasus.service.real_table import RealTable
    from pigasus.store import Store, default_directory
    from pigasus.web import server

    # The journal adds the time to each line.
    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("pigasus").setLevel(logging.INFO)
    table, outputs = load_rig(rig), outputs_from(speaker, mqtt)
    with (
        server.listen(host, port) as listener,
        Store.open(data or default_directory(), serving=True) as store,
        closing(open_source(table, record)) as source,
    ):
        server.serve(
            RealTable(store, source, summary_of(table)),
            table,
            listener,
            outputs=outputs,
            own_network=own_network,
        )


def address(
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port that the table is served on.")] = 80,
    data: Data = None,
    own_network: OwnNetwork = False,
) -> None:
    """Show the table's addresses, with the code that lets a tablet in, and its hotspot's password."""
    from pigasus.network.hotspot import find_hotspot
    from pigasus.web.access.code import with_code
    from pigasus.web.addresses import addresses

    with reading(data) as store:
        if store.directory is None:
            reason = "There is no table's data here. Start the table first, or name its folder with --data."
            raise Refused("no-data", verbatim(reason))
        print("\n".join(with_code(store, addresses("0.0.0.0", port, own_network=own_network))))
    if own_network and (hotspot := find_hotspot()):
        print(f"The hotspot is {hotspot.name}, and its password {hotspot.password}")


def reset_pin(data: Data = None) -> None:
    """Reset a forgotten PIN, so that the tablet asks for a new one."""
    from pigasus.service.pin_reset import ask_for_reset

    with writing(data) as store:
        ask_for_reset(store)
    print(
        "Choose a new PIN on the tablet within two minutes. If the table is off, they begin when it starts."
    )

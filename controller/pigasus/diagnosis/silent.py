"""Readers that do not answer. Where they share a part, it is blamed and not they."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pigasus.diagnosis.findings import Finding, fault
from pigasus.diagnosis.places import Places, has_hub
from pigasus.rig import BoardKind, NodeConfig, ReaderConfig
from pigasus.words import Text, tr

# As a hub is wired by hand.
READERS_PER_BUFFER = 3
BUFFERS_PER_CHIP = GATES_PER_CHIP = 4
_MANY = 4


class SharedPart(NamedTuple):
    """A part whose failure silences all of these readers."""

    readers: Sequence[ReaderConfig]
    code: str
    say: Callable[[Text], Text]
    """Takes the name of the pads."""
    remedy: Text


def silent_readers(node: NodeConfig, silent: set[int], fitted: set[int], places: Places) -> list[Finding]:
    """Explains the node's `silent` pads with as few findings as can be. It counts only those `fitted`."""
    fitted = fitted & {reader.pad for reader in node.readers}
    silent = silent & fitted
    if not silent:
        return []
    large, gates, buffers = list(_large_parts(node)), list(gate_chips(node)), list(clock_buffers(node))
    orders = large + buffers + gates, large + gates + buffers
    found = min((list(_blamed(node, parts, silent, fitted, places)) for parts in orders), key=len)
    if len(found) > 1 and len(silent) >= max(_MANY, len(fitted) / 2):
        text = tr("No reader answers on {pads}.", pads=places.with_sockets(silent))
        remedy = tr(
            "If they are not fitted yet, say which readers are. "
            "Otherwise check their cables and their supply."
        )
        return [fault("dead", text, remedy, silent)]
    return found


def _blamed(
    node: NodeConfig, parts: list[SharedPart], silent: set[int], fitted: set[int], places: Places
) -> Iterator[Finding]:
    left = set(silent)
    for part in parts:
        pads = {reader.pad for reader in part.readers} & fitted
        if len(pads) > 1 and pads <= left:
            left -= pads
            yield fault(part.code, part.say(places.with_sockets(pads)), part.remedy, pads)
    for reader in node.readers:
        if reader.pad in left:
            text = tr("The reader of {pads} does not answer.", pads=places.with_sockets([reader.pad]))
            yield fault("dead", text, _own_remedy(node, reader), [reader.pad])


def _own_remedy(node: NodeConfig, reader: ReaderConfig) -> Text:
    if node.board is BoardKind.PI:
        return tr(
            "Check its 3.3V, GND, SDA (GPIO {select}) and RST (GPIO {reset}). "
            "Swap it with a working module to tell the cable from the reader.",
            select=reader.select,
            reset=reader.reset,
        )
    return tr(
        "Push its cable in at both ends, with the power off. "
        "Swap it with a working module to tell the cable from the reader."
    )


def _large_parts(node: NodeConfig) -> Iterator[SharedPart]:
    if len(node.buses) != 1:
        yield SharedPart(
            node.readers,
            "bus-dead",
            lambda pads: tr("No reader answers on {pads}. They share their supply.", pads=pads),
            tr("Measure 5 V and 3.3 V where the readers are plugged in. Then try one reader alone."),
        )
    for bus in node.buses:
        yield SharedPart(
            [reader for reader in node.readers if reader.spi == bus.spi],
            "bus-dead",
            lambda pads: tr(
                "No reader answers on {pads}. They share their supply and their clock.", pads=pads
            ),
            tr(
                "Check the regulator’s 3.3 V and its ground, RST, and SCK, MOSI and MISO of SPI {spi} "
                "(GPIO {pins}) with their clock buffer, if they have one. Then try one reader alone.",
                spi=bus.spi,
                pins=f"{bus.sck}, {bus.mosi}, {bus.miso}",
            ),
        )
    for pin in node.reset_pins if node.buses else ():
        yield SharedPart(
            [reader for reader in node.readers if reader.reset == pin],
            "shared-part",
            lambda pads: tr("No reader answers on {pads}. They share a reset line.", pads=pads),
            tr("Check that RST (GPIO {pin}) reaches them, and is not shorted to ground.", pin=pin),
        )


def clock_buffers(node: NodeConfig) -> Iterator[SharedPart]:
    """The chips first, and then each buffer in them. On the hub board three readers have a bus instead."""
    if not has_hub(node):
        return
    on_buses = ([reader for reader in node.readers if reader.spi == bus.spi] for bus in node.buses)
    groups = [
        readers[start : start + READERS_PER_BUFFER]
        for readers in on_buses
        for start in range(0, len(readers), READERS_PER_BUFFER)
    ]
    for start in range(0, len(groups), BUFFERS_PER_CHIP):
        if len(some := groups[start : start + BUFFERS_PER_CHIP]) > 1:
            yield SharedPart(
                [reader for group in some for reader in group],
                "shared-part",
                lambda pads: tr("No reader answers on {pads}. Their clock buffers are one chip.", pads=pads),
                tr("Check that 74LVC244 on the hub: its supply, its ground and its two enables."),
            )
    for number, group in enumerate(groups):
        yield SharedPart(
            group,
            "shared-part",
            lambda pads: tr("No reader answers on {pads}. They share a clock buffer.", pads=pads),
            tr(
                "On the hub, follow SCK-{letter} and MOSI-{letter} from the 74LVC244 through their 47 Ω.",
                letter=chr(ord("A") + number),
            ),
        )


def gate_chips(node: NodeConfig) -> Iterator[SharedPart]:
    """Only of a Pi's hub, which is always wired by hand. The hub board has a chip for each gate."""
    for start in range(0, len(node.readers), GATES_PER_CHIP):
        if has_hub(node) and node.board is BoardKind.PI:
            yield SharedPart(
                node.readers[start : start + GATES_PER_CHIP],
                "shared-part",
                lambda pads: tr("No reader answers on {pads}. Their MISO gates are one chip.", pads=pads),
                tr("Check that 74LVC125 on the hub: its supply, its ground and its outputs."),
            )

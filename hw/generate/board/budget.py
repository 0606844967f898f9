"""What a table of printed hubs draws, and what is left to solder."""

from dataclasses import dataclass

from hw.generate import pinouts, power
from hw.generate.board.catalogue import package
from hw.generate.board.circuit import LIGHTS_PINS, SOCKETS_PER_BUS, BoardCircuit
from pigasus.rig import Rig

_SOCKETS = 2 * SOCKETS_PER_BUS
_READERS_MA = power.at_3v3_ma(_SOCKETS)[1]


@dataclass(frozen=True)
class PowerLoad:
    """What one part of the table draws, beside what its source can give."""

    what: str
    capped_ma: int
    """With the lights held to their cap."""
    white_ma: int
    """With every light at full white."""
    source: str
    limit_ma: int


def loads(rig: Rig) -> list[PowerLoad]:
    """Each at its worst. A linear regulator passes its readers' current on unchanged."""
    wanted = [_READERS_MA + lights for lights in (power.LIGHTS_CAP_MA, _SOCKETS * power.PIXEL_MOST_MA)]
    capped, white = (min(ma, power.LIMITER_MOST_MA) + power.PICO_MA for ma in wanted)
    hubs, three = len(rig.nodes), power.at_3v3_ma(SOCKETS_PER_BUS)[1]
    speaker, pi = power.SPEAKER_MOST_MA, power.PI_MOST_MA + power.SPEAKER_MOST_MA
    return [
        PowerLoad("Three readers", three, three, "a regulator", power.LDO_MA),
        PowerLoad("Six readers and six lights", wanted[0], wanted[1], "the limiter", power.LIMITER_LEAST_MA),
        PowerLoad("One hub with its Pico", capped, white, "a port of the USB hub", power.USB_PORT_MA),
        PowerLoad(
            f"{hubs} hubs", hubs * capped, hubs * white, "the USB hub's supply", power.USB_HUB_SUPPLY_MA
        ),
        PowerLoad("The speaker, at full volume", speaker, speaker, "a Pi 4's USB ports", power.PI_USB_MA),
        PowerLoad("A Pi 4 with the speaker", pi, pi, "its supply", power.PI_SUPPLY_MA),
    ]


def least_volts(lights_ma: int) -> float:
    """What reaches the regulators from the weakest port, through the cable and the limiter."""
    limited_a = (_READERS_MA + lights_ma) / 1000
    cable_a = limited_a + power.PICO_MA / 1000
    return power.USB_LEAST_V - cable_a * power.USB_CABLE_OHMS - limited_a * power.LIMITER_OHMS


def regulator_watts() -> float:
    return (power.USB_MOST_V - 3.3) * power.at_3v3_ma(SOCKETS_PER_BUS)[1] / 1000


def hand_joints(rig: Rig, bench: Rig) -> list[tuple[str, int]]:
    """What no board house solders. Modules and lights that are sold ready-made leave fewer."""
    pins, hubs = len(pinouts.RC522), len(rig.nodes)
    return [
        (f"A header of {pins} pins on each of {len(rig.readers)} modules", pins * len(rig.readers)),
        ("Two capacitors on each of the bench's modules", 4 * len(bench.readers)),
        ("Two wires on the button", 2),
        (f"Three wires on each of {hubs} strings of lights", len(LIGHTS_PINS) * hubs),
    ]


def through_hole_joints(circuit: BoardCircuit) -> int:
    return sum(len(package(part).pads) for part in circuit.parts if package(part).through_hole)

"""`pigasus doctor --lights`: lights each pad in turn, for a builder who watches the table."""

from collections.abc import Callable, Mapping

from pigasus.doctor.access import RunningNodes, TableAccess
from pigasus.link.finder import FIRST_LISTEN_S
from pigasus.link.lights import PadColour
from pigasus.rig import NodeConfig
from pigasus.words import Malformed, verbatim

_PAD_S, _COLOUR_S, _LAST_LINE_S = 1.5, 2.0, 0.1
_WHITE = PadColour((255, 255, 255))
_PRIMARIES = {"r": ("red", (255, 0, 0)), "g": ("green", (0, 255, 0)), "b": ("blue", (0, 0, 255))}


def try_lights(access: TableAccess, say: Callable[[str], None]) -> bool:
    """Returns whether every hub took its orders. Only the builder can tell whether the pixels obeyed."""
    nodes = [node for node in access.rig.nodes if node.lit_pads]
    if not nodes:
        raise Malformed(
            "no-lights",
            verbatim(
                f"The rig {access.rig.name} has no lights. Only a Pico can drive them: "
                "give its node lights = 28 in the rig file, and each reader its pixel."
            ),
        )
    if access.simulated:
        say("The table is simulated, so there is nothing to see.")
    with access.scanning() as source:
        ready = _wait_for(source, nodes, say)
        for node in ready:
            for pad in node.lit_pads:
                pixel = f", pixel {node.pixels[pad]}" if pad in node.pixels else ""
                say(f"Pad {pad} should be white now, and no other: hub {node.id}{pixel}.")
                _shine(source, {pad: _WHITE}, _PAD_S)
        # In the string's own order, so that the colours that come spell the order that it really has.
        for order in dict.fromkeys(node.pixel_order or "rgb" for node in ready):
            alike = [node for node in ready if (node.pixel_order or "rgb") == order]
            for name, rgb in map(_PRIMARIES.__getitem__, order):
                say(f"All pads of {', '.join(node.id for node in alike)} should be {name} now.")
                _shine(source, {pad: PadColour(rgb) for node in alike for pad in node.lit_pads}, _COLOUR_S)
        _shine(source, {}, _LAST_LINE_S)
    if ready:
        say("If a pad stayed dark or another lit, check the string's plug, and each pixel in the rig file.")
        say('If the colours were others, such as red, green, blue, give their letters: pixel_order = "rgb".')
        say("After changing the rig file, run: pigasus flash")
    return ready == nodes


def _wait_for(source: RunningNodes, nodes: list[NodeConfig], say: Callable[[str], None]) -> list[NodeConfig]:
    """Gives those of the nodes that are heard and have lights, and says what is wrong with the others."""
    links, until_us = source.links, source.now_us() + FIRST_LISTEN_S * 1e6
    while source.now_us() < until_us and not all(links.nodes()[node.id].live for node in nodes):
        _shine(source, {}, _LAST_LINE_S)
    for node in nodes:
        if not links.nodes()[node.id].live:
            say(f"Hub {node.id} was not heard. To find out why, run: pigasus doctor")
        elif not links.has_lights(node.id):
            remedy = f" Run: pigasus flash {node.id}" if node.firmware else ""
            say(f"Hub {node.id} knows of no lights.{remedy}")
    return [node for node in nodes if links.has_lights(node.id)]


def _shine(source: RunningNodes, by_pad: Mapping[int, PadColour], seconds: float) -> None:
    source.links.shine(by_pad)
    until_us = source.now_us() + seconds * 1e6
    while source.now_us() < until_us:
        source.wait(0.01)
        source.poll()

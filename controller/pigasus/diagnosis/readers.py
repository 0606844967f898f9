"""What can be wrong with readers that answer, each with its remedy."""

from collections.abc import Collection

from pigasus.diagnosis.findings import Finding, fault, ok, warning
from pigasus.diagnosis.places import Places
from pigasus.words import tr

NXP_VERSIONS = ("91", "92")


def disturbed_bus(pads: Collection[int], places: Places) -> Finding:
    return fault(
        "bus",
        tr(
            "The readers of {pads} fail now and then, so their bus is at fault, not they.",
            pads=places.with_sockets(pads),
        ),
        tr(
            "Most often a module pulls on MISO while it is not selected. Give each MISO a gate, or "
            "unplug readers one by one until the rest are clean. Else shorten the wires or lower spi_hz."
        ),
        pads,
    )


def interrupt_cut(pads: Collection[int], places: Places, wire_to: int | None = None) -> Finding:
    return fault(
        "irq-cut",
        tr(
            "No interrupt arrives from {pads}. Races there are timed less finely.",
            pads=places.with_sockets(pads),
        ),
        tr("Check the cable’s IRQ wire at both ends.")
        if wire_to is None
        else tr("Wire its IRQ to GPIO {pin}.", pin=wire_to),
        pads,
    )


def clone(pads: Collection[int], places: Places) -> Finding:
    return warning(
        "clone",
        tr("The reader chip on {pads} is not NXP’s.", pads=places.pads(pads)),
        tr("Nothing, if it reads your stickers. If it misses some, set three_writes = false."),
        pads,
    )


def gain_ignored(pads: Collection[int], places: Places) -> Finding:
    return warning(
        "gain-ignored",
        tr("The gain setting does not stick on {pads}.", pads=places.with_sockets(pads)),
        tr("Leave gain_db at 33 there. If it reads poorly, change the module."),
        pads,
    )


def deaf(pads: Collection[int], places: Places) -> Finding:
    return fault(
        "deaf",
        tr("The radio on {pads} has stopped hearing tags.", pads=places.with_sockets(pads)),
        tr("The table restarts it. If this comes back, check its supply, and then change the module."),
        pads,
    )


def full(pads: Collection[int], places: Places) -> Finding:
    return warning(
        "full",
        tr("More tags lie on {pads} than the table can follow.", pads=places.pads(pads)),
        tr("Take some away."),
        pads,
    )


def weak(pad: int, error_rate: float, places: Places) -> Finding:
    return fault(
        "weak",
        tr(
            "The reader of {pads} reads its tags only fitfully: up to {percent} % of exchanges failed.",
            pads=places.with_sockets([pad]),
            percent=round(100 * error_rate),
        ),
        tr(
            "Centre the tag and keep metal away. If a Classic fob reads well there and stickers do "
            "not, the module’s inductors are too small: change it. Otherwise try another gain_db."
        ),
        [pad],
    )


def stray(pads: Collection[int], places: Places) -> Finding:
    return fault(
        "stray",
        tr("The readers of {pads} read the same tag at the same time.", pads=places.with_sockets(pads)),
        tr("Take away metal and cables near both coils, lower their gain_db, or move them apart."),
        pads,
    )


def stack_unread(pads: Collection[int], places: Places) -> Finding:
    return fault(
        "stack",
        tr("Two chips on top of each other were not both read on {pads}.", pads=places.with_sockets(pads)),
        tr(
            "Their stickers are too close. Use chips that are 5 to 8 mm thick, each with its sticker "
            "underneath, or put chips side by side."
        ),
        pads,
    )


def unsettled(pads: Collection[int], places: Places) -> Finding:
    return fault(
        "unsettled",
        tr("The scanner could not make out what lies on {pads}.", pads=places.with_sockets(pads)),
        tr("Take everything off it, phones and metal too, and try again."),
        pads,
    )


def no_steps(pads: Collection[int], places: Places) -> Finding:
    return warning(
        "no-steps",
        tr(
            "On {pads} the receiver showed nothing of the tag coming down. "
            "Chips there are timed by their entry, and close races are dead heats.",
            pads=places.with_sockets(pads),
        ),
        tr(
            "Nothing, if that is good enough. "
            "Otherwise have the node report landings, as the wire’s page says."
        )
        if places.on_other_boards(pads)
        else tr("Try again, and lower the chip more slowly. If it stays, try another module."),
        pads,
    )


def untried(pads: Collection[int], places: Places) -> Finding:
    return warning(
        "untried",
        tr("No tag was seen on {pads}, so the radio there is untried.", pads=places.pads(pads)),
        tr("Put a chip on each for a second. If nothing shows, change that module."),
        pads,
    )


def not_fitted(pads: Collection[int], places: Places) -> Finding:
    return ok("not-fitted", tr("Left out as not fitted: {pads}.", pads=places.pads(pads)), pads)


def fitted_after_all(pads: Collection[int], places: Places) -> Finding:
    return warning(
        "fitted-after-all",
        tr("Something answers on {pads}, where no reader is said to be.", pads=places.with_sockets(pads)),
        tr("Look whether a cable is in the wrong socket. If not, count the reader as fitted."),
        pads,
    )

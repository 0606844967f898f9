"""The one line that a family hears during play about a reader in trouble. The doctor has the diagnosis."""

from pigasus.service.ring import Ring
from pigasus.table.source import ReaderHealth, ReaderTrouble
from pigasus.words import Text, listed, tr, tr_in

_MOST_NAMED = 3


def remedy(health: ReaderHealth, trouble: ReaderTrouble, pad: Text) -> Text:
    node, percent = health.node, round(health.error_rate * 100)
    if trouble is ReaderTrouble.NODE_VERSION and health.other_board:
        return tr("The node {node} does not speak as the table expects. Check its program.", node=node)
    return {
        ReaderTrouble.DEAD: tr(
            "The reader under {pad} stopped answering. Check its cable; the other cards still work.", pad=pad
        ),
        ReaderTrouble.DEAF: tr(
            "The reader under {pad} hears nothing. The table restarts it; if that does not help, replace it.",
            pad=pad,
        ),
        ReaderTrouble.NOISY: tr(
            "The reader under {pad} loses {percent} % of its replies. Move metal and cables away from it.",
            pad=pad,
            percent=percent,
        ),
        ReaderTrouble.FULL: tr(
            "Too many pieces lie on {pad}, so the table cannot see new ones there. Take some away.", pad=pad
        ),
        ReaderTrouble.IRQ_CUT: tr(
            "The interrupt wire of the reader under {pad} is loose. "
            "It still works, more slowly. Check the wire.",
            pad=pad,
        ),
        ReaderTrouble.BUS: tr(
            "Readers that share their wires have failed together. The doctor says where on the hub to look."
        ),
        ReaderTrouble.SETTING_IGNORED: tr(
            "The reader under {pad} ignores its gain setting. It works; replace it only if it misses chips.",
            pad=pad,
        ),
        ReaderTrouble.NODE_MISSING: tr(
            "The node {node} is not connected. Check its cable and its power; the table finds it by itself.",
            node=node,
        ),
        ReaderTrouble.NODE_VERSION: tr(
            "The node {node} speaks another version of the protocol. Update it with: pigasus flash", node=node
        ),
        ReaderTrouble.NODE_OVERFLOW: tr(
            "The node {node} could not get its reports through, and sent everything again. Check its cable.",
            node=node,
        ),
    }[trouble]


def not_walked(ring: Ring) -> Text:
    if ring.is_bench:
        return tr("The table does not know yet which reader is which. Show it with a chip first.")
    if ring.rebuilt:
        return tr("The table has another number of readers now. Walk the ring again.")
    return tr("The table does not know yet which place is which. Walk the ring first.")


def stale_firmware(nodes: list[str]) -> Text:
    names = ", ".join(nodes)
    return tr(
        "The firmware of {names} is out of date. The table still plays, but may time chips less well. "
        "Update it with: sudo pigasus flash",
        names=names,
    )


def by_entry(pads: list[Text]) -> Text:
    return tr(
        "At {places} the table cannot see a chip come down, only come near. It plays on, and calls close "
        "races there dead heats. The doctor helps to find the cause.",
        places=listed(pads)
        if len(pads) <= _MOST_NAMED
        else tr_in("after under, on or at", "{n} places", n=len(pads)),
    )

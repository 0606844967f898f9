"""What can be wrong with a node or with its cable, each with its remedy."""

from collections.abc import Iterator

from pigasus.diagnosis.findings import Finding, fault, ok, warning
from pigasus.diagnosis.places import has_hub
from pigasus.link.node_link import NodeStatus
from pigasus.rig import BoardKind, NodeConfig
from pigasus.words import Text, number, tr

# Opening a port cuts one line, and a Pico greets with two more as it starts.
_FEWEST_BAD_LINES = 4
_BAD_CABLE_FROM = 0.01
_QUIET_FIELD_US = 5100


def missing(node: NodeConfig) -> Finding:
    remedies = {
        BoardKind.PI: tr("Its scanner does not run. Pull the table’s plug, and put it in again."),
        BoardKind.PICO: tr(
            "Check its USB cable, which must carry data, and the supply of the USB hub. "
            "It may restart when the readers’ fields go on."
        ),
        BoardKind.OTHER: tr("Check that it runs, and that it is at the port which the rig file names."),
    }
    return fault(
        "node-missing", tr("{node} does not report.", node=_name(node)), remedies[node.board], _pads(node)
    )


def other_version(node: NodeConfig) -> Finding:
    text = tr("{node} speaks another version of the wire protocol, or has other pads.", node=_name(node))
    if node.board is BoardKind.OTHER:
        remedy = tr("Check its program against the wire’s page, with: sudo pigasus doctor")
        return fault("node-version", text, remedy, _pads(node))
    return fault("node-version", text, _flash(node), _pads(node))


def out_of_date(node: NodeConfig) -> Finding:
    text = tr("{node} has out-of-date firmware. It plays, but may time chips less well.", node=_name(node))
    return fault("stale-settings", text, _flash(node), _pads(node))


def overflowed(node: NodeConfig) -> Finding:
    text = tr("{node} could not get its reports through, and sent everything again.", node=_name(node))
    return fault("overflow", text, _cable_remedy(node), _pads(node))


def bad_cable(node: NodeConfig, lines: int, bad_lines: int) -> Finding | None:
    if bad_lines < _FEWEST_BAD_LINES:
        return None
    counts = {"node": node.id, "bad": number(bad_lines), "all": number(lines)}
    if node.board is BoardKind.PICO:
        text = tr("The USB cable of hub {node} damages messages: {bad} of {all} lines were bad.", **counts)
    else:
        text = tr("Of {all} lines from {node}, {bad} were bad.", **counts)
    finding = fault if bad_lines >= _BAD_CABLE_FROM * lines else warning
    return finding("cable", text, _cable_remedy(node), _pads(node))


def allowed_period_us(node: NodeConfig, broadcast: bool) -> int:
    """The longest wait between two requests that still times a landing as the figures assume."""
    return (5000 if broadcast else 10_000) + _QUIET_FIELD_US * node.quiet_field


def judge_speed(node: NodeConfig, status: NodeStatus) -> Iterator[Finding]:
    """Says nothing of a node that has not raced yet."""
    if status.probe_period_us is None or status.longest_period_us is None:
        return
    figures = {
        "node": _name(node),
        "mean": number(round(status.probe_period_us / 1000, 2)),
        "longest": number(round(status.longest_period_us / 1000, 2)),
        "transfer": status.transfer_us,
    }
    if status.broadcast:
        text = tr(
            "{node} asks its readers all at once, every {mean} ms, and its longest wait was {longest} ms. "
            "A transfer takes {transfer} µs.",
            **figures,
        )
    else:
        text = tr(
            "{node} asks its readers one at a time, every {mean} ms, and its longest wait was {longest} ms. "
            "A transfer takes {transfer} µs.",
            **figures,
        )
    if status.longest_period_us <= allowed_period_us(node, bool(status.broadcast)):
        yield ok("speed", text)
    else:
        remedy = tr(
            "Chips that come during such a wait are timed less finely. On a Pi, stop other programs, and "
            "give the node real-time priority."
        )
        yield warning("slow", text, remedy)
    if node.broadcast and not status.broadcast:
        yield warning(
            "no-broadcast",
            tr("{node} could not prove that a write reaches all of its readers at once.", node=_name(node)),
            tr("Mend the other faults first. Then check the MISO resistors, or set broadcast = false."),
        )


def _cable_remedy(node: NodeConfig) -> Text:
    if node.board is BoardKind.PICO:
        return tr(
            "Change the USB cable between {node} and the USB hub for a short one. "
            "Lead it away from the coils, and try another port.",
            node=node.id,
        )
    return tr("Check its connection. If that is sound, its program is at fault.")


def _flash(node: NodeConfig) -> Text:
    return tr("Run: sudo pigasus flash {node}", node=node.id)


def _name(node: NodeConfig) -> Text:
    """It begins a sentence."""
    return tr("The hub {node}", node=node.id) if has_hub(node) else tr("The node {node}", node=node.id)


def _pads(node: NodeConfig) -> list[int]:
    return [reader.pad for reader in node.readers]

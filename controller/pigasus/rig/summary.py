"""A rig in one line, as a game's report names it."""

from pigasus.rig.model import NodeConfig, Rig


def summary_of(rig: Rig) -> str:
    """As in "bench: pi with 2 readers, broadcast". It holds no path."""
    return f"{rig.name}: {'; '.join(map(_node, rig.nodes))}"


def _node(node: NodeConfig) -> str:
    switches = {
        "broadcast": node.broadcast,
        "full resend": not node.three_writes,
        "quiet field": node.quiet_field,
    }
    return ", ".join([f"{node.board} with {len(node.readers)} readers", *filter(switches.get, switches)])

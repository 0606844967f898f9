"""The rig: one table's nodes, pins and pads, as its rig file describes them."""

from pigasus.rig.file import RIG_NAMES, load_rig
from pigasus.rig.model import BoardKind, BusConfig, CoilConfig, NodeConfig, ReaderConfig, Rig

__all__ = [
    "RIG_NAMES",
    "BoardKind",
    "BusConfig",
    "CoilConfig",
    "NodeConfig",
    "ReaderConfig",
    "Rig",
    "load_rig",
]

"""Installs the node and its settings on Picos."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any

from pigasus.link.finder import other_paths, pico_paths
from pigasus.pico import switch_over
from pigasus.pico.console import prompt, refuse
from pigasus.pico.identify import nodes_on_ports
from pigasus.pico.image import files_for, processor_for
from pigasus.pico.switch_over import MAIN, NEW, READY
from pigasus.rig import BoardKind, NodeConfig, Rig
from pigasus.rig.toml import nearest

_SWITCH_OVER = Path(switch_over.__file__).read_bytes()
INTERIM_MAIN = _SWITCH_OVER + b"switch_over()\nimport machine\nmachine.reset()\n"


def picos_of(rig: Rig, node_id: str | None) -> dict[str, NodeConfig]:
    """The rig's Picos, by their ids. If a `node_id` is given, it must be among them."""
    nodes = {node.id: node for node in rig.nodes if node.board is BoardKind.PICO}
    if not nodes:
        raise refuse("no-picos", f"The rig {rig.name} has no Picos. Name one that has with --rig.")
    if node_id is not None and node_id not in nodes:
        raise refuse("no-such-node", f"The rig {rig.name} has no Pico {node_id}. {nearest(node_id, nodes)}")
    return nodes


def choose(rig: Rig, node_id: str | None, port: str | None) -> list[tuple[NodeConfig, str]]:
    """Decides which node goes onto which port, without writing to any."""
    nodes = picos_of(rig, node_id)
    if port and os.path.realpath(port) in other_paths(rig):
        raise refuse(
            "other-board",
            f'{port} is the port of a node with board = "other", which flashing would erase. '
            "Give a Pico's port, or change the rig file.",
        )
    if node_id and port:
        return [(nodes[node_id], port)]
    others = [node.id for node in rig.nodes if node.board is BoardKind.OTHER]
    heard = nodes_on_ports([port] if port else pico_paths(rig))
    heard = {path: name for path, name in heard.items() if name not in others}
    if not heard:
        raise refuse(
            "no-pico",
            "No Pico is plugged in. Use a cable that carries data. A new Pico first needs MicroPython: hold "
            "BOOTSEL, plug it in, and copy the UF2 for your board from micropython.org onto it.",
        )
    if node_id is None:
        if known := [(nodes[name], path) for path, name in heard.items() if name and name in nodes]:
            return known
        raise refuse("which-node", f"Say which node this Pico is to be: pigasus flash {' or '.join(nodes)}")
    paths = [path for path, name in heard.items() if name == node_id]
    paths = paths or [path for path, name in heard.items() if name not in nodes]
    if len(paths) != 1:
        found = ", ".join(f"{path} ({name or 'no node yet'})" for path, name in heard.items())
        raise refuse(
            "which-port",
            f"Which Pico is to be {node_id}? Found {found}. Plug in one new Pico at a time, or give --port.",
        )
    return [(nodes[node_id], paths[0])]


def install(node: NodeConfig, path: str, progress: Callable[[str], None] = lambda name: None) -> None:
    """Flashes one Pico. If this is cut off, the Pico starts with all of its old firmware
    or all of the new.
    """
    with prompt(path) as pico:
        pico.exec("import sys")
        files = files_for(node, processor_for(pico.eval("getattr(sys.implementation, '_mpy', 0)"), path))
        pico.exec(_SWITCH_OVER)
        if pico.fs_exists(READY):
            _switch_over(pico)
        pico.exec("remove(NEW)")
        for folder in sorted({folder for name in files for folder in PurePosixPath(NEW, name).parents[:-1]}):
            pico.fs_mkdir(str(folder))
        for name, content in files.items():
            progress(name)
            _copy(pico, f"{NEW}/{name}", content)
        pico.exec("seal()")
        _switch_over(pico)


def _switch_over(pico: Any) -> None:
    if pico.fs_exists(f"{READY}/{MAIN}"):
        _copy(pico, NEW, INTERIM_MAIN)
        pico.exec("os.rename(NEW, MAIN)")
    pico.exec("switch_over()")


def _copy(pico: Any, name: str, content: bytes) -> None:
    pico.fs_writefile(name, content, chunk_size=2048)
    if pico.fs_hashfile(name, "sha256") != hashlib.sha256(content).digest():
        raise refuse(
            "bad-copy", f"{name} arrived damaged on {pico.device_name}. Try another cable, and again."
        )

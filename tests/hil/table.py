"""What the suite needs of any table. Its test tags are called A, B and C, and a script may need more."""

import subprocess
import sys
from dataclasses import replace
from itertools import islice, product
from string import ascii_uppercase

from pigasus.rig.file import as_toml
from tests.hil.ears import PATIENCE_S, Ears, until
from tests.needs import ROOT


def tag_names(count):
    """A to Z, and then AA, AB and so on."""
    names = ("".join(letters) for length in (1, 2) for letters in product(ascii_uppercase, repeat=length))
    return list(islice(names, count))


class Table:
    steady = True
    """Whether its nodes have processors to themselves, so that they can be held to their resolution."""

    def __init__(self, rig, folder):
        private = str(folder / "node.sock")
        nodes = (replace(node, port=private) if node.board == "pi" else node for node in rig.nodes)
        self.rig, self.folder = replace(rig, nodes=tuple(nodes)), folder
        self.rig_file = folder / "rig.toml"
        self.rig_file.write_text(as_toml(self.rig))
        self.layout = {}
        self._uids = {}
        self._processes = {}

    def lay(self, **layout):
        """Exactly these tags lie on these pads, stacked in this order."""
        if layout != self.layout:
            self.move(layout)
            self.layout = layout

    def uids(self, tags="ABC"):
        """Learns the tags by having each put on pad 0 alone. Nobody else may be listening."""
        for tag in tags:
            if tag not in self._uids:
                with Ears(self.rig) as ears:
                    self.lay(**{tag: 0})
                    self._uids[tag] = until(lambda: self._only_new_tag(ears), f"pad 0 reads tag {tag} alone")
        return self._uids

    def places(self):
        return {self._uids[tag]: pad for tag, pad in self.layout.items()}

    def start_nodes(self):
        for node in self.rig.nodes:
            if node.id not in self._processes and (command := self.command(node)):
                command = [sys.executable, "-m", *command, "--rig", self.rig_file]
                self._processes[node.id] = subprocess.Popen(command, env=self.environment(), cwd=ROOT)

    def stop_node(self, node):
        if process := self._processes.pop(node.id, None):
            process.kill()
            process.wait(PATIENCE_S)

    def stop_nodes(self):
        for node in self.rig.nodes:
            self.stop_node(node)

    def environment(self):
        return None

    def _only_new_tag(self, ears):
        uids = [uid for uid, pad in ears.lying if pad == 0]
        return uids[0] if len(uids) == 1 and uids[0] not in self._uids.values() else None

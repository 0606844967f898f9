"""The settings that the trial finds, and how they get into a rig."""

from dataclasses import asdict, dataclass, replace

from pigasus.rig import Rig, load_rig

LATER_RIGS = ("six", "pico")


@dataclass(frozen=True)
class Settings:
    """Keys of the rig file. They begin at the values that ask the least of the readers.

    One gain serves all readers, since the bench stands for a whole batch of modules.
    """

    broadcast: bool = False
    three_writes: bool = False
    quiet_field: bool = False
    gain_db: int = 33

    def applied_to(self, rig: Rig) -> Rig:
        nodes = (
            replace(
                node,
                broadcast=self.broadcast,
                three_writes=self.three_writes,
                quiet_field=self.quiet_field,
                readers=tuple(replace(reader, gain_db=self.gain_db) for reader in node.readers),
            )
            for node in rig.nodes
        )
        return replace(rig, nodes=tuple(nodes))

    def changes_to(self, rig: Rig) -> dict[str, bool | int]:
        """The keys that the rig has otherwise, each with the value that it needs."""
        present = [{**asdict(rig.node(reader.node)), **asdict(reader)} for reader in rig.readers]
        return {key: value for key, value in asdict(self).items() if any(it[key] != value for it in present)}

    def carried_over(self) -> dict[str, dict[str, bool | int]]:
        """By the name of each later step's rig, what to change in it."""
        return {name: self.changes_to(load_rig(name)) for name in LATER_RIGS}

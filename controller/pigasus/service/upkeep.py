"""What a running table checks once a second: other processes' writes, and whether a backup is due."""

from pigasus.service.service import Service

_EVERY_US = 1_000_000


class Upkeep:
    """The `Runner` ticks it. Scripts on the virtual clock do without."""

    def __init__(self, service: Service) -> None:
        self.service = service
        self._due_us = 0
        self._milestone = self._milestone_now()

    def tick(self) -> None:
        service = self.service
        if service.now_us() < self._due_us:
            return
        self._due_us = service.now_us() + _EVERY_US
        if service.store.changed_elsewhere():
            service.reload()
        if (milestone := self._milestone_now()) != self._milestone:
            self._milestone = milestone
            if service.set_up.step is None and not service.game.is_on:
                service.store.backups.after_change()

    def _milestone_now(self) -> object:
        """It changes when a game or a step of the set-up is over, or cards were edited."""
        service = self.service
        return (
            service.game.match,
            service.game.is_on,
            service.set_up.step,
            service.publisher.catalogue_version,
        )

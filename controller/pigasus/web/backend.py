"""What the routes share: the way to the service's thread, the PIN, and the tablets that listen."""

import secrets
from collections.abc import Callable
from typing import TypeVar

from pigasus.network.wifi import Wifi
from pigasus.rig import Rig
from pigasus.service.runner import Runner
from pigasus.service.service import Service
from pigasus.web.addresses import addresses
from pigasus.web.catalogue_cache import CatalogueCache
from pigasus.web.downloads import Downloads
from pigasus.web.pin import Pin
from pigasus.web.streams import Streams

Result = TypeVar("Result")


class Backend:
    """One for each server. Any thread may use it."""

    def __init__(
        self,
        runner: Runner,
        rig: Rig,
        bound: tuple[str, int],
        seed: int | None = None,
        *,
        own_network: bool = False,
    ) -> None:
        """With a `seed`, tosses and deals are the same from run to run.

        Only with `own_network`, which an installed table has, is this computer's network ever touched.
        """
        self.runner = runner
        self.rig = rig
        self.seed = seed
        self.store = runner.engine.service.store
        self.simulated = runner.engine.service.simulator is not None
        self.pin = Pin(self.store)
        self.downloads = Downloads()
        self.closing = False
        self.streams = Streams()
        self._bound = bound
        self.wifi = Wifi(self.store.settings) if own_network else None
        self.catalogue = CatalogueCache(runner)
        runner.on_state = self.streams.wake

    def call(self, work: Callable[[Service], Result]) -> Result:
        """Runs `work` on the service's thread."""
        return self.runner.call(work)

    def change(self, work: Callable[[Service], Result]) -> Result:
        """As `call`, for work that changes something. It is one commit, and the tablets are told."""

        def changing(service: Service) -> Result:
            with service.change():
                return work(service)

        return self.call(changing)

    def new_seed(self) -> int:
        """For a game that is about to start."""
        return secrets.randbits(32) if self.seed is None else self.seed

    def tell_tablets(self) -> None:
        """Publishes the state after a change that was made to the store directly."""
        self.change(lambda _: None)

    def addresses(self) -> list[str]:
        return addresses(*self._bound, own_network=self.wifi is not None)

    def close(self) -> None:
        self.closing = True
        self.streams.wake()

"""The outputs that reach outside the process. A script on the virtual clock never starts them."""

from dataclasses import dataclass

from pigasus.service.service import Service
from pigasus.show.mqtt.settings import Broker


@dataclass(frozen=True, slots=True)
class Outputs:
    """What the command line says of them."""

    sound_device: str | None = None
    """ALSA's name for it, "off", or None to look for one."""
    broker: Broker | None = None

    def start(self, service: Service) -> None:
        service.speaker.start(self.sound_device, simulated=service.simulator is not None)
        service.mqtt.start(self.broker)

    def close(self, service: Service) -> None:
        service.speaker.close()
        service.mqtt.close()

"""Pin numbers and names, as the makers give them."""

from dataclasses import dataclass

from pigasus.rig import BoardKind


@dataclass(frozen=True)
class Pinout:
    """The names of the pins on a Pi's or a Pico's header."""

    title: str
    names: tuple[str, ...]
    """From pin 1 on."""
    gpio_prefix: str
    five_volts: str

    def gpio_name(self, gpio: int) -> str:
        return f"{self.gpio_prefix}{gpio}"

    def pin(self, gpio: int) -> int:
        return self.names.index(self.gpio_name(gpio)) + 1

    def pins_named(self, name: str) -> list[int]:
        return [pin for pin, found in enumerate(self.names, 1) if found == name]


_PI = """
    3V3 5V GPIO2 5V GPIO3 GND GPIO4 GPIO14 GND GPIO15
    GPIO17 GPIO18 GPIO27 GND GPIO22 GPIO23 3V3 GPIO24 GPIO10 GND
    GPIO9 GPIO25 GPIO11 GPIO8 GND GPIO7 GPIO0 GPIO1 GPIO5 GND
    GPIO6 GPIO12 GPIO13 GND GPIO19 GPIO16 GPIO26 GPIO20 GND GPIO21
"""
_PICO = """
    GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7
    GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15
    GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN
    GP26 GP27 AGND GP28 VREF 3V3 3V3_EN GND VSYS VBUS
"""
HEADERS = {
    BoardKind.PI: Pinout("Raspberry Pi header", tuple(_PI.split()), "GPIO", "5V"),
    BoardKind.PICO: Pinout("Raspberry Pi Pico", tuple(_PICO.split()), "GP", "VBUS"),
}
# These two carry 1.8 kΩ to 3.3 V on the Pi itself, for I2C.
PI_PULLED_UP = (2, 3)

RC522 = ("SDA", "SCK", "MOSI", "MISO", "IRQ", "GND", "RST", "3.3V")
# Ground lies on both sides of the clock. In a rainbow ribbon, red is the supply and black is ground.
RIBBON = ("RST", "3.3V", "IRQ", "MISO", "MOSI", "GND", "SCK", "GND", "SDA", "GND")
RAINBOW = ("BN", "RD", "OG", "YE", "GN", "BU", "VT", "GY", "WH", "BK")

# 74LVC244: (input, output) of each buffer, in the two halves.
BUFFER_HALVES = (((2, 18), (4, 16), (6, 14), (8, 12)), ((11, 9), (13, 7), (15, 5), (17, 3)))
BUFFER_ENABLES = (1, 19)
BUFFER_GROUND, BUFFER_SUPPLY = 10, 20

# 74LVC1G125 and 74AHCT1G125, in SOT-23-5.
SINGLE_GATE = ("OE", "A", "GND", "Y", "VCC")
# TPS2553, in SOT-23-6.
LIMITER = ("IN", "GND", "EN", "FAULT", "ILIM", "OUT")
# TLV1117LV, in SOT-223. The tab is OUT too.
REGULATOR = ("GND", "OUT", "IN")

# 74LVC125: (enable, input, output) of each gate.
GATES = ((1, 2, 3), (4, 5, 6), (10, 9, 8), (13, 12, 11))
GATE_GROUND, GATE_SUPPLY = 7, 14

"""What the readers draw."""

from pigasus_node.host.lights import CAP_MA

# MFRC522 data sheet, sections 4 and 11: digital, analogue and transmitter supplies together.
READER_TYPICAL_MA = 74
READER_MOST_MA = 119
# Assumed for each reader: its lamp, its pull-ups while they are low, and its share of the buffers.
GLUE_MA = 4
REGULATOR_MA = 3000
EFFICIENCY = 0.85

# A Pi 4 at rest and under full load, from Raspberry Pi's documentation. The Pico's figure is assumed.
PI_TYPICAL_MA, PI_MOST_MA, PI_SUPPLY_MA = 600, 1200, 3000
PI_3V3_RAIL_MA, PICO_3V3_RAIL_MA = 500, 300
PICO_MA = 50
USB_PORT_MA = 900

# For the printed hub. Assumed: a white pixel, and a USB speaker of 2 × 2 W that is 85 % efficient.
PIXEL_MOST_MA, LIGHTS_CAP_MA, SPEAKER_MOST_MA = 60, CAP_MA, 940
# What the guide asks of the USB hub's supply, and what a Pi 4 gives all its USB ports together.
USB_HUB_SUPPLY_MA, PI_USB_MA = 4000, 1200
USB_LEAST_V, USB_MOST_V = 4.75, 5.25
# Assumed for a cable of 1 m with 24 AWG power wires, there and back, with its contacts.
USB_CABLE_OHMS = 0.25
# TPS2553 data sheet: its limits with a resistor of 27 kΩ ± 1 %, by its equations, and its most resistance.
LIMITER_LEAST_MA, LIMITER_MOST_MA, LIMITER_OHMS = 878, 1047, 0.135
# TLV1117LV data sheet, sections 6.4 and 6.5. The dropout is the most at 1 A.
LDO_MA, LDO_DROPOUT_V, LDO_KELVIN_PER_WATT = 1000, 0.7, 62.9

_FUSES_MA = (1100, 1600, 2500, 3000)


def at_3v3_ma(readers: int) -> tuple[int, int]:
    """Typical, and at most."""
    return readers * (READER_TYPICAL_MA + GLUE_MA), readers * (READER_MOST_MA + GLUE_MA)


def at_5v_ma(readers: int) -> tuple[int, int]:
    typical, most = (round(ma * 3.3 / 5 / EFFICIENCY) for ma in at_3v3_ma(readers))
    return typical, most


def fuse_ma(readers: int) -> int:
    """A resettable fuse holds less in a warm box than its label says."""
    return next(ma for ma in _FUSES_MA if ma >= 1.4 * at_5v_ma(readers)[1])

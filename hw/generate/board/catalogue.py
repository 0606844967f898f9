"""What to order for each value in the circuit, its footprint, and how far either was checked."""

from dataclasses import dataclass

from hw.generate.netlist import Part

Point = tuple[float, float]
PITCH = 2.54


@dataclass(frozen=True)
class Package:
    """A part's footprint and the size of its body."""

    footprint: str
    """In KiCad's library."""
    pads: tuple[Point, ...]
    """From pin 1 on, in millimetres from the footprint's origin, with y downwards as in KiCad."""
    body: Point
    through_hole: bool = False

    @property
    def middle(self) -> Point:
        """A header's origin is its pin 1, but a board house places it by its middle."""
        return (0, self.pads[-1][1] / 2) if self.through_hole else (0, 0)


@dataclass(frozen=True)
class Article:
    """A part that can be ordered, by its maker's number and the shop's."""

    package: Package
    maker: str
    number: str
    lcsc: str
    data_sheet: str = ""
    """The sheet against which the pins and the footprint were checked. Empty where none could be had."""
    house_turn: int = 0
    """Degrees to add to KiCad's turn. In JLCPCB's library each part has a zero of its own."""


def _two_pads(footprint: str, half_span: float, body: Point) -> Package:
    return Package(footprint, ((-half_span, 0), (half_span, 0)), body)


def _row(kind: str, pins: int) -> Package:
    footprint = f"Connector_Pin{kind}_2.54mm:Pin{kind}_1x{pins:02}_P2.54mm_Vertical"
    return Package(footprint, tuple((0, PITCH * n) for n in range(pins)), (PITCH, PITCH * pins), True)


_R_0603 = _two_pads("Resistor_SMD:R_0603_1608Metric", 0.825, (1.6, 0.8))
_C_0603 = _two_pads("Capacitor_SMD:C_0603_1608Metric", 0.775, (1.6, 0.8))
_C_0805 = _two_pads("Capacitor_SMD:C_0805_2012Metric", 0.95, (2, 1.25))
_SOT_23_6 = Package(
    "Package_TO_SOT_SMD:SOT-23-6",
    tuple((side * 1.1375, side * y) for side in (-1, 1) for y in (0.95, 0, -0.95)),
    (1.6, 2.9),
)
_SOT_23_5 = Package(
    "Package_TO_SOT_SMD:SOT-23-5",
    ((-1.1375, -0.95), (-1.1375, 0), (-1.1375, 0.95), (1.1375, 0.95), (1.1375, -0.95)),
    (1.6, 2.9),
)
_SOT_223 = Package(
    "Package_TO_SOT_SMD:SOT-223-3_TabPin2",
    ((-3.15, -2.3), (-3.15, 0), (-3.15, 2.3)),
    (3.5, 6.5),
)

_TI = "Texas Instruments"
ARTICLES = {
    "TLV1117LV33": Article(_SOT_223, _TI, "TLV1117LV33DCYR", "C15578", "SBVS160C", 180),
    "74LVC1G125": Article(_SOT_23_5, _TI, "SN74LVC1G125DBVR", "C23654", "SCES223T", 270),
    "74AHCT1G125": Article(
        _SOT_23_5, _TI, "SN74AHCT1G125DBVR", "C7484", "SCLS504E, which is the -Q1 grade's", 180
    ),
    "TPS2553": Article(_SOT_23_6, _TI, "TPS2553DBVR", "C55266", "SLVS841F", 180),
    "220 Ω": Article(_R_0603, "Uni-Royal", "0603WAF2200T5E", "C22962"),
    "1 kΩ": Article(_R_0603, "Uni-Royal", "0603WAF1001T5E", "C21190"),
    "4.7 kΩ": Article(_R_0603, "Uni-Royal", "0603WAF4701T5E", "C23162"),
    "10 kΩ": Article(_R_0603, "Uni-Royal", "0603WAF1002T5E", "C25804"),
    "27 kΩ": Article(_R_0603, "Uni-Royal", "0603WAF2702T5E", "C22967"),
    "100 kΩ": Article(_R_0603, "Uni-Royal", "0603WAF1003T5E", "C25803"),
    "100 pF": Article(_C_0603, "Samsung", "CL10C101JB8NNNC", "C14858"),
    "100 nF": Article(_C_0603, "Yageo", "CC0603KRX7R9BB104", "C14663"),
    "10 µF": Article(_C_0805, "Samsung", "CL21A106KAYNNNE", "C15850"),
    "1×2 header": Article(_row("Header", 2), "XFCN", "PZ254V-11-02P", "C492401", house_turn=90),
    "1×3 header": Article(_row("Header", 3), "XFCN", "PZ254V-11-03P", "C2937625", house_turn=90),
    "1×8 header": Article(_row("Header", 8), "XFCN", "PZ254V-11-08P", "C492407", house_turn=90),
    "1×20 socket": Article(_row("Socket", 20), "HCTL", "PM254-1-20-Z-8.5", "C2897383", house_turn=90),
}


def package(part: Part) -> Package:
    return ARTICLES[part.value].package

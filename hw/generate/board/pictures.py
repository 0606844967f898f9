"""Pictures of the board. They are made from the Gerber files, so they show what a board house gets."""

import io
import subprocess
import tempfile
import zipfile
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageOps

from hw.generate import png
from hw.generate.board.catalogue import Point, package
from hw.generate.board.circuit import BoardCircuit
from hw.generate.board.drawing import Drawing, moved
from hw.generate.netlist import PartKind

PIXELS_PER_MM, MARGIN_MM = 30, 2
_MASK, _COPPER_UNDER_MASK, _TIN, _SILK = "#12502c", "#23804a", "#d4d7d9", "#ffffff"


class Pictures:
    """Draws the board, bare or assembled, from its Gerber files."""

    def __init__(self, gerbers: bytes, drawing: Drawing) -> None:
        self._drawing = drawing
        with tempfile.TemporaryDirectory() as folder:
            zipfile.ZipFile(io.BytesIO(gerbers)).extractall(folder)
            self._layers = {
                path.stem.removeprefix("hub-"): self._plot(path) for path in sorted(Path(folder).iterdir())
            }

    def _plot(self, path: Path) -> Image.Image:
        """White where the file draws."""
        width, height = (round((side + 2 * MARGIN_MM) * PIXELS_PER_MM) for side in self._drawing.size)
        corner, picture = f"{-MARGIN_MM / 25.4:.6f}", path.with_suffix(".png")
        view = (
            f"--dpi={PIXELS_PER_MM * 25.4:g}",
            f"--origin={corner}x{corner}",
            f"--window_inch={width / PIXELS_PER_MM / 25.4:.6f}x{height / PIXELS_PER_MM / 25.4:.6f}",
        )
        colours = "--background=#000000", "--foreground=#ffffffff"
        subprocess.run(
            ["gerbv", "--export=png", "--border=0", *view, *colours, f"--output={picture}", path],
            check=True,
            capture_output=True,
        )
        with Image.open(picture) as image:
            return image.convert("L")

    def bare(self, side: str) -> Image.Image:
        """`side` is F or B."""
        layers = self._layers
        board = layers["Edge_Cuts"].copy()
        outline = self._box((self._drawing.size[0] / 2, 0), self._drawing.size, 0)
        ImageDraw.Draw(board).rounded_rectangle(outline, self._drawing.corner_radius * PIXELS_PER_MM, 255)
        picture = Image.new("RGB", board.size, "white")
        for colour, where in (
            (_MASK, board),
            (_COPPER_UNDER_MASK, layers[f"{side}_Cu"]),
            (_TIN, ImageChops.darker(layers[f"{side}_Cu"], layers[f"{side}_Mask"])),
            (_SILK, layers[f"{side}_SilkS"]),
            ("#0b1f13", layers["PTH"]),
            ("white", layers["NPTH"]),
        ):
            picture.paste(colour, mask=where)
        return ImageOps.mirror(picture) if side == "B" else picture

    def pixel(self, at: Point) -> png.Pixel:
        return (at[0] + MARGIN_MM) * PIXELS_PER_MM, (
            at[1] + self._drawing.size[1] / 2 + MARGIN_MM
        ) * PIXELS_PER_MM

    def _box(self, middle: Point, size: Point, turn: int) -> list[png.Pixel]:
        across, down = (abs(half) for half in moved((size[0] / 2, size[1] / 2), (0, 0), turn))
        return [self.pixel((middle[0] + sign * across, middle[1] + sign * down)) for sign in (-1, 1)]

    def assembled(self, circuit: BoardCircuit) -> Image.Image:
        """To hold beside a board house's preview."""
        picture = self.bare("F")
        draw = ImageDraw.Draw(picture)
        for part in circuit.parts:
            shape, placed, middle = package(part), self._drawing.placed(part), self._drawing.middle(part)
            draw.rectangle(
                self._box(middle, shape.body, placed.turn),
                "#b98d5a" if part.kind is PartKind.CAPACITOR else "#1b1b1d",
            )
            if shape.through_hole:
                for pad in shape.pads:
                    pin = self._box(moved(pad, placed.at, placed.turn), (0.8, 0.8), 0)
                    draw.rectangle(pin, "#55565a" if part in circuit.strips else "#e0b84c")
                continue
            if part.kind is PartKind.CHIP:
                size = round(min(shape.body) * 17)
                dot = -0.28 * shape.body[0], -0.39 * shape.body[1]
                draw.circle(self.pixel(moved(dot, placed.at, placed.turn)), size / 4, "white")
                draw.text(self.pixel(middle), part.ref, "white", png.font(size - 3), "mm")
        return picture

    def measuring(self, circuit: BoardCircuit) -> Image.Image:
        """Where the Pico goes, and where the meter's probes go."""
        picture = self.assembled(circuit)
        draw = ImageDraw.Draw(picture)
        x, _ = self._drawing.middle(circuit.strips[0])
        draw.rounded_rectangle(self._box((x, 0), (51, 21), 0), 20, "#2f9e5b", "#0b1f13", 4)
        draw.rectangle(self._box((x - 24, 0), (5.6, 7.6), 0), _TIN, "#55565a", 4)
        draw.rectangle(self._box((x, 0), (7, 7), 0), "#1b1b1d")
        draw.text(self.pixel((x + 14, 0)), "Pico", "white", png.font(130), "mm")
        png.callout(draw, "USB at this end", self.pixel((22, -17)), self.pixel((x - 24, 0)), 80)
        socket = circuit.ports[1].socket
        placed = self._drawing.placed(socket)
        for pin, text, at in (
            (6, "Black probe\non GND", (53, 18)),
            (8, "Red probe on 3.3V:\n3.2 to 3.4 V", (79, 18)),
        ):
            target = moved(package(socket).pads[pin - 1], placed.at, placed.turn)
            png.callout(draw, text, self.pixel(at), self.pixel(target), 80)
        return picture

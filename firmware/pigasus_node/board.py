"""What a node needs from the hardware it runs on: a Pi, a Pico or the simulator.

A node's settings are plain JSON, made from the rig file:

    {"id": "pico-1", "broadcast": true, "full_resend": false, "quiet_field": false,
     "readers": [{"number": 0, "bus": 0, "line": 0, "reset": 0, "gain_db": 33}, ...],
     "lights": {"order": "grb", "pixels": [[0, 1], ...]}}

`number` is the reader's number on the table. Its place in the list is its *select*. `line` and `reset`
number the board's interrupt and reset lines from 0; readers may share one, or have none (null). A set of
selects or lines is a bit mask. Keys that the node does not know are the board's own, such as pins.
`lights` is null on a node that has none. Its `pixels` pair a reader's number with a pixel, counted from 1.

No method may block, and on MicroPython none but `collect` may allocate.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pigasus_node.scan.beat import Beat


class Board:
    """A node's SPI buses, pins, clock and port."""

    def start_beat(self, request: "tuple[bytes, ...]") -> "Beat | None":
        """A beat that runs from the board's own interrupt. With None, the node's loop has to keep the beat.

        `request` is what to write to a reader before a request is loaded into its FIFO.
        """
        return None

    def ticks_us(self) -> int:
        """A microsecond counter of 30 bits."""
        raise NotImplementedError

    def write(self, selects: int, data: "bytes | bytearray") -> None:
        """One SPI transfer to every reader in the mask `selects`. They are all on one bus."""
        raise NotImplementedError

    def write_script(self, selects: int, script: "bytes | bytearray") -> None:
        """Several transfers to the same readers, as `radio.scripts` packs them. Needed with `start_beat`."""
        raise NotImplementedError

    def read(self, select: int, data: bytes, into: bytearray) -> None:
        """One SPI transfer with the reader whose index is `select`. `into` is as long as `data`."""
        raise NotImplementedError

    def low_lines(self, lines: int) -> int:
        """Those of the interrupt lines in the mask that are low now."""
        raise NotImplementedError

    def edge_us(self, line: int) -> int:
        """The ticks at the latest falling edge on this line that the board has heard of, or -1."""
        raise NotImplementedError

    def hold_reset(self, lines: int) -> None:
        """Drives the reset lines in the mask low, and all others high."""
        raise NotImplementedError

    def button(self) -> bool:
        """Whether the button is down. False on a board that has none."""
        raise NotImplementedError

    def show_pixels(self, frame: bytearray) -> None:
        """Starts sending these bytes to the string of lights. They are left alone until they are out."""
        raise NotImplementedError

    def collect(self) -> None:
        """Now is a good time to collect garbage."""
        raise NotImplementedError

    def send(self, data: "bytes | bytearray", start: int, end: int) -> int:
        """Offers `data[start:end]` to the host. Returns how many bytes were taken, perhaps 0."""
        raise NotImplementedError

    def receive(self, into: bytearray) -> int:
        """Puts what has come from the host at the start of `into`. Returns how many bytes, perhaps 0."""
        raise NotImplementedError

    def sleep_us(self, us: int) -> None:
        """The one call that waits, made by `Node.run` alone. It may end early or late."""
        raise NotImplementedError

"""A Pi's GPIO character device (linux/gpio.h, version 2) and spidev, with modelled readers on the header.

Python loads this at start-up in a process that has kernel.c preloaded. $PI describes the machine.
"""

import atexit
import ctypes
import errno
import json
import os
import select
import struct
import sys
from pathlib import Path

from pigasus.rig import load_rig
from pigasus.sim.clock import WallClock
from pigasus.sim.tags import SimTag
from pigasus.sim.wired_readers import WiredReaders

USED, OUTPUT, FALLING = 1, 8, 32
libc = ctypes.CDLL(None)
our_fds = (ctypes.c_char * 1024).in_dll(libc, "pi_fds")


class Request:
    """Lines that a program holds. It reads edges from a pipe, and gives the lines back by closing that."""

    def __init__(self, pins, user, flags):
        self.pins, self.user, self.flags = pins, user, flags
        self.fd, self.events = os.pipe()

    @property
    def held(self):
        poller = select.poll()
        poller.register(self.events, 0)
        return not poller.poll(0)


class Kernel:
    def __init__(self, pi):
        self.pi = pi
        self.node = load_rig(pi["rig"]).nodes[0]
        self.clock = WallClock()
        self.hardware = WiredReaders(self.node, self.clock)
        self.hardware.on_line = self.edge
        for uid, pad in pi["tags"].items():
            self.hardware.by_pad[pad].field.put(SimTag(bytes.fromhex(uid)), 0)
        self.files, self.requests, self.low = {}, {}, set()

    def open(self, path):
        path = path.decode()
        if path in self.pi["forbidden"]:
            return -errno.EACCES
        if path.startswith("/proc"):
            fd = os.memfd_create("device-tree")
            revision = struct.pack(">I", self.pi["revision"])
            os.pwrite(fd, revision if path.endswith("revision") else b"Raspberry Pi, modelled\0", 0)
            return fd
        if path not in self.pi["devices"]:
            return -errno.ENOENT
        return self.adopt(os.open(os.devnull, os.O_RDWR), path)

    def adopt(self, fd, thing):
        self.files[fd], our_fds[fd] = thing, b"\1"
        return fd

    def ioctl(self, fd, request, address):
        self.clock.catch_up()
        thing, number = self.files[fd], request & 0xFF
        argument = (ctypes.c_char * (request >> 16 & 0x3FFF)).from_address(address)
        if isinstance(thing, Request):
            return self.line_call(thing, number, argument)
        if thing.startswith("/dev/spidev"):
            return self.spi_call(request, argument)
        if number == 0x01:
            struct.pack_into("32s32sI", argument, 0, b"gpiochip", self.pi["devices"][thing].encode(), 54)
            return 0
        if not self.pi["devices"][thing].startswith("pinctrl"):
            return -errno.EINVAL
        return self.line_info(argument) if number == 0x05 else self.claim(argument)

    def holder(self, pin):
        if user := self.pi["busy"].get(str(pin)):
            return user.encode(), USED | OUTPUT
        request = self.requests.get(pin)
        return (request.user, USED | request.flags) if request and request.held else (b"", 4)

    def line_info(self, argument):
        (pin,) = struct.unpack_from("I", argument, 64)
        user, flags = self.holder(pin)
        struct.pack_into("32s32sIIQ", argument, 0, b"GPIO%d" % pin, user, pin, 0, flags)
        return 0

    def claim(self, argument):
        user, flags = struct.unpack_from("32sQ", argument, 256)
        pins = struct.unpack_from("64I", argument)[: struct.unpack_from("I", argument, 560)[0]]
        if any(self.holder(pin)[1] & USED for pin in pins):
            return -errno.EBUSY
        request = Request(pins, user, flags)
        self.requests.update(dict.fromkeys(pins, request))
        self.drive(request, struct.unpack_from("Q", argument, 328)[0] if flags & OUTPUT else -1, -1)
        struct.pack_into("i", argument, 588, self.adopt(request.fd, request))
        return 0

    def line_call(self, request, number, argument):
        bits, mask = struct.unpack_from("QQ", argument)
        if number == 0x0F:
            self.drive(request, bits, mask)
        else:
            pins = self.node.irq_pins
            low = self.low | {pin for line, pin in enumerate(pins) if self.hardware.low_lines >> line & 1}
            struct.pack_into(
                "Q", argument, 0, sum(1 << n for n, pin in enumerate(request.pins) if pin not in low)
            )
        return 0

    def drive(self, request, bits, mask):
        for index, pin in enumerate(request.pins):
            if mask >> index & 1:
                (self.low.discard if bits >> index & 1 else self.low.add)(pin)
        if request.pins[0] in (resets := self.node.reset_pins):
            self.hardware.hold_reset(sum(1 << line for line, pin in enumerate(resets) if pin in self.low))

    def edge(self, line, low):
        pin = self.node.irq_pins[line]
        if low and (request := self.requests.get(pin)) and request.flags & FALLING and request.held:
            os.write(request.events, struct.pack("QII32x", int(self.clock.now_us * 1000), 2, pin))

    def spi_call(self, request, argument):
        if request & 0xFF == 0:
            sent, received, count = struct.unpack_from("QQI", argument)
            ctypes.memmove(received, self.transfer(ctypes.string_at(sent, count)), count)
            return count
        if request >> 31:
            argument.raw = bytes(len(argument))
        # Mode 0 only. In particular not SPI_NO_CS, which a Pi 5 refuses.
        return -errno.EINVAL if request & 0xFF == 1 and any(argument.raw) else 0

    def write(self, _fd, address, count):
        """A Pi 5 may return before the last byte is out. This one always does, so the select cuts it off."""
        self.clock.catch_up()
        early = "pinctrl-rp1" in self.pi["devices"].values()
        self.transfer(ctypes.string_at(address, count - early))
        return count

    def transfer(self, data):
        through_us = self.clock.now_us + len(data) * 8e6 / self.node.spi_hz
        while self.clock.now_us < through_us:
            self.clock.catch_up()
        selected = [index for index, reader in enumerate(self.node.readers) if reader.select in self.low]
        if data[0] & 0x80 and len(selected) == 1:
            return self.hardware.read(selected[0], data)
        self.hardware.write(sum(1 << index for index in selected), data)
        return bytes(len(data))


def hook(name, function, *argument_types):
    def loudly(*arguments):
        try:
            return function(*arguments)
        except Exception as error:
            os.write(2, f"The modelled Pi objects: {error!r}\n".encode())
            os._exit(70)

    hooks.append(ctypes.CFUNCTYPE(ctypes.c_int, *argument_types)(loudly))
    ctypes.c_void_p.in_dll(libc, name).value = ctypes.cast(hooks[-1], ctypes.c_void_p).value


hooks = []
kernel = Kernel(json.loads(os.environ["PI"]))
hook("pi_ioctl", kernel.ioctl, ctypes.c_int, ctypes.c_ulong, ctypes.c_void_p)
hook("pi_write", kernel.write, ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t)
hook("pi_open", kernel.open, ctypes.c_char_p)
atexit.register(setattr, ctypes.c_void_p.in_dll(libc, "pi_open"), "value", None)

if modules_file := os.environ.get("MODULES_FILE"):
    atexit.register(lambda: Path(modules_file).write_text("\n".join(sys.modules)))

"""A node that is written from `docs/wire.md` and shares no code with ours, and a host to hear it."""

from pigasus.link.links import NodeLinks
from pigasus.rig import load_rig

RIG = load_rig("bench")
NODE = RIG.nodes[0].id


def checksum(text):
    value = 0x6363
    for byte in text.encode("latin-1"):
        value ^= byte
        for _ in range(8):
            value = value >> 1 ^ 0x8408 if value & 1 else value >> 1
    return f"{value:04X}"


class PaperNode:
    def __init__(self, node=NODE, version=1, boot=9, readers=(0, 1), firmware=None):
        self.readers, self.firmware = readers, firmware
        self.head = f"pigasus/{version} {node} {boot} "
        self.out, self.heard, self.ticks = b"", [], 1000
        self.sequence = self.session = self.paces = self.mats = 0
        self.gone = self.mute = False
        self.rechecked = ""

    def line(self, text, sequence=None):
        text = f"{self.head}{self.sequence if sequence is None else sequence} {text}"
        return f"{text}*{checksum(text)}\n".encode("latin-1")

    def report(self, text):
        self.sequence += 1
        return self.line(text)

    def read(self):
        if self.gone:
            raise OSError
        out, self.out = self.out, b""
        return out if self.mute else out + self.line(f"beat {self.ticks} {self.ticks}")

    def write(self, data):
        for line in data.decode().splitlines():
            text, check = line.split("*")
            self.heard.append(text)
            if check == checksum(self.head + text) and not self.mute:
                self.obey(*text.split()[1:])
        return len(data)

    def obey(self, verb, serial=0, *_):
        if verb == "ping":
            serials = f"{self.session} {self.paces} {self.mats} {self.rechecked}".strip()
            self.out += self.line(f"pong {serial} {self.ticks} {serials}")
        elif verb == "pace":
            self.paces = serial
        elif verb == "mats":
            self.mats = serial
        elif verb == "state" and serial != self.session:
            self.session, self.paces, self.mats = serial, 0, 0
            self.out += self.report(f"state {serial}")
            if self.firmware:
                self.out += self.report(f"firmware {self.firmware}")
            for reader in self.readers:
                self.out += self.report(f"health {reader} ok 0 146")
                self.out += self.report(f"surveyed {reader} {self.ticks}")


class Host:
    def __init__(self, *ports, rig=RIG):
        self.now_us, self.ports = 0, list(ports)
        self.links = NodeLinks(rig, lambda: self.ports, lambda: self.now_us)
        self.first = self.wait(400)

    def wait(self, ms):
        sightings = []
        for _ in range(ms // 5):
            self.now_us += 5000
            for port in self.ports:
                port.ticks += 5000
            batch = self.links.poll()
            sightings += batch.sightings
            self.horizon_us = batch.horizon_us
        return sightings

    def trouble(self):
        return self.links.health()[1].trouble

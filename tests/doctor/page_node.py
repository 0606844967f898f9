"""A whole node that is written from `docs/wire.md`, and imports nothing of Pigasus.

`mistake` names one way in which its author has misread the page.
"""

import contextlib
import os
import select
import socket
import threading
import time
import tty

TICKS = 2**30


def crc_a(text, start=0x6363):
    for byte in text.encode("latin-1"):
        start ^= byte
        for _ in range(8):
            start = start >> 1 ^ 0x8408 if start & 1 else start >> 1
    return f"{start:04X}"


class PageNode:
    """`read` and `write` are the host's end of its port."""

    def __init__(self, now_s, mistake=None, name="mine", readers=(0, 1)):
        self.now_s, self.mistake, self.name, self.readers = now_s, mistake, name, readers
        self.boot, self.sequence, self.session, self.paces, self.mats = 4711, 0, 0, 0, 0
        self.rechecked = 0
        self.tags = {}
        self._moves, self._kept = [], {}
        self._out = self._in = ""
        self._beat_s = self._repeat_s = 0

    def put(self, uid, reader):
        """With None for a reader, it is lifted."""
        self._moves.append((uid, reader))

    def read(self):
        now_s = self.now_s()
        while self._moves:
            self._move(*self._moves.pop(0))
        if now_s >= self._repeat_s and self.mistake != "no repeats":
            self._repeat_s = now_s + 0.05
            for sequence, text in self._kept.items():
                self._say(text, sequence)
        if now_s >= self._beat_s:
            self._beat_s = now_s + self._if("slow beats", 0.2, 0.016)
            self._beat()
        out, self._out = self._out, ""
        return self._if("silent", b"", out.encode("latin-1"))

    def write(self, data):
        *lines, self._in = (self._in + data.decode("latin-1")).split("\n")
        for text, _, check in (line.rpartition("*") for line in lines):
            if (
                check == crc_a(self._if("no head in check", "", self._head()) + text)
                or self.mistake == "trusting"
            ):
                ack, verb, *words = text.split(" ")
                if self.mistake != "endless repeats":
                    self._kept = {number: kept for number, kept in self._kept.items() if number > int(ack)}
                self._obey(verb, *words)
        return len(data)

    def _if(self, mistake, wrong, right):
        return wrong if self.mistake == mistake else right

    def _ticks(self, ago_us=0):
        # The counter wraps soon after a virtual clock's start.
        ticks = round(self.now_s() * self._if("milliseconds", 1e3, 1e6)) + TICKS - 200_000 - ago_us
        return self._if("32 bits", ticks + TICKS, ticks % TICKS)

    def _head(self):
        return f"pigasus/{self._if('version', 2, 1)} {self._if('id', 'node', self.name)} {self.boot} "

    def _say(self, text, sequence=None):
        text = f"{self._head()}{self.sequence if sequence is None else sequence} {text}"
        check = crc_a(text, self._if("crc start", 0xFFFF, 0x6363))
        self._out += f"{text}*{self._if('lower check', check.lower(), check)}" + self._if("cr", "\r", "\r\n")

    def _beat(self):
        self.boot += self.mistake == "boot"
        self.sequence += self.mistake == "numbered beats"
        horizon = self._ticks(self._if("early horizon", -5000, self._if("stuck horizon", 2_000_000, 2000)))
        self._say(
            f"beat {horizon}{self._if('spaces', '  ', ' ')}{self._ticks()}", self._if("beat 0", 0, None)
        )
        self._out += self._if("debug", "scanning...\n", self._if("colours", "\x1b[32mok\n", ""))

    def _report(self, text):
        if self.session:
            self.sequence += self._if("skips", 2, 1)
            self._kept[self.sequence] = text
            self._say(text)

    def _obey(self, verb, *words):
        if verb == "ping":
            ticks = self._ticks(self._if("no ticks", 9_000_000, 0))
            self._say(f"pong {words[0]} {ticks} {self._numbers()}")
        elif verb == "pace" and self.mistake != "no pace":
            self.paces = int(words[0])
        elif verb == "mats":
            self.mats = int(words[0])
        elif verb == "recheck" and int(words[0]) != self.rechecked:
            self.rechecked = int(words[0])
            for reader in self._if("idle recheck", (), words[1:]):
                self._report(f"blind {reader} {self._ticks()}")
                self._survey(int(reader))
        elif verb == "state" and self.mistake != "no state":
            self._state(int(words[0]))

    def _numbers(self):
        return self._if(
            "short pong", self.session, f"{self.session} {self.paces} {self.mats} {self.rechecked}"
        )

    def _state(self, session):
        if session == self.session and self.mistake != "state again":
            return
        self.session, self._kept, self.rechecked = session, {}, 0
        self.paces, self.mats = self._if("old paces", (self.paces, self.mats), (0, 0))
        self._report(f"state {session}")
        for reader in self._if("one reader", self.readers[:1], self.readers):
            self._report(
                f"health {reader + (self.mistake == 'from 1')} {self._if('health', 'good', 'ok')} 0 0"
            )
            for uid, (where, times) in self.tags.items():
                if where == reader and self.mistake != "only surveyed":
                    self._report(f"arrived {reader} {uid} {times}")
            self._survey(reader)

    def _survey(self, reader):
        uids = [uid for uid, (where, _) in self.tags.items() if where == reader]
        self._report(" ".join([f"surveyed {reader} {self._ticks()}", *uids]))

    def _move(self, uid, reader):
        uid = self._if("lower uid", uid.lower(), uid)
        if uid in self.tags:
            self._report(f"missed {self.tags.pop(uid)[0]} {uid} {self._ticks(1000)} {self._ticks()}")
        if reader is not None:
            late_us = self._if("late", 300_000, self._if("future", -3_000_000, 0))
            times = [
                self._ticks(late_us + us) for us in self._if("backwards", (0, 500, 1000), (1000, 500, 0))
            ]
            self.tags[uid] = reader, " ".join(map(str, times))
            self._report(f"{self._if('misspelt', 'arived', 'arrived')} {reader} {uid} {self.tags[uid][1]}")


@contextlib.contextmanager
def running(path, kind, mistake=None):
    """The node in real time, listening on a "socket" at `path`, or behind a "serial" port there."""
    node, stop = PageNode(time.monotonic, mistake), threading.Event()
    with contextlib.ExitStack() as opened:
        if kind == "socket":
            door = opened.enter_context(socket.socket(socket.AF_UNIX))
            door.bind(str(path))
            door.listen(1)
            thread = threading.Thread(target=_accept, args=(node, door, stop))
        else:
            own, hosts = os.openpty()
            for end in (own, hosts):
                opened.callback(os.close, end)
            tty.setraw(hosts)
            path.symlink_to(os.ttyname(hosts))
            thread = threading.Thread(target=_talk, args=(node, own, stop))
        thread.start()
        opened.callback(thread.join)
        opened.callback(stop.set)
        yield node


def _accept(node, door, stop):
    while not stop.is_set():
        if select.select([door], [], [], 0.02)[0]:
            with door.accept()[0] as line, contextlib.suppress(ConnectionError):
                _talk(node, line.fileno(), stop)


def _talk(node, fd, stop):
    os.set_blocking(fd, False)
    while not stop.is_set():
        if select.select([fd], [], [], 0.005)[0]:
            if not (data := os.read(fd, 4096)):
                return
            node.write(data)
        with contextlib.suppress(BlockingIOError):
            os.write(fd, node.read())

"""Tables in processes of their own: the demo, and real ones with and without readers."""

import json
import os
import re
import subprocess
import sys
import time

import httpx

from tests.needs import ROOT
from tests.web.served import move_body

PATIENCE_S = 60


class Demo:
    def __init__(self, data, flags=()):
        self.data = data
        self.flags = flags if "--rig" in flags else ("--rig", "ideal", *flags)
        self.port = 0
        self.process = None
        self.token = None

    def program(self):
        return ["-m", "pigasus", "demo", "--seed", "1", *self.flags]

    def start(self):
        """Again after `stop`, it has the same port and data."""
        log = self.data.with_suffix(".log")
        command = [sys.executable, "-u", *self.program(), "--port", str(self.port), "--data", str(self.data)]
        environment = os.environ | {"PIGASUS_RUN": str(self.data.parent)}
        with log.open("w") as output:
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=output, stderr=output, cwd=ROOT, env=environment
            )
        deadline = time.monotonic() + PATIENCE_S
        while not (address := re.search(r"http://[^\s/]+:(\d+)", log.read_text())):
            assert self.process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, "The demo printed no address."
            time.sleep(0.05)
        self.port = int(address[1])
        self.client = httpx.Client(
            base_url=f"http://127.0.0.1:{self.port}",
            transport=httpx.HTTPTransport(retries=8, verify=False),
            timeout=PATIENCE_S,
            trust_env=False,
        )
        self.state()

    def stop(self):
        """As abruptly as a pulled plug."""
        self.process.kill()
        self.process.communicate()

    def api(self, method, path, body=None):
        headers = {"X-Pigasus": "1"} | ({"Authorization": f"Bearer {self.token}"} if self.token else {})
        reply = self.client.request(method, path, json=body, headers=headers)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    def state(self):
        return self.api("GET", "/api/state")

    def until(self, condition):
        """The first state for which `condition(state)` holds."""
        deadline = time.monotonic() + PATIENCE_S
        while not condition(state := self.state()):
            assert time.monotonic() < deadline, state
            time.sleep(0.05)
        return state

    def until_said(self, kind):
        """Until the latest cue is of this kind. A tablet that connects afterwards never hears it."""
        self.until(lambda state: [cue["kind"] for cue in state["show"]["cues"]][-1:] == [kind])

    def move(self, piece, pad):
        """Another hand at the table."""
        self.api("POST", "/api/sim/move", move_body(self.state(), piece, pad))

    def set_pin(self, pin):
        self.token = self.api("POST", "/api/pin", {"pin": pin})["token"]


class UnwiredTable(Demo):
    """`pigasus serve`, with no node to be found."""

    def program(self):
        return ["-m", "pigasus", "serve", "--rig", "pi", "--host", "127.0.0.1"]


class WiredTable(Demo):
    """To the page a real table, with no virtual one beside it. The test's hands move its modelled tags."""

    def program(self):
        return ["-m", "tests.browser.wired_table", *self.flags]

    def do(self, method, *args):
        """Calls a method of its Stage, or its rig's `hold_button`."""
        self.process.stdin.write(json.dumps([method, *args]).encode() + b"\n")
        self.process.stdin.flush()

    def move(self, piece, pad):
        self.do("put", piece, pad) if pad else self.do("lift", piece)

"""The real application and loop in this process, with a client that sends what the page sends."""

import time
from contextlib import contextmanager

from fastapi.testclient import TestClient

from pigasus.demo.table import DemoTable
from pigasus.link.links import NodeLinks
from pigasus.rig import load_rig
from pigasus.service.real_table import RealTable
from pigasus.service.runner import Runner
from pigasus.sim.stage import Stage
from pigasus.store import Store
from pigasus.web.app import create_app
from pigasus.web.backend import Backend

PLAYERS = [{"seat": "red", "name": "Ada", "age": 9}, {"seat": "blue", "name": "Ben", "age": 5}]


class Unplugged(NodeLinks):
    def wait(self, timeout_s):
        time.sleep(timeout_s)


@contextmanager
def served(real=False, directory=None, own_network=False):
    """The demo, or a real table whose nodes are not plugged in. The client is on the table's own computer."""
    rig = load_rig("pi")
    with Store.open(directory, serving=True) as store:
        if real:
            engine = RealTable(store, Unplugged(rig, list, lambda: time.monotonic_ns() // 1000))
        else:
            engine = DemoTable(Stage("ideal", store=store), blank=False)
        runner = Runner(engine)
        app = create_app(Backend(runner, rig, ("127.0.0.1", 80), seed=1, own_network=own_network))
        runner.start()
        try:
            with client_of(app, "127.0.0.1") as client:
                yield client
        finally:
            runner.stop()
    assert not runner.failed


def client_of(app, address):
    return TestClient(app, "http://pigasus.local", headers={"X-Pigasus": "1"}, client=(address, 50000))


def until(client, condition):
    deadline_s = time.monotonic() + 60
    while not condition(state := client.get("/api/state").json()):
        assert time.monotonic() < deadline_s, state
        time.sleep(0.02)
    return state


def move_body(state, piece, pad):
    """A move as an up-to-date tablet sends it. A chip is moved by its own seat."""
    game = state["game"]
    seat = (
        next((each["seat"] for each in game["players"] if piece.startswith(f"{each['seat']}-")), None)
        if game
        else None
    )
    return {"piece": piece, "pad": pad, "seat": seat, "moment": game and game["moment"]}


def move(client, piece, pad):
    state = client.get("/api/state").json()
    return client.post(f"{state['virtual_table']['url']}/move", json=move_body(state, piece, pad))


def as_parent(client, pin="2468"):
    return {"Authorization": f"Bearer {client.post('/api/pin', json={'pin': pin}).json()['token']}"}

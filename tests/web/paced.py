"""The real application on the virtual clock: time passes only when the test says so, or a command waits."""

from pigasus.rig import load_rig
from pigasus.service.runner import Runner
from pigasus.sim.stage import Stage
from pigasus.web.app import create_app
from pigasus.web.backend import Backend
from tests.web.served import client_of


class PacedRunner(Runner):
    """It has no thread. Its engine is a `Stage`."""

    def call(self, work):
        return work(self.engine.service)

    def wait(self, answer):
        while not answer.done():
            self.engine.wait(10)
        return answer.result()


class PacedTable:
    """A real table with a PIN, for games on screen. `parent` has the headers of an unlocked tablet."""

    def __init__(self, seed=1, rig="ideal"):
        self.stage = Stage(rig, seed)
        self.wait = self.stage.wait
        self.client = client_of(
            create_app(Backend(PacedRunner(self.stage), load_rig("pi"), ("::1", 80), seed)), "::1"
        )
        token = self.client.post("/api/pin", json={"pin": "2468"}).json()["token"]
        self.parent = {"Authorization": f"Bearer {token}"}

    @property
    def game(self):
        return self.client.get("/api/state").json()["game"]

    def start(self, kind, seats, computers=(), **settings):
        players = [{"seat": seat, "name": seat.title(), "computer": seat in computers} for seat in seats]
        settings = {name.replace("_", "-"): value for name, value in settings.items()}
        body = {"kind": kind, "players": players, "settings": settings, "on_screen": True}
        assert self.client.post("/api/game", json=body, headers=self.parent).status_code == 201

    def move(self, piece, pad, **more):
        """As a tablet that is up to date sends it. A chip is moved by its own seat."""
        seat = piece.rpartition("-")[0] if piece[-1].isdigit() and "seat" not in more else None
        body = {"piece": piece, "pad": pad, "seat": seat, "moment": self.game["moment"]} | more
        return self.client.post("/api/screen/move", json=body)

    def play(self, piece, pad, **more):
        """A move that must be accepted, and the time for it to count."""
        reply = self.move(piece, pad, **more)
        assert reply.status_code == 204, reply.text
        self.wait(400)

    def command(self, name, args=None, **more):
        return self.client.post(
            f"/api/game/commands/{name}", json={"args": args or {}} | more, headers=self.parent
        )

    def sit(self, seat, key):
        return self.client.post(f"/api/screen/seats/{seat}", json={"key": key})

    def trays(self, key):
        return self.client.get("/api/screen/trays", params={"key": key}).json()["trays"]

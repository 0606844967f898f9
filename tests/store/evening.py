"""Whole games through the real service, for stored players whose pieces the computer moves."""

from pigasus.games.registry import GAMES
from pigasus.games.seating import Player, Seating
from pigasus.service.upkeep import Upkeep
from pigasus.sim.stage import Stage, seeded_uid

FAMILY = (("Mia", 5, "1F984"), ("Jonas", 9, "1F98A"), ("Mama", 38, "1F989"), ("Papa", 40, "1F43B"))
STEP_MS = 100


class Evening:
    """`lying` is where hands left the pieces before the power came back: readers by piece."""

    def __init__(self, store, lying=None):
        self.stage = Stage("ideal", store=store)
        self.lying = dict(lying or {})
        for piece, reader in self.lying.items():
            self.stage.move(piece, reader)
        self.stage.service.simulate(self._move)
        self.upkeep = Upkeep(self.stage.service)
        self.after_step = lambda: None

    @property
    def match(self):
        return self.stage.service.game.match

    def begin(self, kind, seed=0, players=2, **settings):
        store, game = self.stage.store, GAMES[kind]
        inventory = self.stage.service.inventory
        cards = (each.id for each in inventory.used_by(inventory.game(game, settings)) if each.kind == "card")
        self.stage.enrol(
            kind, {id: seeded_uid(id, self.stage.seed) for id in cards if id not in inventory.uids}
        )
        self.after_step()
        for name, age, face in FAMILY[len(store.players.all()) : players]:
            store.players.add(name, age, face)
        rows = store.players.all()[:players]
        seated = (
            Player(seat, row.name, row.age, {}, row.face, row.id, computer=True)
            for seat, row in zip(game.seats, rows, strict=False)
        )
        self.stage.service.begin(game, Seating(tuple(seated), settings, seed))
        self.after_step()

    def wait(self, ms):
        for _ in range(ms // STEP_MS):
            self.stage.wait(STEP_MS)
            self.after_step()
            self.upkeep.tick()
            self.after_step()

    def play_until(self, condition):
        for _ in range(20_000):
            if condition():
                return
            self.wait(STEP_MS)
        raise AssertionError(f"Stuck at {self.stage.result()}")

    def finish(self):
        if any(command.name == "go-on" for command in self.match.game.commands):
            self.stage.press("go-on")
        self.play_until(lambda: self.match.standing.finished)

    def _move(self, piece, position, span):
        self.lying.pop(piece, None)
        if position is not None:
            self.lying[piece] = position
        self.stage.move(piece, position, self.stage.rig.now_us + span.by_us - self.stage.service.now_us())

"""A game of Pigs on a simulated table, with the few words that the stories need."""

import pytest

from pigasus.games.seating import Player, Seating
from pigasus.sim.rigs import make_rig
from pigasus.sim.stage import Stage
from tests.outcomes import fields

RIGS = ("pi", "pi-plain", "pico")
every_rig = pytest.mark.parametrize("rig", RIGS)

# Green is the younger, so a dead heat that goes to red has been ruled wrongly.
PLAYERS = (Player("red", "Rita", 9), Player("green", "Gus", 6))


class Pigs(Stage):
    """It begins with the seal on the centre, and the round open."""

    def __init__(self, rig, seed=1, tagged=False, players=PLAYERS, uids=None, settings=None, **hardware):
        super().__init__(make_rig(rig, seed, **hardware), seed)
        self.begin("pigs", Seating(players, settings or {}, seed), uids, tagged)
        self.put("seal", "centre")
        self.wait_for(lambda: self.view["phase"] == "round", 500)
        self.wait(40)

    @property
    def view(self):
        return self.game_view()

    @property
    def holders(self):
        return {trait: card["holder"] for trait, card in self.view["cards"].items() if card["holder"]}

    @property
    def troubles(self):
        return {
            reader: health.trouble for reader, health in self.service.readers.health.items() if health.trouble
        }

    def card(self, trait):
        return self.view["cards"][trait]

    def told(self, kind):
        return [fields(outcome) for _, outcome in self.outcomes if outcome.kind == kind]

    def node_of(self, pad):
        """Its number, as a script gives it."""
        rig = self.rig.rig
        return 1 + rig.nodes.index(rig.node(rig.readers[self.reader(pad)].node))

    def race(self, trait, first, second, lead_ms, in_ms=10):
        self.put(first, trait, at_ms=self.now_ms + in_ms)
        self.put(second, trait, at_ms=self.now_ms + in_ms + lead_ms)

    def verdict(self, trait, within_ms=600):
        self.wait_for(lambda: self.view["cards"].get(trait, {}).get("race"), within_ms)
        return self.card(trait)["race"]

    def claim(self, chip, trait, within_ms=300):
        self.put(chip, trait)
        self.wait_for(lambda: self.holders.get(trait) == chip.split("-")[0], within_ms)

    def wait_for(self, condition, within_ms):
        until_ms = self.now_ms + within_ms
        while not condition():
            assert self.now_ms < until_ms, f"Not within {within_ms} ms: {self.view['cards']} {self.troubles}"
            self.wait(10)

    def nothing_changes(self, for_ms):
        """No chip is lifted, comes anew or is ruled on again, not even for a moment."""
        cards, told, until_ms = self.view["cards"], len(self.outcomes), self.now_ms + for_ms
        while self.now_ms < until_ms:
            self.wait(20)
            assert (self.view["cards"], self.outcomes[told:]) == (cards, [])

    def score(self):
        rounds = len(self.result()["rounds"])
        self.press("end-round")
        self.wait_for(lambda: len(self.result()["rounds"]) > rounds, 1000)
        return {trait: claim["player"] for trait, claim in self.result()["rounds"][-1]["claims"].items()}

    def requests_per_s(self, over_ms=200):
        before = {pad: chip.requests for pad, chip in self.rig.readers.items()}
        self.wait(over_ms)
        return {pad: (chip.requests - before[pad]) * 1000 / over_ms for pad, chip in self.rig.readers.items()}


def assert_fair(race, winner, lead_ms):
    """Right or a declared dead heat, and either way with the true gap inside the margin."""
    assert race["winner"] == winner or race["dead_heat"], race
    least, most = race["margin_ms"]
    assert least <= (lead_ms if race["winner"] == winner else -lead_ms) <= most, race


def assert_won(race, winner, lead_ms):
    assert not race["dead_heat"], race
    assert_fair(race, winner, lead_ms)

"""Two children's tablets and a parent's phone send taps twice, late, out of turn and across restarts."""

import random
import re
from collections import Counter

import pytest

from pigasus.games.chordata import rules
from pigasus.games.chordata.auto_player import hands
from tests.web.paced import PacedTable

STEPS = 200


class Tablet:
    """It acts on the state that it saw last, and keeps all that it has been told."""

    def __init__(self, monkey, seat):
        self.monkey, self.seat, self.key = monkey, seat, f"the key of the tablet of {seat}"
        self.told, self.tray = [], None
        self.look()

    def send(self, method, path, **options):
        reply = self.monkey.table.client.request(method, path, **options)
        assert reply.status_code < 500
        self.told.append(reply.text)
        return reply

    def look(self):
        self.state = self.send("GET", "/api/state").json()
        if self.seat and not self.tray and self.state["game"]["kind"] == "chordata":
            self.send("POST", f"/api/screen/seats/{self.seat}", json={"key": self.key})
        self.tray = (
            self.send("GET", "/api/screen/trays", params={"key": self.key}).json()["trays"].get(self.seat)
        )

    def tap(self):
        """The path and body of a move, which may be anybody's piece in anybody's name."""
        chance, game, other = self.monkey.chance, self.state["game"], self.monkey.other[self.seat]
        piece, seat = chance.choice(self.tray or other.tray or ["fishes-1"]), self.seat
        pads = [pad for pad in game["ring"] if pad]
        if game["kind"] == "pigs":
            pad = chance.choice([None, *pads[1:5]])
            if chance.random() < 0.15:
                piece, pad, seat = self.state["virtual_table"]["supply"][0], "centre", None
            elif chance.random() < 0.2:
                return "commands/pass", {"seat": seat, "moment": game["moment"]}
        else:
            pad = chance.choice(
                [f"{seat}-discard", f"{seat}-{piece.split('-')[0]}", "centre", chance.choice(pads)]
            )
        if seat and chance.random() < 0.2:
            piece = chance.choice(other.tray or [piece])
        body = {"piece": piece, "pad": pad, "seat": seat, "moment": game["moment"], "made_us": game["now_us"]}
        return "move", body | {"key": self.key}


class Monkey:
    def __init__(self, kind, seed, **settings):
        self.chance, self.table = random.Random(seed), PacedTable(seed)
        seats = ("red", "blue") if kind == "pigs" else "ab"
        self.table.start(kind, seats, **settings)
        self.tablets = [Tablet(self, seat) for seat in seats]
        self.phone = Tablet(self, None)
        self.other = dict(zip(seats, self.tablets[::-1], strict=True))
        self.on_their_way, self.accepted, self.seen, self.checked = [], set(), Counter(), 0
        self.shown = set()

    @property
    def match(self):
        return self.table.stage.service.game.playing()

    def tap(self):
        tablet = self.chance.choice(self.tablets)
        if self.chance.random() < 0.7:
            tablet.look()
        self.on_their_way += [(tablet, *tablet.tap())] * self.chance.choice((1, 1, 2))
        if self.chance.random() < 0.7:
            self.deliver(-1)

    def deliver(self, which=0):
        if not self.on_their_way:
            return
        tablet, path, body = self.on_their_way.pop(which)
        before = self.match.moment
        reply = tablet.send("POST", f"/api/{'screen' if path == 'move' else 'game'}/{path}", json=body)
        self.seen[reply.json()["error"] if reply.content else "accepted"] += 1
        if reply.status_code == 204:
            self.accepted.add((tablet.seat, body.get("piece"), body.get("pad"), body["moment"]))
            if body["moment"] == before:
                self.shown.add(body.get("piece"))

    def correct(self):
        name = self.chance.choice(["undo", "undo", "end-round", "remove-chip", "add-chip"])
        args = {"add-chip": {"trait": "water", "seat": "red"}, "remove-chip": {"trait": "mammal"}}.get(name)
        self.table.command(name, args, moment=self.phone.state["game"]["moment"])
        self.phone.look()
        self.phone.send("GET", "/api/history/1")

    def pause(self):
        self.phone.send("PUT", "/api/game/pauses/phone")
        self.table.wait(10)
        self.tap()
        self.phone.send("DELETE", "/api/game/pauses/phone")

    def wait(self):
        for _ in range(self.chance.choice((1, 3, 8))):
            self.table.wait(100)

    def restart(self):
        self.table.stage.restart_service()
        self.watch()

    def watch(self):
        """Notes with each event the moment in which the game got it."""
        service, apply = self.table.stage.service, self.match.apply

        def noting(event, now_us):
            moment, outcomes = self.match.moment, apply(event, now_us)
            self.check_bookings(event, moment, outcomes)
            return outcomes

        service.game.match.apply = noting

    def check_bookings(self, event, moment, outcomes):
        for outcome in outcomes:
            if outcome.kind in ("played", "refused"):
                booked = outcome.seat, outcome.piece, outcome.pad, moment
            elif outcome.kind == "claimed" and event.kind == "rested" and not outcome.passed_on:
                booked = outcome.seat, outcome.piece, outcome.trait, moment
            elif outcome.kind == "turn" and outcome.passed:
                self.passes.append((outcome.passed, None, None, moment))
                continue
            else:
                continue
            assert booked in self.accepted
            assert outcome.kind != "refused"
            self.checked += 1

    def check_secrets(self):
        if self.match.game.id == "chordata" and any(each.told for each in (*self.tablets, self.phone)):
            held = hands(self.match.state, self.match.seating.seed)
            for tablet in (*self.tablets, self.phone):
                secret = {card for seat in held if seat != tablet.seat for card in held[seat]} - self.shown
                # After an undo, a card that somebody had drawn can come to the other player.
                self.shown |= set(tablet.tray or ()) & secret
                assert not (secret - self.shown) & set(re.findall(r"[a-z]+-[a-z0-9]+", " ".join(tablet.told)))
                tablet.told.clear()

    def play(self):
        self.passes = []
        self.watch()
        acts = {
            self.tap: 40,
            self.deliver: 15,
            self.wait: 30,
            self.correct: 3,
            self.pause: 2,
            self.restart: 2,
        }
        for _ in range(STEPS):
            self.chance.choices(list(acts), list(acts.values()))[0]()
            assert set(self.passes) <= self.accepted
            self.check_secrets()

    def finish(self):
        """Everybody now behaves."""
        for _ in range(200):
            for _ in range(4):
                self.table.wait(400)
            if self.match.standing.finished:
                return
            self.on_their_way = [self.proper_move()]
            self.deliver()
        raise AssertionError(f"The game is stuck: {self.table.game}")

    def proper_move(self):
        state, tablet = self.match.state, self.tablets[0]
        body = {"moment": self.match.moment}
        if self.match.game.id == "chordata":
            tablet = next(each for each in self.tablets if each.seat == state.situation.turn)
            tablet.look()
            play = rules.allowed(state.situation, tablet.tray)[0]
            return (
                tablet,
                "move",
                body | {"piece": play.piece, "pad": play.pad, "seat": tablet.seat, "key": tablet.key},
            )
        tablet.look()
        if state.round:
            return tablet, "commands/end-round", body
        return tablet, "move", body | {"piece": tablet.state["virtual_table"]["supply"][0], "pad": "centre"}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("kind", "settings", "refusals"),
    [
        ("pigs", {"rounds": 12}, {"too-late", "not-yours"}),
        ("pigs", {"rounds": 12, "take_turns": True, "quiet_ms": 600_000}, {"too-late", "not-your-turn"}),
        ("chordata", {}, {"too-late", "not-yours", "not-your-turn", "against-the-rules"}),
    ],
    ids=["race", "turns", "chordata"],
)
def test_every_tap_is_its_own_players_no_card_leaks_and_the_game_can_be_finished(
    kind, settings, refusals, seed
):
    monkey = Monkey(kind, seed, **settings)
    monkey.play()
    assert monkey.checked >= 3
    assert refusals <= set(monkey.seen)
    monkey.finish()

"""Computer players, at the same table as everybody else."""

import random
from dataclasses import replace
from functools import reduce

import pytest

from pigasus.games.auto_player import AutoCommand
from pigasus.games.chordata import computer, rules
from pigasus.games.chordata.auto_player import hands
from pigasus.games.chordata.state import Play, State, dealt, rules_of
from pigasus.games.registry import GAMES
from pigasus.games.seating import Player, Seating
from pigasus.sim.stage import Stage
from tests.outcomes import fields

THREE = (Player("red", "Rita", 9), Player("green", "Gus", 6), Player("blue", "Bea", 7))
PAIR = (Player("a", "Ada"), Player("b", "Ben"))


class Screen(Stage):
    def __init__(self, game, players, computers, seed=1, **settings):
        super().__init__("ideal", seed)
        players = tuple(replace(player, computer=player.seat in computers) for player in players)
        self.game, self.lying, self.moves = GAMES[game], {}, []
        self.begin(game, Seating(players, {id.replace("_", "-"): v for id, v in settings.items()}, seed))
        self.gather()

    def gather(self):
        self.auto_player = self.game.auto_player(self.match.seating, self.game.pieces())

    @property
    def match(self):
        return self.service.game.playing()

    def play(self, seconds):
        end_ms = self.now_ms + seconds * 1000
        while self.now_ms < end_ms and not self.match.standing.finished:
            now_us = self.service.now_us() + self.match.offset_us
            for move in self.auto_player.moves(self.match.state, self.lying, now_us):
                assert 0 <= move.at_us - now_us <= 100_000
                if isinstance(move, AutoCommand):
                    self.press(move.command)
                else:
                    self.hand(move.piece, move.pad, self.now_ms + (move.at_us - now_us) / 1000)
                    self.moves.append(move)
            self.wait(100)

    def hand(self, piece, pad, at_ms=None):
        if pad:
            self.lying[piece] = pad
            self.put(piece, pad, at_ms)
        else:
            del self.lying[piece]
            self.lift(piece, at_ms)

    def told(self, kind):
        return [(at_ms, fields(outcome)) for at_ms, outcome in self.outcomes if outcome.kind == kind]


def test_computers_play_pigs_to_the_end_with_human_times_races_and_mistakes():
    table = Screen("pigs", THREE, ["red", "green", "blue"])
    table.play(400)
    assert table.match.standing.finished
    opened, scored = table.told("opened"), table.told("scored")
    assert all(
        20_000 <= after[0] - before[0] < 21_000 for before, after in zip(scored, opened[1:], strict=False)
    )
    firsts = [min(ms for ms, _ in table.told("claimed") if ms > start) - start for start, _ in opened]
    assert all(1000 < ms < 6000 for ms in firsts)
    answers = [chip["correct"] for _, scoring in scored for chip in scoring["chips"]]
    assert 0.65 < sum(answers) / len(answers) < 1
    assert len(table.told("race")) >= 3
    assert table.told("chip-ignored") == []
    assert all(data["early"] == [] for _, data in opened)


def test_when_a_person_turns_the_next_animal_in_mid_round_the_old_chips_are_cleared_and_play_goes_on():
    table = Screen("pigs", THREE, ["green", "blue"])
    table.hand("seal", "centre")
    table.play(6)
    old = {"seal", *table.match.state.lying}
    table.hand("owl", "centre")
    table.play(1.3)
    assert len(table.told("scored")) == 1
    assert len(old) > 1
    assert not old & table.lying.keys()
    table.play(6)
    assert table.match.state.round.held


def test_a_computer_that_loses_a_race_takes_its_chip_back():
    table = Screen("pigs", THREE, ["red", "green", "blue"])
    while not table.told("race"):
        table.play(0.1)
    race = table.told("race")[0][1]
    [chip] = [id for id, pad in table.lying.items() if pad == race["trait"] and id.startswith(race["loser"])]
    table.play(4)
    assert table.lying.get(chip) != race["trait"]


def test_the_computer_waits_for_a_person_to_turn_the_animal_and_moves_no_chip_of_theirs_in_a_round():
    table = Screen("pigs", THREE, ["green", "blue"])
    table.play(30)
    assert table.moves == []
    table.hand(table.auto_player.supply(table.match.state)[0], "centre")
    table.hand("red-1", "fur", table.now_ms + 300)
    table.play(12)
    assert {move.piece.split("-")[0] for move in table.moves} == {"green", "blue"}
    table.press("end-round")
    table.play(3)
    assert table.lying == {}


@pytest.mark.parametrize("rule", [{"take_turns": True}, {"chips": 2}, {"practice": True, "together": True}])
def test_computers_keep_to_the_house_rules(rule):
    players = (Player("red", "Rita", 9, {"head-start-s": 5}), *THREE[1:])
    table = Screen("pigs", players, ["red", "green", "blue"], rounds=2, **rule)
    table.play(400)
    assert table.match.standing.finished
    assert table.told("chip-ignored") == []


def test_computers_play_chordata_to_the_end_with_no_refusal_and_keep_their_hands_over_a_restart():
    table = Screen("chordata", PAIR, "ab")
    table.play(60)
    before = [table.auto_player.tray(table.match.state, seat) for seat in "ab"]
    table.fault("power-cut")
    table.gather()
    assert [table.auto_player.tray(table.match.state, seat) for seat in "ab"] == before
    table.play(300)
    assert (table.result()["finished"], table.result()["refused"]) == (True, [])
    assert len(table.match.state.situation.played) == 50


def test_no_hand_shows_in_the_view_or_the_supply():
    table = Screen("chordata", PAIR, "ab")
    table.play(40)
    state = table.match.state
    public = repr((table.game.view(state), table.auto_player.supply(state), table.outcomes))
    held = [card for hand in hands(state, 1).values() for card in hand]
    assert len(held) == 10
    assert not [card for card in held if f"'{card}'" in public]


def test_the_deal_survives_a_card_played_from_elsewhere():
    start = dealt(rules_of(Seating(PAIR)))
    acts = (Play(hands(State(start), 1)["b"][0], "a-discard"),)
    held = hands(State(reduce(rules.after, acts, start), acts), 1)
    assert len({*held["a"], *held["b"]} - {acts[0].piece}) == 10


def test_the_chordata_computer_wins_at_least_800_of_1000_games_against_random_legal_play():
    start = dealt(rules_of(Seating(PAIR)))

    def wins(seed):
        at, me, chance, deck = start, "ab"[seed % 2], random.Random(seed), start.rules.cards
        chance.shuffle(deck)
        held = {seat: [deck.pop() for _ in range(5)] for seat in "ab"}
        while not at.finished:
            hand = held[at.turn]
            play = (
                computer.choose(at, hand, chance) if at.turn == me else chance.choice(rules.allowed(at, hand))
            )
            assert rules.objection(at, play.piece, play.pad) is None
            if play.piece in hand:
                hand.remove(play.piece)
                hand += [deck.pop()] if deck else []
            at = rules.after(at, play)
        return rules.winners(at) == (me,)

    assert sum(map(wins, range(1000))) >= 800


def test_chordatas_animals_are_numbered_in_true_order_of_size():
    animals = [piece for piece in GAMES["chordata"].pieces(()) if piece.facts]
    assert len(animals) == 35
    assert animals == sorted(animals, key=lambda piece: (piece.facts["class"], piece.facts["cm"]))
    assert [piece.facts["number"] for piece in animals] == [*range(1, 8)] * 5

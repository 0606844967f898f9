"""Every registered game is played at random on every topic, with illegal tries, undo and power cuts."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest

from pigasus.games.events import Resumed
from pigasus.games.registry import GAMES
from pigasus.games.seating import Player, Seating
from pigasus.games.stored import from_stored, to_stored
from pigasus.sim.ideal import IdealRig
from pigasus.sim.stage import Stage
from pigasus.words import Malformed
from tests.games.variants import Variant, variants_of

MOST_TRIES = 4000


class PigsAudit:
    games, must_see = 6, ("refused", "undo")

    @staticmethod
    def count(table):
        view = table.view
        claims = table.state.round.claims if table.state.round else []
        assert max(Counter(claim.piece for claim in claims if claim.piece).values(), default=1) == 1
        for trait in {claim.trait for claim in claims if claim.lifted_us is None}:
            assert sum(claim.holds for claim in claims if claim.trait == trait) == 1
        assert all(0 <= chips["left"] <= chips["of"] for chips in view["chips"].values())
        assert min(view["pigs"].values()) >= 0
        played = set(table.pads[1:])
        assert {claim.trait for claim in claims} <= played
        assert view["animal"] not in table.barren
        assert table.chosen in (set(), played)
        for scored in table.state.scored:
            assert set(scored.animal.traits) == table.cards[scored.animal.id].traits & played != set()
        if not table.variant.dealt:
            cards = [*view["scored"], *filter(None, [view["animal"]]), *table.auto_player.supply(table.state)]
            assert sorted(cards) == sorted(card.id for card in table.cards.values() if card.traits & played)
        assert len(set(view["scored"])) == len(view["scored"])
        # The table deals only on a clear ring.
        if table.variant.dealt and not table.state.round:
            table.clear_sometimes()

    @staticmethod
    def undo(table):
        """Scored again untouched, the round pays exactly what it paid."""
        if table.view["phase"] == "round" or not table.view["scored"] or table.view["dropped"]:
            return False
        if table.state.ended or table.state.tie_break or table.state.corrections:
            return False
        scored = table.state.scored
        table.press("undo")
        assert table.state.scored == scored[:-1]
        table.press("end-round")
        again = table.state.scored[-1]
        assert replace(again, at_us=scored[-1].at_us, closed_by=scored[-1].closed_by) == scored[-1]
        return True


class ChordataAudit:
    games, must_see = 4, ("refused", "undo")

    @staticmethod
    def count(table):
        at = table.state.situation
        shown = [*(card for line in at.lines.values() for card in line), *at.stolen.values()]
        assert len(set(shown)) == len(shown)
        assert set(shown) <= set(at.played)
        cards = [*at.played]
        if not at.finished and not at.choosing:
            for seat, count in at.hands.items():
                hand = [
                    card for card in table.auto_player.tray(table.state, seat) if card != at.stolen.get(seat)
                ]
                assert len(hand) == count
                cards += hand
        assert len(set(cards)) == len(cards)
        assert set(cards) <= set(at.rules.cards)
        mends = [act for act in table.state.acts if not hasattr(act, "piece")]
        lost = len(at.rules.cards) - len(at.played) - sum(at.hands.values()) - at.deck
        assert lost >= 0 if mends else lost == 0

    @staticmethod
    def undo(table):
        before = table.state
        if before.situation.finished or before.situation.choosing:
            return False
        seat = before.situation.turn
        table.touch(table.auto_player.tray(before, seat)[0], f"{seat}-discard")
        assert table.state != before
        table.press("undo")
        assert table.state == before
        return True


class QuizAudit:
    games, must_see = 6, ("undo",)

    @staticmethod
    def count(table):
        state = table.state
        assert min(state.pigs.values()) >= 0
        assert len(set(state.questions)) == len(state.questions)
        for scored in state.scored:
            card = table.cards[scored.card]
            assert scored.answer == ("yes" if scored.trait in card.traits else "no")
            assert scored.trait in {trait.id for trait in table.game.deck.traits} - card.close_calls
            right = [seat for seat, said in scored.said.items() if said == scored.answer]
            assert [seat for seat, gain in scored.gains.items() if gain > 0] == [scored.winner][: len(right)]
            assert scored.winner in (right or [None])
        if not state.opened:
            table.clear_sometimes()

    @staticmethod
    def undo(table):
        """The pigs are as they were before that question."""
        before = table.state
        if not before.scored or before.opened:
            return False
        table.press("undo")
        gains = before.scored[-1].gains
        assert table.state.pigs == {seat: pigs - gains.get(seat, 0) for seat, pigs in before.pigs.items()}
        return True


class NoAudit:
    games, must_see = 4, ()
    count = undo = staticmethod(lambda table: False)


AUDITS = {"pigs": PigsAudit, "chordata": ChordataAudit, "quiz": QuizAudit}


class RandomTable:
    def __init__(self, game, seed, variant):
        self.game, self.variant, self.chance, self.seen = game, variant, random.Random(seed), Counter()
        self.stage = Stage(IdealRig(variant.readers(game)), seed)
        self.stage.turn_us = 500_000
        of_topic = variant.settings(game, self.stage.store, self.chance)
        self.stage.service.reload()
        seats, ages = variant.seats(game, self.chance), (None, 5, 5, 9)
        players = [Player(seat, seat, self.chance.choice(ages), self.house_rules(True)) for seat in seats]
        seating = Seating(tuple(players), self.house_rules(False) | of_topic, seed)
        self.stage.begin(game.id, seating, tagged_cards=not variant.dealt)
        match = self.stage.service.game.playing()
        self.game = game = match.game
        self.seating = match.seating
        self.cards = {card.id: card for card in game.cards}
        self.chosen = set(of_topic.get("traits", "").split())
        assert self.stage.service.dealer.is_at_work == variant.dealt
        assert "topic" not in of_topic or game.deck.id == of_topic["topic"]
        self.pieces = [piece for piece in game.pieces() if piece.kind != "mat"]
        self.pads = [pad.id for pad in game.pads if pad]
        traits = {pad.id for pad in game.traits}
        self.barren = [card.id for card in game.cards if traits and not card.traits & traits]
        """The cards with nothing to find, which a child may turn all the same."""
        self.auto_player = game.auto_player(self.seating, self.pieces)
        self.lying = {}

    def house_rules(self, per_player):
        return {
            setting.id: not setting.default
            if isinstance(setting.default, bool)
            else self.chance.randint(1, 4)
            for setting in self.game.settings
            if setting.house_rule
            and not setting.free_text
            and setting.per_player == per_player
            and self.chance.random() < 0.35
        }

    @property
    def state(self):
        return self.stage.service.game.playing().state

    @property
    def view(self):
        return self.stage.game_view()

    def settle(self):
        self.stage.wait(700)

    def touch(self, piece, pad):
        self.lift(piece)
        self.settle()
        self.stage.put(piece, pad)
        self.settle()
        self.stage.lift(piece)

    def lift(self, piece):
        self.lying.pop(piece, None)
        self.stage.lift(piece)

    def clear_sometimes(self):
        """Random hands would hardly ever leave all pads clear."""
        if self.lying and self.chance.random() < 0.5:
            for piece in list(self.lying):
                self.lift(piece)
            self.stage.wait(2500)

    def press(self, name, **args):
        answer = self.stage.press(name, **args)
        while not answer.done():
            self.stage.wait(50)
        return answer.exception(0)

    def move_a_piece(self):
        """Mostly one that a hand could hold, to any pad at all, and soon after the last."""
        chance, state = self.chance, self.state
        seat = chance.choice(self.seating.players).seat
        own = self.auto_player.tray(state, seat)
        near = [self.pads[0], *(pad for pad in self.pads if pad.startswith(f"{seat}-"))]
        supply = self.auto_player.supply(state)
        if supply and chance.random() < 0.04:
            cards = self.barren if self.barren and chance.random() < 0.3 else supply
            piece, pad = cards[0], self.pads[0]
        else:
            piece = chance.choice(own) if own and chance.random() < 0.9 else chance.choice(self.pieces).id
            pad = chance.choice(chance.choice((self.pads, near if len(near) > 1 else self.pads[:4])))
        for other in [other for other in self.lying if other == piece or chance.random() < 0.15]:
            self.lift(other)
        self.stage.put(piece, pad)
        self.lying[piece] = pad
        before, told = (self.view, self.game.standing(state)), len(self.stage.outcomes)
        self.stage.wait(chance.choice((0, 0, 3, 150, 400, 400, 400, 2500)))
        if {outcome.kind for _, outcome in self.stage.outcomes[told:]} == {"refused"}:
            self.seen["refused"] += 1
            assert (self.view, self.game.standing(self.state)) == before

    def give_a_command(self):
        if not (specs := [spec for spec in self.game.commands if spec.name != "end-game"]):
            return
        spec = self.chance.choice(specs)
        words = {"seat": list(self.game.seats), "trait": self.pads[:4]}
        args = {name: self.chance.choice(words.get(name, range(-1, 12))) for name in spec.args}
        self.settle()
        before = self.state
        if self.press(spec.name, **args) and self.game.deadline_us(before) is None:
            self.seen["refused"] += 1
            assert self.state is before

    def cut_the_power(self):
        self.settle()
        before = self.state
        assert self.game.load(self.game.dump(before)) == before
        self.stage.fault("power-cut")
        service = self.stage.service
        assert (
            self.state == self.game.step(before, Resumed(service.now_us() + service.game.match.offset_us))[0]
        )
        self.settle()
        self.seen["restart"] += 1

    def undo(self):
        self.settle()
        self.seen["undo"] += AUDITS.get(self.game.id, NoAudit).undo(self)

    def wait(self):
        self.stage.wait(14_000)

    def play(self):
        acts = {
            self.move_a_piece: 80,
            self.give_a_command: 3,
            self.undo: 4,
            self.wait: 4,
            self.cut_the_power: 1,
        }
        for _ in range(MOST_TRIES):
            before, stored = self.state, self.game.dump(self.state)
            self.chance.choices(list(acts), list(acts.values()))[0]()
            assert self.game.dump(before) == stored, "a step changed the state that it was given"
            AUDITS.get(self.game.id, NoAudit).count(self)
            if self.game.standing(self.state).finished:
                break
        for _, outcome in self.stage.outcomes:
            assert outcome.describe(self.seating.names) or outcome.kind == "touched"
            assert from_stored(type(outcome), json.loads(json.dumps(to_stored(outcome)))) == outcome
        return self.game.standing(self.state)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_random_play_ends_loses_no_card_and_survives_refusals_undo_and_restarts(game):
    seen, variants = Counter(), variants_of(game)
    for seed in range(max(AUDITS.get(game.id, NoAudit).games, len(variants))):
        table = RandomTable(game, seed, variants[seed % len(variants)])
        standing = table.play()
        assert standing.finished, (seed, table.variant)
        assert (
            set(standing.winners) <= set(standing.scores) == {player.seat for player in table.seating.players}
        )
        seen += table.seen
    assert min(seen[each] for each in ("restart", *AUDITS.get(game.id, NoAudit).must_see)) >= 3


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("stored", ["", "[]", '{"version": 1, "state": {}}', '{"version": 2, "state": {}}'])
def test_a_stored_state_that_is_damaged_or_newer_is_refused(game, stored):
    with pytest.raises(Malformed, match="damaged, or from a newer"):
        game.load(stored)


def test_the_example_game_is_played_at_random_too(snap):
    assert RandomTable(snap, 0, Variant()).play().finished

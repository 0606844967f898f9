"""Seeded games with all that can happen at a family's table, and the check that their reports replay.

python -m tests.report.random_games --games 1000 [--first SEED] [--rig pi]
"""

import argparse
import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from pydantic_core import to_json

from examples.games.snap.game import Snap
from pigasus.cards.editing import Editor
from pigasus.cards.topic_editing import delete_topic
from pigasus.cards.topics import is_own
from pigasus.games.registry import GAMES
from pigasus.games.seating import Player, Seating
from pigasus.report.writing import report_of
from pigasus.service import taps
from pigasus.sim import replay, script
from pigasus.sim.hand import Hand
from pigasus.sim.ideal import IdealRig
from pigasus.sim.stage import Stage
from pigasus.table.referee import Span
from pigasus.table.sightings import ReaderBlind, TagArrived
from pigasus.words import Refused
from tests.games.variants import OWN_WORD, variants_of

NAMES = ("Miabella", "Jönas Q", "Miabella", "Grandpapa")
PETS = ("Sir Fluffington", "Wuschel")
PRIVATE = ("miabella", "jönas", "grandpapa", "fluffington", "wuschel", OWN_WORD)


class RoughRig(IdealRig):
    """As quick as the ideal rig, but its spans are as uncertain as measured ones, and its readers can die."""

    def __init__(self, chance, readers):
        super().__init__(readers)
        self._chance = chance
        self._roughen()

    def fault(self, kind, where=None, value=None):
        self.source._sightings.append(ReaderBlind(where, self.source.now_us()))

    def mend(self, kind, where=None):
        self.source._sightings.append(self.source._list_tags(where))

    def power_cut(self):
        super().power_cut()
        self._roughen()

    def _roughen(self):
        exact = self.source.poll

        def poll():
            batch = exact()
            return replace(batch, sightings=[*map(self._blurred, batch.sightings)])

        self.source.poll = poll

    def _blurred(self, sighting):
        if not isinstance(sighting, TagArrived) or self._chance.random() < 0.2:
            return sighting
        us, by_us = self._chance.randrange, sighting.span.by_us
        doubts = (us(1, 5000), us(3000), us(9000)) if self._chance.random() < 0.5 else ()
        return replace(sighting, span=Span(by_us - us(2000, 9000), by_us - us(2000), by_us, us(500), *doubts))


class RandomGame:
    """`rig` is `rough`, or the name of a modelled rig, which takes far longer. The seed picks the topic."""

    def __init__(self, game, seed, on_screen, rig="rough"):
        self.game, self.on_screen, self.modelled = game, on_screen, rig != "rough"
        variant = variants_of(game)[seed % len(variants_of(game))]
        self.chance = chance = random.Random(f"{game.id} {seed} {on_screen}")
        self.stage = Stage(rig if self.modelled else RoughRig(chance, variant.readers(game)), seed)
        self.store = self.stage.store
        if not self.modelled:
            self.stage.turn_us = 200_000
        of_topic = variant.settings(game, self.store, chance)
        self.service.reload()
        self.game = game = self.service.inventory.game(game, of_topic)
        self.editable = bool(game.deck) and not Editor(self.store, game.deck).is_computed
        self.own = [
            Editor(self.store, game.deck).add({"en": pet}, self.traits()) for pet in PETS if self.editable
        ]
        self.service.reload()
        seats = variant.seats(game, chance)
        players = [self.player(seat, name) for seat, name in zip(seats, NAMES, strict=False)]
        seating = Seating(tuple(players), self.settings(False) | of_topic, chance.getrandbits(32), on_screen)
        self.pieces = [piece.id for piece in self.service.inventory.used_by(game) if piece.kind != "mat"]
        self.lying, self.broken = {}, None
        if not on_screen and chance.random() < 0.5:
            self.stage.enrol(game, cards=not variant.dealt)
            self.stage.move(chance.choice(self.pieces), chance.randrange(2))
        self.stage.begin(game.id, seating, tagged_cards=not variant.dealt)
        self.game, self.seating = self.match.game, self.match.seating
        self.pads = [pad.id for pad in self.game.pads if pad]
        self.dealer = self.game.auto_player(self.seating, self.service.inventory.used_by(game))

    @property
    def service(self):
        return self.stage.service

    @property
    def match(self):
        return self.service.game.playing()

    def traits(self):
        return [trait.id for trait in self.game.deck.traits if self.chance.random() < 0.5]

    def player(self, seat, name):
        age = self.chance.choice((None, 5, 5, 9, 71))
        computer = self.on_screen and self.game.computer_plays and self.chance.random() < 0.3
        id = None if computer else self.store.players.add(name, age, None)
        return Player(seat, name, age, self.settings(True), player_id=id, computer=computer)

    def settings(self, per_player):
        def value(setting):
            if isinstance(setting.default, bool):
                return not setting.default
            if isinstance(setting.default, str):
                return self.chance.choice(list(setting.choices))
            most = min(setting.most, max(4, 2 * setting.default))
            return type(setting.default)(self.chance.uniform(setting.least, most))

        offered = [each for each in self.game.settings if each.per_player or not per_player]
        return {
            each.id: value(each) for each in offered if not each.free_text and self.chance.random() < 0.25
        }

    def move(self, piece, pad):
        self.lying.pop(piece, None)
        if pad:
            self.lying[piece] = pad
        if self.on_screen:
            now_us = self.service.now_us()
            span = Span(now_us - self.chance.choice((0, 40_000)), now_us, now_us)
            self.service.screen.put(piece, pad and self.service.ring.position_of(self.game, pad), span)
        elif pad and self.modelled:
            self.stage.land(piece, pad, hand=Hand.drawn(self.chance))
        elif pad:
            self.stage.put(piece, pad)
        else:
            self.stage.lift(piece)

    def a_move(self):
        """Mostly a piece that a player holds, and mostly to a pad where the rules allow it."""
        chance, state = self.chance, self.match.state
        moves = [
            (seat, piece, pad)
            for seat in self.seating.by_seat
            for piece in self.dealer.tray(state, seat)
            for pad in (self.pads[:5] if self.game.deck else self.pads)
        ] or [(None, chance.choice(self.pieces), self.pads[0])]
        tried = chance.sample(moves, min(len(moves), 1 if chance.random() < 0.15 else 60))
        return next((move for move in tried if taps._is_allowed(self.match, *move)), tried[0])

    def play_a_piece(self):
        self.move(*self.a_move()[1:])

    def race(self):
        pad = self.a_move()[2]
        for seat in self.chance.sample(list(self.seating.by_seat), len(self.seating.players)):
            if own := self.dealer.tray(self.match.state, seat):
                self.move(self.chance.choice(own), pad)
                self.stage.wait(self.chance.choice((0, 0, 2, 15)))

    def turn_a_card(self):
        if supply := self.dealer.supply(self.match.state):
            for piece in [*self.lying] if self.chance.random() < 0.6 else ():
                self.move(piece, None)
            self.move(self.chance.choice([*supply[:4], *self.own]), self.pads[0])
        elif self.game.topics:
            self.clear_the_pads()

    def clear_the_pads(self):
        """The table then deals the next card, or asks the next question."""
        for piece in [*self.lying]:
            self.move(piece, None)
        self.stage.wait(2500)

    def lift_a_piece(self):
        if self.lying:
            piece, pad = self.chance.choice([*self.lying.items()])
            self.move(piece, None)
            if self.chance.random() < 0.4:
                self.stage.wait(self.chance.choice((100, 400, 900)))
                self.move(piece, pad)

    def try_a_secret_card(self):
        seat, piece, _ = self.a_move()
        if self.on_screen and seat:
            self.service.game.note_tried(piece, self.chance.choice(self.pads))

    def give_a_command(self):
        if specs := [
            spec for spec in self.game.commands if spec.name != "end-game" or self.chance.random() < 0.1
        ]:
            spec = self.chance.choice(specs)
            words = {"seat": list(self.game.seats), "trait": self.pads[1:5]}
            args = {name: self.chance.choice(words.get(name, range(9))) for name in spec.args}
            self.service.game.command(spec.name, args, seat=self.chance.choice([None, *self.seating.by_seat]))

    def press_the_button(self):
        if self.game.button:
            self.stage.press(self.game.button)

    def correct_a_card(self):
        for card in self.game.open_cards(self.match.state) if self.editable else ():
            editor = Editor(self.store, self.game.deck)
            editor.correct(card, {"en": editor.cards()[card].names.en}, self.traits())
            self.service.reload()

    def swap_two_pads(self):
        if self.game.traits and not self.match.in_round:
            pad, position = self.chance.choice(self.pads[1:5]), self.chance.randint(1, 4)
            self.service.game.rearrange(lambda: self.service.ring.lay(self.game, pad, position))

    def open_the_corrections(self):
        self.service.correcting.renew("page", self.chance.choice((500_000, 5_000_000)))

    def break_or_mend_a_reader(self):
        if self.broken:
            self.stage.mend(*self.broken)
            self.broken = None
        elif not self.on_screen:
            self.broken = self.chance.choice(("dead", "deaf", "mask")), self.chance.choice(self.pads[:5])
            self.stage.fault(*self.broken)
            with suppress(Refused), self.service.change():
                self.service.game.place_for_dead_reader(self.a_move()[1], self.broken[1])

    def cut_the_power(self):
        self.stage.fault("power-cut")

    def wait(self):
        for _ in range(self.chance.choice((3,) if self.modelled else (3, 15))):
            self.stage.wait(1000)

    def play(self, most_acts):
        """Some games are left in play, and some are abandoned. Players and topics may go afterwards."""
        acts = {self.play_a_piece: 40, self.race: 10, self.turn_a_card: 8, self.lift_a_piece: 10}
        acts |= {self.give_a_command: 8, self.press_the_button: 4, self.wait: 4, self.try_a_secret_card: 3}
        acts |= dict.fromkeys((self.correct_a_card, self.swap_two_pads, self.break_or_mend_a_reader), 2)
        acts |= dict.fromkeys((self.open_the_corrections, self.cut_the_power), 1)
        self.turn_a_card()
        for _ in range(self.chance.choice((most_acts, most_acts, most_acts // 4))):
            self.stage.wait(self.chance.choice((0, 3, 150, 400, 400, 700)))
            self.chance.choices(list(acts), list(acts.values()))[0]()
            if self.match.standing.finished and self.chance.random() < 0.3:
                break
        self.result, self.number, self.erased = self.stage.result(), self.match.number, False
        if self.chance.random() < 0.5:
            self.service.game.put_away()
            for player in self.seating.players:
                if player.player_id and self.chance.random() < 0.3:
                    self.store.players.erase(player.player_id)
                    self.erased = True
            if self.game.topics and is_own(self.game.deck):
                self.chance.choice((self.change_the_topic, self.delete_the_topic))()
        return self

    def change_the_topic(self):
        row = self.store.topics.all()[self.game.deck.id]
        self.store.topics.put(replace(row, traits=(replace(row.traits[0], id="new"), *row.traits[:0:-1])))

    def delete_the_topic(self):
        delete_topic(self.store, self.game.deck.id)

    def check_report(self):
        """Gives how often each word begins a line of the report."""
        text = report_of(self.store)
        assert not [word for word in PRIVATE if word in text.lower()]
        again = replay.play(script.parse(text))
        with again.store:
            assert again.unmet == []
            result = again.result()
        assert (result["scores"], result["winners"]) == (self.result["scores"], self.result["winners"])
        # With an erased age, a dead heat that went to the younger may be told as a toss.
        if not self.erased:
            assert self._unnamed(to_json(result).decode()) == self._unnamed(to_json(self.result).decode())
        words = (line.split() for line in text.splitlines() if line[:1] not in "#")
        return Counter(line[0] if line[0][0].isalpha() else line[1] for line in words)

    def _unnamed(self, text):
        """Each own id becomes the number of its first appearance, so two that are mixed up still differ."""
        numbers, ids = {}, "|".join([*self.own, rf"(?:own-|{OWN_WORD})[\w-]*"])
        return re.sub(ids, lambda found: str(numbers.setdefault(found[0], len(numbers))), text)


def main():
    parser = argparse.ArgumentParser(description="Replays the reports of random games of every kind.")
    parser.add_argument("--games", type=int, default=100, help="for each game, on the table and on screen")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--rig", default="rough")
    parser.add_argument("--acts", type=int, default=200, help="the most in one game")
    options = parser.parse_args()
    GAMES.register(Snap())
    failed = 0
    for game in GAMES.values():
        for on_screen in (False, True) if options.rig == "rough" else (False,):
            seen = Counter()
            for seed in range(options.first, options.first + options.games):
                played = RandomGame(game, seed, on_screen, options.rig).play(options.acts)
                with played.store:
                    seen.update(
                        [played.store.journal.game(played.number).status, *["erased"] * played.erased]
                    )
                    try:
                        seen += played.check_report()
                    except (AssertionError, Refused) as error:
                        failed += 1
                        print(f"FAILED: {game.id}, seed {seed}: {error!r}"[:300])
            print(game.id, "on screen" if on_screen else "on the table", dict(seen), flush=True)
    raise SystemExit(f"{failed} reports did not replay." if failed else 0)


if __name__ == "__main__":
    main()

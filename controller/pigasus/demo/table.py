"""The demo's table: a stage that runs in real time, with tags that the page can move."""

import sys
import time
from collections import deque
from random import Random

from pigasus.games.registry import GAMES
from pigasus.service.service import Service
from pigasus.sim import replay
from pigasus.sim.hand import Hand
from pigasus.sim.script import Land, Put, Script
from pigasus.sim.stage import NOTICE_US, Stage
from pigasus.table.referee import Span
from pigasus.table.tag_on_reader import Origin
from pigasus.words import Refused

_TURN_S = 0.01
# After the machine has slept or stalled, the table goes on from where it was, and does not race to catch up.
_MOST_BEHIND_US = 100_000
# A hand sets out this long after its tap, so that two taps made together also land together.
_TAP_DELAY_US = 120_000


class DemoTable:
    """An `Engine` that keeps a simulated table in step with the wall clock."""

    def __init__(self, stage: Stage, *, blank: bool = False, script: Script | None = None) -> None:
        self._stage = stage
        self._chance = Random(f"hands {stage.seed}")
        self._cues = deque(script.cues if script else ())
        if not blank and not stage.service.inventory.tags:
            for game_id in GAMES:
                stage.enrol(game_id)
        if not blank and not script:
            stage.set_up()
        self._enrols_new_cards = not blank
        # Real pieces stay where they are when the plug is pulled.
        for piece, place in stage.service.game.pieces.resting.items():
            if place.origin is Origin.READER and place.reader in stage.service.ring.readers:
                stage.move(piece, place.reader)
        if script:
            self._begin(script)
        self._pieces = stage.service.inventory.pieces
        self._origin_us = _real_us() - stage.rig.now_us

    @property
    def service(self) -> Service:
        """A power cut in a script replaces it."""
        service = self._stage.service
        if service.simulator is None:
            service.simulate(self._move)
        return service

    def turn(self) -> None:
        stage = self._stage
        time.sleep(max(0, _TURN_S - (_real_us() - self._origin_us - stage.rig.now_us) / 1e6))
        self._origin_us = max(self._origin_us, _real_us() - stage.rig.now_us - _MOST_BEHIND_US)
        until_us = _real_us() - self._origin_us
        self._follow_script(until_us)
        stage.rig.run_until(until_us)
        self.service.tick()
        if self._enrols_new_cards and self._pieces is not stage.service.inventory.pieces:
            self._pieces = stage.service.inventory.pieces
            for game_id in GAMES:
                stage.enrol(game_id)

    def _begin(self, script: Script) -> None:
        stage = self._stage
        for piece in list(stage.service.game.pieces.resting):
            stage.move(piece, None)
        replay.begin(stage, script, stage.seed)

    def _follow_script(self, until_us: int) -> None:
        stage = self._stage
        self._hold_the_computer_back()
        while self._cues and stage.true_us(self._cues[0].begins_ms) <= until_us + NOTICE_US:
            cue = self._cues.popleft()
            stage.until(cue.begins_ms)
            try:
                replay.perform(stage, cue)
            except Refused as refusal:
                print(f"{refusal} The script stops here.", file=sys.stderr)
                self._cues.clear()
                break
            put = cue.action
            if (
                isinstance(put, Put | Land)
                and put.piece in stage.service.inventory.pieces
                and self.service.simulator
            ):
                position = stage.service.ring.position(stage.reader(put.pad)) if put.pad else None
                self.service.simulator.show(put.piece, position)

    def _hold_the_computer_back(self) -> None:
        if simulator := self.service.simulator:
            simulator.scripted = bool(self._cues)

    def _move(self, piece: str, position: int | None, span: Span) -> None:
        stage = self._stage
        reader = None if position is None else stage.service.ring.reader_at(position)
        span = span.shifted(stage.rig.now_us - stage.service.now_us())
        if reader is None:
            stage.move(piece, None, span.by_us)
            return
        resting, pieces = stage.service.game.pieces.resting, stage.service.inventory.pieces
        lying = [pieces[each] for each, place in resting.items() if place.reader == reader and each in pieces]
        second = any(each.kind == "chip" for each in lying)
        hand = Hand.drawn(self._chance, second=second) if self._is_computers(piece) else Hand()
        setting_out_us = NOTICE_US + hand.approach_us
        at_us = span.by_us if span.after_us == span.by_us else span.after_us + _TAP_DELAY_US + setting_out_us
        stage.bring(piece, reader, hand, max(at_us, stage.rig.now_us + setting_out_us))

    def _is_computers(self, piece: str) -> bool:
        """The computer's hands vary as children's do. What a finger drops comes down at one speed."""
        service = self._stage.service
        match = service.game.match
        return match is not None and service.inventory.pieces[piece].seat in match.seating.computers


def _real_us() -> int:
    return time.monotonic_ns() // 1000

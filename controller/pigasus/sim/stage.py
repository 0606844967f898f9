"""A whole table on the virtual clock: a rig, the real service and a store. Put, wait, look."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Protocol, cast

from pydantic_core import to_jsonable_python

from pigasus.games.base import Game
from pigasus.games.checks import check_seating
from pigasus.games.events import Deadline, Event
from pigasus.games.kit.toss import tossing_with
from pigasus.games.outcome import Outcome
from pigasus.games.registry import GAMES
from pigasus.games.seating import Seating
from pigasus.games.topics import TOPIC, TRAITS
from pigasus.rig import Rig
from pigasus.rig.summary import summary_of
from pigasus.service.game.match import Match
from pigasus.service.pad_lights import attach_lights
from pigasus.service.publisher import Happening
from pigasus.service.service import Service
from pigasus.show.cues import Cue
from pigasus.sim.choice_of_rig import IDEAL, chosen_rig, is_modelled
from pigasus.sim.hand import Hand
from pigasus.sim.ideal import IdealRig
from pigasus.sim.script_expectations import Expect, Unmet
from pigasus.store import Store
from pigasus.table.sightings import CENTRE
from pigasus.table.source import Source
from pigasus.words import Json, Language, Malformed, Refused, verbatim

if TYPE_CHECKING:
    from pigasus.sim.rigs import SimRig

# As often as the service's loop turns on a real table when no node has anything to say.
TURN_US = 5_000
# A node's step can run past the time it was given, so a hand must announce its move this much earlier.
NOTICE_US = 10_000
_BOOT_US = 700_000
_ORDERS_US = 100_000
# Longer than the longest settings can keep a piece undecided.
_PATIENCE_MS = 10_000


class ModelledRig(Protocol):
    """Readers and tags on a virtual clock: a `SimRig`, or the `IdealRig`."""

    @property
    def now_us(self) -> int: ...
    @property
    def source(self) -> Source: ...
    def run_until(self, until_us: int, /) -> None: ...
    def put(self, uid: str, reader: int, at_us: int | None = None, /, mat: bool = False) -> object: ...
    def land(self, uid: str, reader: int, at_us: int | None, hand: Hand, /, mat: bool = False) -> int: ...
    def nudge(self, uid: str, at_us: int, off_mm: float, up_mm: float, for_us: int, /) -> None: ...
    def set_range(self, reader: int, range_mm: float, /) -> None: ...
    def lift(self, uid: str, at_us: int | None = None, /) -> object: ...
    def fault(self, kind: str, where: int | None, value: float | None, /) -> None: ...
    def mend(self, kind: str, where: int | None, /) -> None: ...
    def power_cut(self) -> None: ...
    def restart_host(self) -> None: ...


def rig_named(name: str | Rig | None, seed: int, reader_count: int | None = None) -> ModelledRig:
    """Takes what `chosen_rig` takes or gives. The ideal rig has by default as many readers as the largest
    game has pads.
    """
    rig = chosen_rig(name) if isinstance(name, str) else name
    if rig is None:
        return IdealRig(reader_count or max(len(game.pads) for game in GAMES.values()))
    if not is_modelled(rig):
        return IdealRig(len(rig.readers))
    from pigasus.sim.rigs import make_rig

    return make_rig(rig, seed)


def seeded_uid(piece: str, seed: int) -> str:
    """Seven bytes, beginning with NXP's 04 like an NTAG's. 88 would be taken for a cascade tag."""
    return "04" + hashlib.sha256(f"{seed}:{piece}".encode()).digest().replace(b"\x88", b"")[:6].hex().upper()


class Stage:
    """Scripts, tests and benchmarks play on it. Times in `ms` count from the start of the game."""

    def __init__(
        self, rig: str | Rig | ModelledRig | None = "pi", seed: int = 0, store: Store | None = None
    ) -> None:
        self.rig = rig_named(rig, seed) if rig is None or isinstance(rig, str | Rig) else rig
        self.seed = seed
        self.turn_us = TURN_US
        """A longer turn is quicker to simulate. On the ideal rig only the dealer and the show feel it."""
        self.store = store or Store.open(None)
        self.outcomes: list[tuple[float, Outcome]] = []
        """All that games have announced, each with its time."""
        self.unmet: list[Unmet] = []
        """The `expect` lines that have failed so far."""
        self.cues: list[Cue] = []
        """The show so far, with times that count from the start of the game, once `watch` has been called."""
        self._watching = False
        self._checks: list[Callable[[Match], None]] = []
        self._zero_us = self._cue_us = 0
        self._start_service()

    def enrol(
        self,
        game: str | Game[Any],
        uids: Mapping[str, str] | None = None,
        *,
        mats: bool = False,
        cards: bool = True,
    ) -> None:
        """Gives a tag to each of the game's pieces that has none, and to those named in `uids`.

        A game that is given by its id is on its first topic. `cards` are those of the topic.
        """
        inventory = self.service.inventory
        pieces = [
            piece
            for piece in inventory.used_by(GAMES[game] if isinstance(game, str) else game)
            if (mats or piece.kind != "mat") and (cards or not piece.answers)
        ]
        blank = {
            piece.id: seeded_uid(piece.id, self.seed) for piece in pieces if piece.id not in inventory.uids
        }
        inventory.retag({**blank, **(uids or {})})

    def begin(
        self,
        game_id: str,
        seating: Seating,
        uids: Mapping[str, str] | None = None,
        tagged_traits: bool = False,
        lead_in_ms: float = 0,
        set_up: bool = True,
        tagged_cards: bool = True,
    ) -> None:
        """Enrols, lets the table boot, and starts the game. Time 0 is `lead_in_ms` after all that is done."""
        game = GAMES[game_id]
        seating = check_seating(game, seating)
        on_topic = self.service.inventory.game(game, seating.settings)
        self.enrol(on_topic, uids, mats=tagged_traits, cards=tagged_cards)
        if set_up:
            self.set_up()
        if tagged_traits:
            readers = self._readers_by_pad(self.service.preparing.prepared(game, seating)[0])
            for piece in self.service.inventory.used_by(on_topic):
                if piece.pad in readers:
                    self.move(piece.id, readers[piece.pad])
        self.run_until(self.rig.now_us + _BOOT_US)
        # What a game does by itself as it starts counts for time 0.
        self._zero_us = self.rig.now_us
        self.service.begin(game, seating)
        self.run_until(self.rig.now_us + _ORDERS_US)
        self._cue_us = self.rig.now_us + NOTICE_US
        self._zero_us = self._cue_us + round(1000 * lead_in_ms)

    def set_up(self) -> None:
        """The table learns what walking the ring and tagging the chips would teach it, unless it has."""
        if isinstance(self.rig, IdealRig) or self.service.touch_timer.calibration.proofs.scores:
            return
        from pigasus.sim.set_up import calibrate_like_set_up

        inventory, learned = self.service.inventory, self.service.touch_timer.calibration
        chips = [uid for piece, uid in inventory.uids.items() if inventory.piece(piece).kind == "chip"]
        walker = [] if chips else [seeded_uid("walker", self.seed)]
        calibrate_like_set_up(
            cast("SimRig", self.rig), learned, chips + walker, self.service.ring.readers[CENTRE], self.seed
        )
        self.service.readers.calibration.keep()

    def set_range(self, game: Game[Any], pad: str, range_mm: float) -> None:
        """Call before `begin`, with the game as it will be played."""
        self.rig.set_range(self._reader_in(game, pad), range_mm)

    @property
    def now_ms(self) -> float:
        return (self._now_us - self._zero_us) / 1000

    @property
    def _now_us(self) -> int:
        return max(self._cue_us, self.rig.now_us)

    def true_us(self, ms: float) -> int:
        return self._zero_us + round(ms * 1000)

    def until(self, ms: float) -> None:
        """What is done next is done at exactly that time. The table itself stays `NOTICE_US` behind."""
        self._cue_us = self.true_us(ms)
        self.run_until(self._cue_us - (0 if isinstance(self.rig, IdealRig) else NOTICE_US))

    def wait(self, ms: float) -> None:
        self.until(self.now_ms + ms)

    def run_until(self, until_us: int) -> None:
        # Exact sightings are put in order however late they are fetched, so the ideal rig can leap.
        # The show and the dealer cannot: they are timed as they are played.
        leaps = isinstance(self.rig, IdealRig) and not (self._watching or self.service.dealer.is_at_work)
        while self.rig.now_us < until_us:
            self.rig.run_until(until_us if leaps else min(until_us, self.rig.now_us + self.turn_us))
            self.service.tick()

    def uid(self, piece: str) -> str:
        if piece.lower().startswith("uid:"):
            return piece[4:].upper()
        return self.service.inventory.uids.get(piece) or seeded_uid(piece, self.seed)

    def reader(self, pad: str) -> int:
        return self._reader_in(self.service.game.playing().game, pad)

    def put(self, piece: str, pad: str, at_ms: float | None = None) -> None:
        self.move(piece, self.reader(pad), None if at_ms is None else self.true_us(at_ms))

    def land(self, piece: str, pad: str, at_ms: float | None = None, hand: Hand | None = None) -> float:
        """The piece touches at `at_ms`, or else as soon as a hand that sets out now can. Gives that time."""
        at_us = None if at_ms is None else self.true_us(at_ms)
        return (self.bring(piece, self.reader(pad), hand or Hand(), at_us) - self._zero_us) / 1000

    def nudge(
        self, piece: str, off_mm: float, up_mm: float = 0, for_ms: float = 100, at_ms: float | None = None
    ) -> None:
        """A piece that lies slides to `off_mm` from its pad's middle, and half-way it is `up_mm` higher."""
        at_us = self._now_us if at_ms is None else self.true_us(at_ms)
        self.rig.nudge(self.uid(piece), at_us, off_mm, up_mm, round(1000 * for_ms))

    def lift(self, piece: str, at_ms: float | None = None) -> None:
        self.move(piece, None, None if at_ms is None else self.true_us(at_ms))

    def move(self, piece: str, reader: int | None, at_us: int | None = None) -> None:
        at_us = self._now_us if at_us is None else at_us
        if reader is None:
            self.rig.lift(self.uid(piece), at_us)
        else:
            self.rig.put(self.uid(piece), reader, at_us, mat=self._is_mat(piece))

    def bring(self, piece: str, reader: int, hand: Hand, touch_us: int | None = None) -> int:
        touch_us = hand.touch_us(touch_us, self._now_us)
        return self.rig.land(self.uid(piece), reader, touch_us, hand, mat=self._is_mat(piece))

    def press(self, name: str, **args: Any) -> Future[None]:
        """The command acts as time passes. A refusal ends up in the future that is returned."""
        return self.service.game.command(name, args, at_us=self._table_us(self._now_us))

    def follow_recording(self) -> None:
        """Call after `begin`. The game then gets its events from `tell` alone."""
        self.outcomes.clear()
        self.service.game.playing().follow_recording(self._table_us(self._zero_us))

    def tell(self, event: Event, tosses: Sequence[str] = ()) -> None:
        """Gives the game an event. As on a table, a command may be refused, and a deadline must be wanted."""
        match, winners = self.service.game.playing(), iter(tosses)

        def coin(drawn: Sequence[str]) -> str:
            return winner if (winner := next(winners, "")) in drawn else drawn[0]

        if not isinstance(event, Deadline) or match.game.deadline_us(match.state) is not None:
            with tossing_with(coin), suppress(Refused):
                self.service.game.tell(event)

    def expect(self, place: str, expect: Expect) -> None:
        """It is checked once the table has decided all moves up to now. A failure goes into `unmet`."""

        def check(match: Match) -> None:
            self._checks.remove(check)
            if (found := expect.found_in(match.game, match.state)) != expect.wanted:
                self.unmet.append(Unmet(place, expect, found))

        self._checks.append(check)
        if (match := self.service.game.playing()).recorded:
            check(match)
        else:
            self.service.game.look(self._table_us(self._now_us), check)

    def await_expectations(self) -> None:
        until_ms = self.now_ms + _PATIENCE_MS
        while self._checks and self.now_ms < until_ms:
            self.wait(100)
        self._check_now()

    def fault(self, kind: str, where: str | int | None = None, value: float | None = None) -> None:
        self.run_until(self._cue_us)
        if kind == "power-cut":
            self.rig.power_cut()
            self._start_service()
        else:
            self.rig.fault(kind, self._where(where), value)

    def mend(self, kind: str, where: str | int | None = None) -> None:
        self.run_until(self._cue_us)
        self.rig.mend(kind, self._where(where))

    def restart_service(self) -> None:
        self.run_until(self._cue_us)
        self.rig.restart_host()
        self._start_service()

    def watch(self, language: Language) -> None:
        """Switches the show on, and collects its cues."""
        self._watching = True
        self.store.settings.set("language", language)
        self.service.show.listeners.append(self._note_cue)

    def await_show(self) -> None:
        """Lets time pass until all is said or the winner is named, but not until the game moves by itself."""
        while self.service.show.has_more_to_say and not self._game_is_due():
            if self.cues and self.cues[-1].kind == "winner":
                return
            self.wait(TURN_US / 1000)

    def game_view(self) -> Json:
        """The game's view, as a tablet gets it."""
        match = self.service.game.playing()
        view: Json = to_jsonable_python(match.game.view(match.state))
        return view

    def result(self) -> Json:
        """What `pigasus replay --json` prints."""
        match = self.service.game.playing()
        standing = match.standing
        return {
            "scores": dict(standing.scores),
            "finished": standing.finished,
            "winners": list(standing.winners),
            **({"topic": topic} if (topic := TOPIC.value(match.seating)) != TOPIC.default else {}),
            **({"traits": [each.id for each in match.game.traits]} if TRAITS.value(match.seating) else {}),
            **to_jsonable_python(match.game.result(match.state)),
            **({"unmet": [each.json() for each in self.unmet]} if self.unmet else {}),
        }

    def _readers_by_pad(self, game: Game[Any]) -> dict[str, int]:
        return {pad: reader for reader, pad in self.service.ring.pads_by_reader(game).items()}

    def _reader_in(self, game: Game[Any], pad: str) -> int:
        """A trait that is not played still has its place, unless another has moved there."""
        if pad in (readers := self._readers_by_pad(game)):
            return readers[pad]
        places = self._readers_by_pad(game.on(game.deck)) if game.deck else {}
        if pad in places and places[pad] not in readers.values():
            return places[pad]
        choose = ' choose others with "set traits",' if TRAITS in game.settings else ""
        reason = (
            f"The pad {pad} has no reader on this rig, whose pads are: {', '.join(readers)}. "
            f"Use one of those,{choose} or take a larger rig such as --rig pi."
        )
        raise Malformed("no-reader", verbatim(reason))

    def _is_mat(self, piece: str) -> bool:
        known = self.service.inventory.pieces.get(piece)
        return known is not None and known.kind == "mat"

    def _where(self, where: str | int | None) -> int | None:
        return self.reader(where) if isinstance(where, str) else where

    def _table_us(self, true_us: int) -> int:
        return self.service.now_us() + true_us - self.rig.now_us

    def _check_now(self) -> None:
        for check in list(self._checks):
            check(self.service.game.playing())

    def _start_service(self) -> None:
        # What the last service had yet to decide, it never will.
        self._check_now()
        rig = IDEAL if isinstance(self.rig, IdealRig) else summary_of(cast("SimRig", self.rig).rig)
        self.service = Service(self.store, self.rig.source, f"simulated {rig}")
        if not isinstance(self.rig, IdealRig):
            attach_lights(self.service, cast("SimRig", self.rig).source.links)
        self.service.publisher.subscribe(self._note)
        if self._watching:
            self.service.show.listeners.append(self._note_cue)

    def _game_is_due(self) -> bool:
        deadline_us = self.service.game.playing().deadline_us
        return deadline_us is not None and deadline_us <= self.service.now_us() + 2 * NOTICE_US

    def _note_cue(self, cue: Cue) -> None:
        self.cues.append(replace(cue, at_ms=(self.rig.now_us - self._zero_us) // 1000))

    def _note(self, happenings: Sequence[Happening]) -> None:
        for each in happenings:
            if each.game:
                true_us = each.at_us + self.rig.now_us - self.service.now_us()
                self.outcomes.append(((true_us - self._zero_us) / 1000, each.outcome))

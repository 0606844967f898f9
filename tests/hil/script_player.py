"""Plays a table script on a table of tests/hil, scored by a real `pigasus serve`.

Hands keep the order of the lines. Between two lines at least as much time passes as the script says.
"""

import select
import subprocess
import sys
import time

import httpx

from pigasus.games.registry import GAMES
from pigasus.games.topics import TRAITS, on_topic
from pigasus.service.game.stored_places import load_places
from pigasus.service.ring import Ring
from pigasus.sim.script import POWER_CUT, Fault, Land, Press, Put
from pigasus.sim.script_expectations import Expect, Unmet
from pigasus.sim.stage import seeded_uid
from pigasus.table.tag_on_reader import Place
from tests.hil.ears import PATIENCE_S, soon, until
from tests.hil.table import tag_names

PIN = "2468"
_FAULTS = (POWER_CUT, "dead", "unplug")
# A timer that is due waits until the table has decided all earlier moves.
_TIMERS_LAG_S = 1


class Unplayable(Exception):
    """The script asks for something that this table does not have."""


class ScriptPlayer:
    def __init__(self, table, script, store):
        self._table, self._script, self._store = table, script, store
        self._settings = dict(script.seating.settings)
        self._game = on_topic(GAMES[script.game], self._settings)
        self._moves = [cue.action for cue in script.cues if isinstance(cue.action, Put | Land)]
        pieces = list(dict.fromkeys(move.piece for move in self._moves))
        self._tags = dict(zip(pieces, tag_names(len(pieces)), strict=True))
        self._played = {
            each.id for each in self._game.pieces() if each.seat in (None, *script.seating.by_seat)
        }
        self._broken = []
        self._service = self._web = None
        self._check_lines()
        self._readers = self._lay_out_pads()

    def play(self):
        """Gives the `expect` lines that failed."""
        self._enrol()
        self._table.lay()
        try:
            self._serve()
            self._begin()
            unmet, at_ms, done_s = [], 0, time.monotonic()
            for cue in sorted(self._script.cues, key=lambda cue: cue.at_ms):
                time.sleep(max(0, done_s + (cue.at_ms - at_ms) / 1000 - time.monotonic()))
                if isinstance(cue.action, Expect):
                    unmet += self._check(cue)
                else:
                    self._perform(cue.action)
                    at_ms, done_s = cue.at_ms, time.monotonic()
            return unmet
        finally:
            self._stop_serving()
            for fault in list(self._broken):
                self._switch(fault, mended=True)

    def stored_state(self):
        """The service stores each step before it shows it, so the store has the game as it stands."""
        return self._game.load(self._store.journal.current().state)

    def _check_lines(self):
        if self._script.recorded:
            raise Unplayable("A report says what the table saw, and has no hands. Use pigasus replay.")
        if self._script.tagged_traits:
            raise Unplayable("Hands lay no tagged trait cards. Remove: set tagged-traits on")
        if not self._script.tagged_cards:
            raise Unplayable("The table would deal other cards than the seed's. Remove: set tagged-cards off")
        for cue in self._script.cues:
            if isinstance(fault := cue.action, Fault):
                if fault.kind not in _FAULTS:
                    raise Unplayable(f"{cue.place}: hands can make only these faults: {', '.join(_FAULTS)}.")
                if fault.kind == "unplug" and not 1 <= fault.where <= len(self._table.rig.nodes):
                    raise Unplayable(f"{cue.place}: the rig has no node {fault.where}.")

    def _lay_out_pads(self):
        """On a small table, the traits that the script uses are chosen. Gives readers by pad."""
        ring, game = Ring(self._store, len(self._table.rig.readers)), self._game
        dead = [cue.action.where for cue in self._script.cues if getattr(cue.action, "kind", "") == "dead"]
        pads = list(dict.fromkeys(filter(None, (*(move.pad for move in self._moves), *dead))))
        if game.traits and len(game.pads) > len(ring.readers) and not self._settings.get(TRAITS.id):
            actions = [cue.action for cue in self._script.cues]
            named = {each.args.get("trait") for each in actions if isinstance(each, Press)}
            named |= {each.of for each in actions if isinstance(each, Expect)}
            traits = sorted(
                (each.id for each in game.traits), key=lambda id: (id not in pads, id not in named)
            )
            self._settings[TRAITS.id] = " ".join(traits[: len(ring.readers) - 1])
            self._game = game = on_topic(game, self._settings)
        readers = {pad: reader for reader, pad in ring.pads_by_reader(game).items()}
        if not ring.fits(game) or not readers.keys() >= set(pads):
            needed = max(game.fewest_readers, len(pads))
            raise Unplayable(f"The script needs {needed} readers, and the rig has {len(ring.readers)}.")
        return readers

    def _enrol(self):
        """The table learns the real tags' UIDs, so `tag` lines and the digits of `uid:` do not count."""
        self._uids = self._table.uids(self._tags.values())
        print("Tags:", ", ".join(f"{tag} is {piece}" for piece, tag in self._tags.items()))
        with self._store.transaction():
            for piece in GAMES.pieces:
                if piece.id in self._tags:
                    self._store.tags.enrol(self._uids[self._tags[piece.id]], piece.id)
                elif piece.kind != "mat":
                    self._store.tags.enrol(seeded_uid(piece.id, 0), piece.id)

    def _serve(self):
        command = ["serve", "--rig", self._table.rig_file, "--data", self._store.directory]
        command = [sys.executable, "-m", "pigasus", *command, "--host", "127.0.0.1", "--port", "0"]
        self._service = subprocess.Popen(command, stdout=subprocess.PIPE)
        ready = (
            select.select([self._service.stdout], [], [], PATIENCE_S)[0] and self._service.stdout.readline()
        )
        assert ready, "pigasus serve did not start."
        self._web = httpx.Client(
            base_url=ready.decode().split()[-1],
            headers={"X-Pigasus": "1"},
            trust_env=False,
            timeout=PATIENCE_S,
        )

        def live():
            state = self._web.get("/api/state").json()
            return state["readers_live"] and not state["health"]["readers"]

        if not self._broken:
            until(live, "the readers are live")

    def _stop_serving(self):
        if self._web:
            self._web.close()
        if self._service:
            self._service.kill()
            self._service.communicate(timeout=PATIENCE_S)
        self._service = self._web = None

    def _begin(self):
        seating = self._script.seating
        players = [
            {"seat": each.seat, "name": each.seat.title(), "age": each.age, "settings": each.settings}
            for each in seating.players
        ]
        self._web.post("/api/pin", json={"pin": PIN}).raise_for_status()
        game = {"kind": self._game.id, "players": players, "settings": self._settings}
        self._as_parent("/api/game", game).raise_for_status()

    def _as_parent(self, path, body):
        token = self._web.post("/api/unlock", json={"pin": PIN}).raise_for_status().json()["token"]
        return self._web.post(path, json=body, headers={"Authorization": f"Bearer {token}"})

    def _perform(self, action):
        match action:
            case Put() | Land():
                self._move(action)
            case Press(name, args):
                # A button that the game refuses is part of the game.
                if (
                    answer := self._as_parent(f"/api/game/commands/{name}", {"args": args})
                ).status_code != 409:
                    answer.raise_for_status()
            case Fault(kind) if kind == POWER_CUT:
                self._stop_serving()
                self._serve()
            case Fault():
                self._switch(Fault(action.kind, action.where), action.mended)

    def _move(self, move):
        tag, reader = self._tags[move.piece], self._readers.get(move.pad)
        others = {other: pad for other, pad in self._table.layout.items() if other != tag}
        if isinstance(move, Land):
            self._table.lay(**others)
            self._await_place(move.piece, None)
            self._table.lower(tag, reader, move.hand.speed_m_per_s)
        else:
            self._table.lay(**others, **{tag: reader} if move.pad else {})
        self._await_place(move.piece, Place(self._uids[tag], reader) if move.pad else None)

    def _await_place(self, piece, place):
        def arrived():
            return load_places(self._store, len(self._table.rig.readers)).get(piece) == place

        if self._broken:
            soon(arrived)
        elif piece in self._played:
            until(
                arrived, f"the service has {piece} {f'on pad {place.reader}' if place else 'off the table'}"
            )

    def _switch(self, fault, mended):
        table = self._table
        if mended != (fault in self._broken):
            return
        if fault.kind == "dead":
            (table.mend if mended else table.cut_off)(self._readers[fault.where])
        else:
            (table.plug_in if mended else table.unplug)(table.rig.nodes[fault.where - 1])
        (self._broken.remove if mended else self._broken.append)(fault)

    def _check(self, cue):
        def found():
            return cue.action.found_in(self._game, self.stored_state())

        if soon(lambda: found() == cue.action.wanted, _TIMERS_LAG_S):
            return []
        return [Unmet(cue.place, cue.action, found())]

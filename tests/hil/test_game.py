"""A table script, played by hands on the table and scored by a real `pigasus serve`."""

import contextlib
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from pigasus.games.registry import GAMES
from pigasus.sim import replay, script
from pigasus.store import Store
from tests.hil.ears import until

SCRIPT = Path(__file__).with_name("one-race.table")


@contextlib.contextmanager
def serving(table, data):
    command = ["serve", "--rig", table.rig_file, "--data", data, "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen([sys.executable, "-m", "pigasus", *command], stdout=subprocess.PIPE) as service:
        try:
            address = service.stdout.readline().decode().split()[-1]
            with httpx.Client(
                base_url=address, headers={"X-Pigasus": "1"}, trust_env=False, timeout=30
            ) as web:
                yield web
        finally:
            service.kill()


def test_a_round_by_hand_is_scored_as_its_script_is(table, uids, tmp_path):
    if len(table.rig.readers) < 2:
        pytest.skip("The rig has one reader only.")
    story = script.read(SCRIPT)
    game = GAMES[story.game]
    moved = [cue.action.piece for cue in story.cues if isinstance(cue.action, script.Put)]
    tags = dict(zip(dict.fromkeys(moved), uids, strict=False))
    with Store.open(tmp_path) as store, store.transaction():
        for number, piece in enumerate(game.pieces()):
            if piece.id in tags or not piece.pad:
                store.tags.enrol(uids[tags[piece.id]] if piece.id in tags else f"04{number:012X}", piece.id)
    table.lay()

    with serving(table, tmp_path) as web:

        def state():
            return web.get("/api/state").json()

        def has_rested(piece):
            view = state()["game"]["view"]
            chips = [chip for card in view["cards"].values() for chip in card["chips"]]
            return view["animal"] == piece or any(
                c["piece"] == piece and c["status"] != "touching" for c in chips
            )

        until(
            lambda: (now := state())["readers_live"] and not now["health"]["readers"], "the readers are live"
        )
        players = [{"seat": each.seat, "name": each.name, "age": each.age} for each in story.seating.players]
        web.post("/api/game", json={"kind": game.id, "players": players}).raise_for_status()
        ring = state()["game"]["ring"]
        for cue in story.cues:
            match cue.action:
                case script.Put(piece, pad):
                    table.lay(**table.layout | {tags[piece]: ring.index(pad)})
                    until(lambda piece=piece: has_rested(piece), f"the service shows {piece}")
                case script.Press(name):
                    web.post(f"/api/game/commands/{name}").raise_for_status()
        scores = state()["game"]["scores"]

    assert scores == replay.play(story, "ideal").result()["scores"] == {"red": 0, "blue": 1}

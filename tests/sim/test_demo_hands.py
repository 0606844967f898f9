"""The demo's table on modelled readers, on the virtual clock."""

from pigasus.demo.table import DemoTable
from pigasus.games.registry import GAMES
from pigasus.service import lobby
from pigasus.sim.stage import Stage
from pigasus.table.referee import Span
from tests.outcomes import fields


def test_every_piece_comes_down_by_hand_and_is_timed_by_its_touch():
    stage = Stage("pi")
    simulator = DemoTable(stage).service.simulator
    stage.wait(700)
    seats = [lobby.SeatRequest("red", name="Ada"), lobby.SeatRequest("blue", computer=True)]
    lobby.start(stage.service, lobby.NewGameRequest(GAMES["pigs"], seats, {}), 1)
    simulator.put("seal", stage.reader("centre"), Span.exactly(stage.service.now_us()))
    stage.wait(500)
    simulator.put("red-1", stage.reader("flies"), Span.exactly(stage.service.now_us()))
    while not any(fields(outcome).get("seat") == "blue" for _, outcome in stage.outcomes):
        assert stage.now_ms < 10_000
        stage.wait(50)
    visits = [visit for chip in stage.rig.readers.values() for visit in chip.field.visits]
    by_hand = {visit.tag.uid.hex().upper(): visit.enter_us < visit.touch_us for visit in visits}
    assert by_hand == dict.fromkeys(map(stage.uid, ("seal", "red-1", "blue-1")), True)
    assert not any(health.by_entry for health in stage.service.readers.health.values())

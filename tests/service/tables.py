from pydantic_core import to_jsonable_python

from pigasus.games.seating import Player, Seating
from pigasus.service.state import table_state
from pigasus.sim.stage import Stage

TWO = Seating((Player("red", "Ada", 9), Player("blue", "Ben", 5)))


def pigs(rig="ideal", store=None, **options):
    stage = Stage(rig, store=store)
    stage.begin("pigs", TWO, **options)
    return stage


def shown(stage):
    return to_jsonable_python(table_state(stage.service))


def holders(stage):
    cards = shown(stage)["game"]["view"]["cards"]
    return {trait: card["holder"] for trait, card in cards.items() if card["holder"]}


def told(stage, kind):
    return [happening for happening in shown(stage)["happenings"] if happening["kind"] == kind]


def touch(stage, piece, reader=0):
    """Rests a piece on a reader, and takes it off again."""
    stage.move(piece, reader)
    stage.wait(400)
    stage.move(piece, None)
    stage.wait(500)

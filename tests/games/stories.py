"""Stories are table scripts, played on the ideal rig. A semicolon also ends a line."""

from pigasus.sim.replay import play
from pigasus.sim.script import parse
from pigasus.words import Refused
from tests.outcomes import fields

PIGS = "game pigs; player red Rita 9; player green Gus 6; player blue Bea 7"
TWO = "game pigs; player red Rita 9; player green Gus 6"


class Story:
    def __init__(self, text, seed=0, rig="ideal"):
        self.stage = play(parse(text.replace(";", "\n")), rig, seed)

    @property
    def result(self):
        return self.stage.result()

    @property
    def view(self):
        return self.stage.game_view()

    @property
    def scores(self):
        return self.result["scores"]

    @property
    def claims(self):
        """Of the last round of Pigs that was scored."""
        return self.result["rounds"][-1]["claims"]

    @property
    def holders(self):
        return {trait: claim["player"] for trait, claim in self.claims.items()}

    @property
    def reasons(self):
        return [refusal["reason"] for refusal in self.result["refused"]]

    def statuses(self, trait):
        return [(chip["piece"], chip["status"]) for chip in self.view["cards"][trait]["chips"]]

    def told(self, kind, field=None):
        told = [fields(outcome) for _, outcome in self.stage.outcomes if outcome.kind == kind]
        return [data[field] for data in told] if field else told

    def when(self, kind):
        return [at_ms for at_ms, outcome in self.stage.outcomes if outcome.kind == kind]

    def refusal_of(self, name, **args):
        before = self.view
        answer = self.stage.press(name, **args)
        self.stage.wait(1000)
        assert isinstance(answer.exception(0), Refused)
        assert self.view == before
        return answer.exception().code


def seal(lines, head=PIGS, **options):
    """A round that opens at time 0. A seal has fur, teeth, fins and a tail, and no eggs, beak or hooves."""
    return Story(f"{head}; 0 put seal centre; {lines}", **options)


def rounds(*plays, head=PIGS, then=""):
    """One round a second for each of `plays`, such as "red-1 tail, green-1 flies". All its animals have a
    tail and teeth, and none flies."""
    animals = iter(("seal", "badger", "giraffe", "pig", "cow", "zebra", "tiger", "rabbit"))
    lines = [head]
    for n, chips in enumerate(plays):
        at, placed = n * 1000, [chip.split() for chip in chips.split(",") if chip]
        if chips.startswith("tie-break"):
            lines.append(f"{at} press {placed.pop(0)[0]}")
        animal = next(animals)
        lines.append(f"{at + 10} put {animal} centre")
        lines += [f"{at + 100} put {chip} {trait}" for chip, trait in placed]
        lines.append(f"{at + 400} press end-round")
        lines += [f"{at + 500} lift {piece}" for piece in (animal, *(chip for chip, _ in placed))]
    return Story(";".join([*lines, then]))


def chordata(moves, head="", **options):
    """Each of the comma-separated `moves` is a card and its pad, or `press` and a button."""
    lines = ["game chordata", head]
    for n, move in enumerate(filter(None, map(str.strip, moves.split(",")))):
        if move.startswith(("press", "fault")):
            lines.append(f"{n * 1000} {move}")
        else:
            lines += [f"{n * 1000} put {move}", f"{n * 1000 + 400} lift {move.split()[0]}"]
    return Story(";".join(lines), **options)

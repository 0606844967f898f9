"""Simulated benches and builders for the trial's tests."""

from dataclasses import replace

from pigasus.trial.builder import Answer
from pigasus.trial.guide import Effort, Guide, TrialListener
from pigasus.trial.results import StepEnded
from pigasus.trial.simulated import SimulatedBench
from pigasus.trial.simulated_builder import SimulatedBuilder
from pigasus.trial.steps import STEPS

BRIEF = Effort(limit_s=3, settle_s=0.15, listen_s=0.25, landings=2, race_s=0.4)
BY_ID = {step.id: step for step in STEPS}


class Diary(TrialListener):
    def __init__(self):
        self.steps, self.objections = [], set()

    def began(self, number, title, question):
        self.steps.append(number)

    def waiting(self, pads, left_s, objection, may_say_done):
        self.objections.add(objection)


def guide_for(*faults, builder=SimulatedBuilder, bench=None, **effort):
    bench = bench or SimulatedBench.with_faults("bench", faults)
    return Guide(bench, builder(bench.model, patience_s=0.5), Diary(), replace(BRIEF, **effort))


def outcome_of(step_id, guide):
    try:
        return BY_ID[step_id].run(guide)
    except StepEnded as ended:
        return ended.result


def careless(words, instead=None, says=Answer.DONE):
    """A builder who does all as asked, but for the requests that have these words.

    There the pieces go where `instead` has them, or stay as they are, and the answer is `says`.
    """

    class Careless(SimulatedBuilder):
        slip, places = False, {}

        def places_for(self, request):
            self.slip = words in request.text
            if not self.slip:
                self.places = super().places_for(request)
            elif instead is not None:
                self.places = instead
            return self.places

        def answer(self):
            answer = super().answer()
            return says if answer and self.slip else answer

    return Careless

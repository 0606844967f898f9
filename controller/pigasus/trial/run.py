"""Runs the trial's steps in order, repeats those that need it, and gives the verdict and the rig file."""

import contextlib
from dataclasses import asdict, replace

from pigasus.rig.file import as_toml
from pigasus.trial.guide import GainChanged, Guide, Quit, Repeated
from pigasus.trial.results import Outcome, Result, StepEnded, Verdict
from pigasus.trial.settings import Settings
from pigasus.trial.steps import STEPS, Step
from pigasus.words import Json, Refused

REPORT_VERSION = 1
_NOT_REACHED = Result(Outcome.SKIPPED, "The trial was ended before this was settled.")


class Trial:
    """One evening at the bench."""

    def __init__(self, guide: Guide) -> None:
        self.guide = guide
        self._results: dict[str, Result] = {}
        self._gain_found_by: tuple[Step, str] | None = None

    def run(self) -> None:
        """Goes through all steps. While one is not settled well, the builder may then repeat any."""
        guide = self.guide
        with contextlib.suppress(Quit, KeyboardInterrupt):
            self._run_open_steps()
            while self.verdict is not Verdict.BUY:
                steps = {n: (step.title, self.result(step)) for n, step in enumerate(STEPS, 1)}
                guide.listener.offered(steps, guide.effort.limit_s)
                number = guide.builder.choose(list(steps), guide.effort.limit_s)
                if number is None:
                    break
                self._reopen(STEPS[number - 1])
                self._run_open_steps()

    def result(self, step: Step) -> Result:
        if lacking := self._lacking(step):
            return Result(Outcome.SKIPPED, f"It needs step {STEPS.index(lacking) + 1} to pass first.")
        return self._results.get(step.id, _NOT_REACHED)

    @property
    def verdict(self) -> Verdict:
        return Verdict.of(map(self.result, STEPS))

    @property
    def rig_file(self) -> str | None:
        """The bench's rig with the settings that were found. None until all of them are."""
        needed = {name for step in STEPS if step.finds for name in (step.id, *step.needs)}
        if not all(self.result(step).outcome.good for step in STEPS if step.id in needed):
            return None
        return self.rig_text(with_hands=False)

    def rig_text(self, *, with_hands: bool) -> str:
        """The command of a rig's hands goes into the builder's own file, and into no report."""
        bench = self.guide.bench
        where = "a simulated bench" if bench.simulated else "this bench"
        rig = self.guide.settings.applied_to(bench.rig)
        text = as_toml(rig, with_hands=with_hands)
        return f"# The settings that `pigasus trial` found to work on {where}.\n{text}"

    def report(self) -> Json:
        """The JSON object that `docs/trial.md` describes."""
        settings, rig_file = self.guide.settings, self.rig_file
        return {
            "format": "pigasus-trial",
            "version": REPORT_VERSION,
            "simulated": self.guide.bench.simulated,
            "verdict": self.verdict,
            "steps": [{"id": step.id, **asdict(self.result(step))} for step in STEPS],
            "settings": asdict(settings) if rig_file else None,
            "rig": rig_file,
            "carry_over": settings.carried_over() if rig_file else None,
        }

    def _lacking(self, step: Step) -> Step | None:
        """The first step that this one needs, and that was tried without success."""
        tried = (each for each in STEPS if each.id in step.needs and each.id in self._results)
        return next((each for each in tried if not self._results[each.id].outcome.good), None)

    def _reopen(self, step: Step) -> None:
        """The builder may have changed a part, so all that rests on this step is open again too."""
        self.guide.failed_gains_db.clear()
        for each in STEPS:
            if each is step or step.id in each.needs:
                self._results.pop(each.id, None)
                if each.finds:
                    self.guide.change(**{each.finds: getattr(Settings(), each.finds)})
        if self.guide.settings.gain_db == Settings().gain_db:
            self._gain_found_by = None

    def _run_open_steps(self) -> None:
        while step := next((s for s in STEPS if s.id not in self._results and not self._lacking(s)), None):
            self.guide.listener.began(STEPS.index(step) + 1, step.title, step.question)
            if result := self._attempt(step):
                self._results[step.id] = result
                self.guide.listener.ended(result)

    def _attempt(self, step: Step) -> Result | None:
        """None leaves the step open."""
        try:
            result = step.run(self.guide)
        except StepEnded as ended:
            return ended.result
        except Refused as refusal:
            return Result(Outcome.UNCLEAR, "The readers could not be used.", refusal.text.en)
        except Repeated:
            return None
        except GainChanged as reason:
            self._gain_found_by = step, str(reason)
            self.guide.listener.noted(f"{reason} The steps that depend on the gain begin again.")
            for each in STEPS:
                before = self._results.get(each.id)
                if each.depends_on_gain and before and before.outcome is not Outcome.SKIPPED:
                    del self._results[each.id]
            return None
        if result.outcome is Outcome.PASSED and self._gain_found_by and self._gain_found_by[0] is step:
            return replace(result, outcome=Outcome.MENDED, text=f"{result.text} {self._gain_found_by[1]}")
        return result

"""A tag over a reader: where it is, when it has power, and how loud it answers."""

from math import inf

from pigasus.sim import coupling
from pigasus.sim.air import HLTA, QUIET_US, RadioFrame
from pigasus.sim.hand import ChipPath, PathPoint
from pigasus.sim.tags import WAKE_US, SimTag, TagLogic

_CHARGING_STEP_US = 50


class TagInField(TagLogic):
    """One tag in one reader's field. It starts afresh, since a tag remembers nothing without power."""

    def __init__(self, tag: SimTag, range_mm: float, touch_us: float, way: ChipPath | None = None) -> None:
        """Without a `way` the tag appears on the middle of the card at `touch_us`."""
        super().__init__(tag)
        self.range_mm = range_mm
        self.touch_us = self.enter_us = touch_us
        self.leave_us = inf
        self.fringe_us = 0.0
        self.way = way or ChipPath([PathPoint(touch_us, 0, 0)])
        self.hears_from_us = touch_us + tag.waking_us
        self.power_lost_us = inf
        """When it next moves out of the field and loses its power."""
        self.wants_quiet = tag.needs_quiet
        """It has had no pause in the frames since it got its power."""
        self._powered_spells: list[tuple[float, float]] = []
        """When it wakes and when it goes dark, for each later time that it comes into the field."""
        self._plan_power(touch_us)
        if way:
            self.enter_us = next((from_us for from_us, _ in way.below(self._edge_mm)), touch_us)
            self.hears_from_us = self.power_lost_us = -inf
            self._plan_power(-inf)
            self.follow(-inf)

    @property
    def may_answer_from_us(self) -> float:
        """A REQA that starts before this has no effect on the tag."""
        if self.wants_quiet:
            return self.hears_from_us - 2 * QUIET_US
        return self.power_lost_us if self.halted else self.hears_from_us

    def nudge(self, at_us: float, off_mm: float, up_mm: float, for_us: float) -> None:
        resting = self.power_lost_us == inf
        self.way.nudge(at_us, off_mm, up_mm, for_us)
        if resting:
            self.power_lost_us = next((to for _, to in self.way.below(self._edge_mm) if to > at_us), inf)
        self._plan_power(self.power_lost_us)

    def follow(self, now_us: float) -> None:
        """Call once `dark_us` has come: the tag has forgotten its state, and wakes when it is back."""
        while self.power_lost_us <= now_us:
            awake_us, self.power_lost_us = self._powered_spells.pop(0) if self._powered_spells else (inf, inf)
            self._restart(awake_us)

    def lose_power(self, until_us: float) -> None:
        self._restart(until_us + max(self.tag.waking_us, self._charging_us(until_us)))

    def overhear(self, start_us: float, end_us: float) -> None:
        """For a tag that `wants_quiet`: any frame that comes too soon makes it wait anew."""
        if start_us >= self.hears_from_us:
            self.wants_quiet = False
        elif end_us > self.hears_from_us - QUIET_US:
            self.hears_from_us = max(self.hears_from_us, end_us + QUIET_US)

    def heard_share(self, at_us: float) -> float:
        """At the edge of the field a tag misses frames. 1 or more is all of them."""
        power = self._resting_power if at_us >= self._rests_us else self._power(at_us)
        return (power - 1) / (coupling.SURE_POWER - 1)

    def level_db(self, at_us: float) -> float:
        if at_us >= self._rests_us:
            return self._resting_db
        _, height_mm, off_mm = self.way.at(at_us)
        return coupling.level_db(height_mm, off_mm, self.range_mm)

    def stay_deaf_after(self, frame: RadioFrame, end_us: float) -> None:
        if frame.bits == 32 and frame.data[0] == HLTA:
            self.hears_from_us = end_us + self.tag.deaf_after_halt_us

    @property
    def _edge_mm(self) -> float:
        return self.range_mm + coupling.POWERED_BEYOND_MM

    def _plan_power(self, from_us: float) -> None:
        """Works out, from the tag's path after that time, when it has power and how loud it will lie."""
        self._rests_us, height_mm, off_mm = self.way.points[-1]
        self._resting_power = coupling.power(height_mm, self.range_mm)
        self._resting_db = coupling.level_db(height_mm, off_mm, self.range_mm)
        spells = self.way.below(self._edge_mm)
        self._powered_spells = [(self._charged_us(start), end) for start, end in spells if start > from_us]

    def _restart(self, awake_us: float) -> None:
        self.forget()
        self.wants_quiet = self.tag.needs_quiet
        self.hears_from_us = max(self.hears_from_us, awake_us)

    def _power(self, at_us: float) -> float:
        return coupling.power(self.way.at(at_us).height_mm, self.range_mm)

    def _charging_us(self, at_us: float) -> float:
        moving = self.enter_us < at_us < self._rests_us
        return coupling.charging_us(max(1, self._power(at_us))) if moving else 0

    def _charged_us(self, from_us: float) -> float:
        """The power changes while the tag charges, so each moment adds its own share."""
        at_us, charge = from_us, 0.0
        while charge < 1:
            power = max(1, self._power(at_us + _CHARGING_STEP_US / 2))
            charge += _CHARGING_STEP_US / coupling.charging_us(power)
            at_us += _CHARGING_STEP_US
        return max(at_us, from_us + self.tag.waking_us) if self.tag.waking_us > WAKE_US else at_us

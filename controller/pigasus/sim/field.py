"""The space over one reader's coil: who is in it, who hears a frame, and what comes back."""

from dataclasses import replace
from itertools import pairwise, product
from math import inf
from random import Random
from typing import NamedTuple

from pigasus.sim.air import FIELD_RESET_US, TURNAROUND_US, RadioFrame, Reply
from pigasus.sim.hand import Hand
from pigasus.sim.tag_in_field import TagInField
from pigasus.sim.tags import SimTag

MASKING_MM = 8
"""With the fault `mask`, two chips this near each other silence every tag as near to them.
With `shadow`, a tagged card and a chip do."""
STRAY_RANGE_MM = 7
"""A tag on the next pad is heard as faintly as one that lies on a reader with this range: at 6 dB."""


class TagReply(NamedTuple):
    """One tag's reply, which the receiver may or may not hear."""

    visit: TagInField
    reply: Reply


class ReceivedSignal(NamedTuple):
    """All replies to one frame, as the receiver gets them."""

    reply: Reply
    collision: int | None
    """The first bit of the reply, from 0, on which the tags differ."""
    bad_parity: bool
    senders: tuple[TagInField, ...]


class RfField:
    """The radio field of one reader. It carries frames to the tags in it, and their replies back."""

    def __init__(self, chance: Random | None = None, range_mm: float = 24) -> None:
        self.chance = chance or Random(0)
        self.range_mm = range_mm
        self.visits: list[TagInField] = []
        self.may_answer_from_us = inf
        """A REQA that starts before this changes nothing and gets no answer, so it need not be simulated."""
        self.noise = 0.0
        self.weak = 0.0
        self.fringe_us = 0.0
        self.drown = False
        self.mask = False
        self.shadow = False
        self.loss_db = 0.0
        """Every reply arrives this much quieter."""
        self.tags_need_quiet = False
        """Holds for the tags that come from now on."""
        self._jam = 0.0
        self._jammer: RfField | None = None
        self._stray = 0.0
        self._neighbour: RfField | None = None
        self._strayed: TagInField | None = None
        self.on_since_us = inf
        self._off_us = -inf
        self._powerless_until_us = -inf

    def put(self, tag: SimTag, at_us: float) -> TagInField:
        """The tag enters at that time, which may lie ahead. Set the visit's `leave_us` to lift it."""
        return self._admit(TagInField(self._as_here(tag), self.range_mm * tag.reach, at_us))

    def land(self, tag: SimTag, touch_us: float, hand: Hand) -> TagInField:
        """The tag touches at that time, so it enters earlier."""
        way = hand.way(touch_us)
        return self._admit(TagInField(self._as_here(tag), self.range_mm * tag.reach, touch_us, way))

    def _as_here(self, tag: SimTag) -> SimTag:
        return replace(tag, needs_quiet=True) if self.tags_need_quiet else tag

    def nudge(self, visit: TagInField, at_us: float, off_mm: float, up_mm: float, for_us: float) -> None:
        visit.nudge(at_us, off_mm, up_mm, for_us)
        self._look_ahead()

    def _admit(self, visit: TagInField) -> TagInField:
        visit.lose_power(self._powerless_until_us)
        self.visits.append(visit)
        self._look_ahead()
        return visit

    def lying(self, at_us: float) -> list[TagInField]:
        return [visit for visit in self.visits if visit.touch_us <= at_us < visit.leave_us]

    def switch(self, on: bool, at_us: float) -> None:
        if on == (self.on_since_us < inf):
            return
        if not on:
            self.on_since_us, self._off_us = inf, at_us
            return
        self.on_since_us = at_us
        for visit in self.visits:
            visit.follow(at_us)
            if at_us - self._off_us >= FIELD_RESET_US:
                visit.lose_power(at_us)
            else:
                visit.drop_out()
                visit.hears_from_us = max(visit.hears_from_us, at_us + visit.tag.waking_us)
        self._look_ahead()

    def blink(self, at_us: float, for_us: float) -> None:
        self._powerless_until_us = at_us + for_us
        for visit in self.visits:
            visit.lose_power(self._powerless_until_us)
        self._look_ahead()

    def set_mask(self, mask: bool) -> None:
        self.mask = mask
        self._look_ahead()

    def set_shadow(self, shadow: bool) -> None:
        self.shadow = shadow
        self._look_ahead()

    def set_jam(self, share: float, neighbour: "RfField | None") -> None:
        self._jam, self._jammer = share, neighbour

    def set_stray(self, share: float, neighbour: "RfField | None") -> None:
        self._stray, self._neighbour, self._strayed = share, neighbour, None
        self._look_ahead()

    def carry(self, frame: RadioFrame, start_us: float, end_us: float) -> list[TagReply]:
        """Let the tags hear a frame that has just ended."""
        self.visits = [visit for visit in self.visits if visit.leave_us > end_us]
        for visit in self.visits:
            if visit.power_lost_us <= end_us:
                visit.follow(end_us)
            if visit.wants_quiet:
                visit.overhear(start_us, end_us)
        answers = []
        if self.on_since_us <= start_us:
            for visit in self._listeners(frame, start_us, end_us):
                if (share := visit.heard_share(start_us)) < 1 and self.chance.random() >= share:
                    continue
                if self._fails(visit, frame, start_us):
                    visit.drop_out()
                elif reply := visit.hear(frame):
                    visit.hears_from_us = end_us + frame.reply_delay_us + reply.air_us + TURNAROUND_US
                    answers.append(TagReply(visit, reply))
                elif visit.tag.deaf_after_halt_us:
                    visit.stay_deaf_after(frame, end_us)
        self._look_ahead()
        return answers

    def echo(
        self, answers: list[TagReply], at_us: float, threshold_db: float, noise_db: float
    ) -> ReceivedSignal | None:
        """What a receiver with that threshold gets of the answers that begin now."""
        if self._jammer and self._jammer.on_since_us <= at_us and self.chance.random() < self._jam:
            return None
        gauss, threshold_db = self.chance.gauss, threshold_db + self.loss_db
        heard = [each for each in answers if gauss(each.visit.level_db(at_us), noise_db) >= threshold_db]
        if not heard:
            return None
        if self.drown:
            heard = [max(heard, key=lambda answer: answer.visit.level_db(at_us))]
        reply, collision = heard[0].reply, None
        for _, other in heard[1:]:
            differing = (heard[0].reply.value ^ other.value) & ((1 << min(reply.bits, other.bits)) - 1)
            if differing:
                first = (differing & -differing).bit_length() - 1
                collision = first if collision is None else min(collision, first)
            reply = Reply(reply.value | other.value, max(reply.bits, other.bits), reply.known_bits)
        echo = ReceivedSignal(reply, collision, False, tuple(visit for visit, _ in heard))
        return self._disturb(echo) if self.noise and self.chance.random() < self.noise else echo

    def carried_whole(self, echo: ReceivedSignal, end_us: float) -> bool:
        """Whether every tag that answered had power to the end of its reply."""
        powered = self.on_since_us < inf and self._powerless_until_us <= end_us
        return powered and all(visit.leave_us > end_us < visit.power_lost_us for visit in echo.senders)

    def _listeners(self, frame: RadioFrame, start_us: float, end_us: float) -> list[TagInField]:
        if self.mask or self.shadow:
            for visit in self._masked(end_us):
                visit.lose_power(end_us)
        listeners = [visit for visit in self.visits if visit.hears_from_us <= start_us]
        if self._neighbour and frame.is_request:
            # The stray is heard for the length of one exchange, whatever its own reader has told it.
            near = self._neighbour.lying(start_us) if self.chance.random() < self._stray else []
            self._strayed = TagInField(self.chance.choice(near).tag, STRAY_RANGE_MM, -inf) if near else None
        return [*listeners, self._strayed] if self._strayed else listeners

    def _masked(self, at_us: float) -> list[TagInField]:
        heights = {visit: visit.way.at(at_us).height_mm for visit in self.visits if visit.enter_us <= at_us}
        chips = sorted(height for visit, height in heights.items() if not visit.tag.mat)
        pairs = list(pairwise(chips)) if self.mask else []
        if self.shadow:
            pairs += product([height for visit, height in heights.items() if visit.tag.mat], chips)
        paired = [height for pair in pairs if abs(pair[1] - pair[0]) <= MASKING_MM for height in pair]
        return [visit for visit, own in heights.items() if any(abs(own - it) <= MASKING_MM for it in paired)]

    def _fails(self, visit: TagInField, frame: RadioFrame, start_us: float) -> bool:
        if start_us < visit.enter_us + max(self.fringe_us, visit.fringe_us) and not frame.is_request:
            return True
        return self.weak > 0 and visit.tag.is_ntag and not visit.halted and self.chance.random() < self.weak

    def _disturb(self, echo: ReceivedSignal) -> ReceivedSignal | None:
        reply, chance = echo.reply, self.chance
        if chance.random() < 0.5:
            return None
        bit = chance.randrange(reply.bits)
        match chance.choice(("one bit", "two bits", "cut short", "false collision")):
            case "one bit":
                return echo._replace(reply=reply._replace(value=reply.value ^ 1 << bit), bad_parity=True)
            case "two bits":
                # Both in one byte, so that only a BCC or a CRC can tell.
                flipped = reply.value ^ 3 << max(0, (bit + reply.known_bits & ~1) - reply.known_bits)
                return echo._replace(reply=reply._replace(value=flipped & (1 << reply.bits) - 1))
            case "cut short":
                return cut_short(echo, max(bit, 1))
            case _:
                return echo._replace(collision=bit if echo.collision is None else min(bit, echo.collision))

    def _look_ahead(self) -> None:
        if self._neighbour or self.mask or self.shadow:
            self.may_answer_from_us = -inf
        else:
            self.may_answer_from_us = min([visit.may_answer_from_us for visit in self.visits], default=inf)


def cut_short(echo: ReceivedSignal, bits: int) -> ReceivedSignal:
    collision = echo.collision if echo.collision is not None and echo.collision < bits else None
    reply = echo.reply._replace(value=echo.reply.value & (1 << bits) - 1, bits=bits)
    return echo._replace(reply=reply, collision=collision)

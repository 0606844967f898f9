"""The state of a game of Pigs. A step changes a `copy`; whatever copies share is frozen."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from enum import StrEnum

from pigasus.games.kit.race import Rival
from pigasus.games.kit.turns import next_seat, oldest
from pigasus.games.pigs.rules import Rules
from pigasus.games.stored import stored_as
from pigasus.pieces import Answers
from pigasus.table.referee import Span, same_request


class NoClaim(StrEnum):
    """Why a chip that lies on a trait card claims nothing."""

    EARLY = "early"
    SPARE = "spare"
    OUT_OF_TURN = "out-of-turn"
    REMOVED = "removed"


class ClosedBy(StrEnum):
    """What ended a round."""

    BUTTON = "button"
    ALL_PLACED = "all-placed"
    QUIET = "quiet"
    PASSED = "passed"
    NEXT_ANIMAL = "next-animal"


@dataclass(frozen=True, slots=True)
class Claim:
    """A chip's place in the order on one trait card."""

    piece: str | None
    """None for a chip that a parent has added."""
    seat: str
    trait: str
    span: Span
    since_us: int
    """When it last came to lie there, or to hold the card."""
    holds: bool = False
    lifted_us: int | None = None
    by_parent: bool = False
    rivals: tuple[Rival, ...] = ()


@dataclass(frozen=True, slots=True)
class LiftedChip:
    """A chip that was lifted and has not been put down on any card since."""

    piece: str
    claim: Claim
    """As it stood just before."""
    at_us: int


@dataclass(frozen=True, slots=True)
class ClearedRound:
    """A round that had been cleared away with its animal, as it stood before one more chip came."""

    until_us: int
    claims: tuple[Claim, ...]
    lifted: tuple[LiftedChip, ...] = field(metadata=stored_as("gone"))
    put_us: int


@dataclass(frozen=True, slots=True)
class PieceOnPad:
    """Where a piece is, and since when. One found there at the start has no span."""

    piece: str
    pad: str
    span: Span | None


@dataclass(frozen=True, slots=True)
class Animal:
    """An animal card, with its answers. Those of a scored round stay as they were."""

    id: str
    traits: tuple[str, ...] = ()
    why: tuple[str, ...] = ()
    close: tuple[str, ...] = ()
    """The traits whose answer is a close call."""

    @classmethod
    def with_answers(cls, id: str, answers: Answers, played: Collection[str]) -> "Animal":
        """It has only the answers about the traits that are `played`, so no other is missed or explained."""
        lists = answers.traits, answers.why, answers.close
        return cls(id, *(tuple(trait for trait in each if trait in played) for each in lists))

    def forgives(self, trait: str) -> bool:
        """A chip there is wrong, but too nearly right to cost anything."""
        return trait in self.close and trait not in self.traits


@dataclass(frozen=True, slots=True)
class CentreCard:
    """An animal on the centre. It has a span for as long as it may yet open a round."""

    animal: Animal
    span: Span | None = None
    newcomer: bool = False
    """It came during a round, and the table has yet to judge whether it ends that."""
    nothing_to_find: bool = False
    """It was meant for a round, and has none of the traits that are played."""


@dataclass(slots=True)
class Round:
    """The open round."""

    animal: Animal
    start: Span
    moved_us: int
    """When a chip was last put down or lifted."""
    claims: list[Claim] = field(default_factory=list)
    no_claim: dict[str, NoClaim] = field(default_factory=dict, metadata=stored_as("idle"))
    """By chip. One that lies on a card and is neither here nor among the claims is early."""
    visits: tuple[PieceOnPad, ...] = ()
    """The first time that each chip was seen on a card which it has since left."""
    turn: str | None = None
    turns: int = 0
    """How often the turn has been handed on."""
    passed: tuple[str, ...] = ()
    reopened: bool = False
    """A parent has undone its scoring, so it closes only by the button."""
    interrupted: bool = field(default=False, metadata=stored_as("paused"))
    """The table has restarted, and its timers wait for the first move."""
    restarted_us: int | None = field(default=None, metadata=stored_as("woken_us"))
    """When its timers last began again."""
    lifted: tuple[LiftedChip, ...] = field(default=(), metadata=stored_as("gone"))
    put_us: int = 0
    """When a chip was last put down."""
    cleared: ClearedRound | None = field(default=None, metadata=stored_as("tidied"))
    animal_lifted_us: int | None = field(default=None, metadata=stored_as("bare_us"))
    """Since when the round's animal has been off the centre."""
    ambiguous: tuple[str, ...] = field(default=(), metadata=stored_as("twins"))
    """Animals that lay on the centre together. Until one has lain alone for a second, either may be meant."""
    alone_us: int | None = None
    """Since when the round's animal has lain there without the others."""
    asked_us: int | None = None
    """When the table last asked whether a round with no chips should really end."""
    kept_open: bool = False
    """It would have closed by itself, but a pad cannot be read."""
    beaten: tuple[tuple[str, str], ...] = ()
    """The seat and trait of each chip that has lost a race, also if it was then taken back."""
    naming_us: int | None = None
    """For a card that the table has dealt: how long its name takes to say. Only then is it shown."""

    @property
    def is_dealt(self) -> bool:
        return self.naming_us is not None

    def copy(self) -> "Round":
        return replace(self, claims=list(self.claims), no_claim=dict(self.no_claim))

    def on(self, trait: str) -> list[Claim]:
        return [claim for claim in self.claims if claim.trait == trait]

    def holder(self, trait: str) -> Claim | None:
        return next((claim for claim in self.claims if claim.holds and claim.trait == trait), None)

    def claim_of(self, piece: str) -> Claim | None:
        return next((claim for claim in self.claims if claim.piece == piece), None)

    def swap(self, old: Claim, new: Claim) -> Claim:
        """Replaces a claim, and returns the new one."""
        self.claims = [new if claim is old else claim for claim in self.claims]
        return new

    @property
    def held(self) -> bool:
        """Whether any card has a holder."""
        return any(claim.holds for claim in self.claims)


@dataclass(frozen=True, slots=True)
class Correction:
    """One of a parent's commands, with all that undo needs to take it back."""

    action: str
    trait: str | None
    seat: str
    tie_break: tuple[str, ...]
    round: Round | None
    """The open round as it was before. It is never changed."""
    traits: tuple[str, ...]
    """The cards whose claims the correction changed."""
    turns: int
    """The round's count of turns just afterwards."""


@dataclass(frozen=True, slots=True)
class ScoredRound:
    """A round that is over, with all that undo needs to open it again."""

    animal: Animal
    start: Span
    at_us: int
    closed_by: ClosedBy
    claims: tuple[Claim, ...]
    """Those that held, right ones first."""
    before: dict[str, int]
    after: dict[str, int]
    table_gain: int
    turner: str
    practice: bool
    tie_break: tuple[str, ...]
    runners_up: tuple[Claim, ...] = ()
    beaten: tuple[tuple[str, str], ...] = ()
    corrections: tuple[Correction, ...] = ()


@dataclass(slots=True)
class State:
    """A whole game of Pigs."""

    rules: Rules
    scored: tuple[ScoredRound, ...] = ()
    round: Round | None = None
    tie_break: tuple[str, ...] = ()
    """Who plays the tie-break that has been asked for and is not yet scored."""
    dropped: tuple[str, ...] = ()
    ended: bool = False
    centre: dict[str, CentreCard] = field(default_factory=dict)
    lying: dict[str, PieceOnPad] = field(default_factory=dict)
    """The chips that rest on trait cards."""
    chips_on_centre: tuple[str, ...] = ()
    """They claim nothing. They are kept so that the tablet can show where they are."""
    touching: tuple[PieceOnPad, ...] = ()
    masked: tuple[str, ...] = ()
    unreadable_pads: tuple[str, ...] = field(default=(), metadata=stored_as("out"))
    corrections: tuple[Correction, ...] = ()
    """Those since the last scoring."""
    waits_for_parent: bool = False
    dealt: tuple[str, ...] = ()
    """The cards that the table has dealt."""
    card_asked: bool = False
    """Somebody has asked it for the next."""

    def copy(self) -> "State":
        round = self.round.copy() if self.round else None
        return replace(self, round=round, centre=dict(self.centre), lying=dict(self.lying))

    @property
    def seated(self) -> tuple[str, ...]:
        return tuple(seat for seat in self.rules.seats if seat not in self.dropped)

    @property
    def playing(self) -> tuple[str, ...]:
        """Whose chips count."""
        return self.tie_break or self.seated

    @property
    def number(self) -> int:
        """Of the open round, or the next. The practice round is 0."""
        return len(self.scored) + (not self.rules.practice)

    @property
    def finished(self) -> bool:
        return self.ended or (self.number > self.rules.rounds and not self.tie_break)

    @property
    def pigs(self) -> dict[str, int]:
        if self.scored and not self.scored[-1].practice:
            return self.scored[-1].after
        return dict.fromkeys(self.rules.seats, 0)

    @property
    def table_pigs(self) -> int:
        return sum(scored.table_gain for scored in self.scored if not scored.practice)

    @property
    def turner(self) -> str:
        """Who turned the open round's animal, or turns the next."""
        if self.scored:
            return next_seat(self.rules.seats, self.scored[-1].turner, self.seated)
        return oldest(self.rules.seats, self.seated)

    def forget_corrected_cards(self) -> None:
        """For a round that begins afresh. Of the corrections, only a player's leaving can still be undone."""
        self.corrections = tuple(replace(each, round=None) for each in self.corrections if each.trait is None)

    def is_scored(self, animal: str) -> bool:
        return any(scored.animal.id == animal for scored in self.scored)

    def touched_with(self, pad: str, span: Span) -> set[str]:
        """The pieces, not yet resting, that came to this pad in the same request."""
        spots = (spot for spot in self.touching if spot.pad == pad)
        return {spot.piece for spot in spots if spot.span and same_request(spot.span, span)}

    def wait_us(self, seat: str) -> int:
        """How long the others' head starts keep this seat out of a round. They run once its card is known."""
        if self.rules.take_turns:
            return 0
        longest = max(self.rules.seats[each].head_start_us for each in self.playing)
        wait_us = longest - self.rules.seats[seat].head_start_us
        return wait_us + (self.round.naming_us or 0) if wait_us and self.round else wait_us

    def chips_left(self, seat: str) -> int:
        """Those that hold no card."""
        claims = self.round.claims if self.round else ()
        return self.rules.seats[seat].chips - sum(claim.holds for claim in claims if claim.seat == seat)

"""What the family does in the lobby: choosing a game, taking seats, and setting house rules."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any, Literal, TypeAlias

from pigasus.games.base import Game
from pigasus.games.checks import check_player, check_values
from pigasus.games.seating import Player, Value
from pigasus.games.topics import TOPIC, TRAITS
from pigasus.service.draft import Draft, Newcomer, Sitter, load_draft, save_draft
from pigasus.service.faces import FACES
from pigasus.service.house_rules import changed, next_settings
from pigasus.service.players import check_name_is_free, player, player_named, same_name
from pigasus.service.service import Service
from pigasus.words import Malformed, NotFound, Refused, Text, tr, verbatim

WhyOnScreen: TypeAlias = Literal["no-readers", "too-few-readers", "not-tagged", "wanted"]


@dataclass(frozen=True, slots=True)
class Drafting:
    """The draft on this table. Each method changes one thing, so two tablets do not undo each other."""

    service: Service
    draft: Draft

    @classmethod
    def of(cls, service: Service) -> "Drafting":
        drafting = cls(service, load_draft(service.store))
        if not drafting.draft.seats and (drafting.why_on_screen or service.simulator):
            drafting._seat_first_players()
        return drafting

    @property
    def game(self) -> Game[Any]:
        return self.draft.game(self.service.inventory, self.service.ring)

    @property
    def settings(self) -> dict[str, Value]:
        """Those that the chosen game would be played with, where they are not the defaults."""
        return next_settings(self.service, self.game, self.draft)

    @property
    def game_on_topic(self) -> Game[Any]:
        return self.service.inventory.game(self.game, self.settings)

    @property
    def why_on_screen(self) -> WhyOnScreen | None:
        if not self.service.readers.any_reads:
            return "no-readers"
        if not self.service.ring.fits(self.game_on_topic):
            return "too-few-readers"
        if not self.service.inventory.playable[self.game.id]:
            return "not-tagged"
        return "wanted" if self.draft.wants_screen else None

    @property
    def computers_may_play(self) -> bool:
        """The computer has no hands at a real table."""
        return self.game.computer_plays and bool(self.why_on_screen or self.service.simulator)

    @property
    def seated(self) -> dict[str, Sitter]:
        """Who would play the chosen game, clockwise."""
        seats = self.draft.seats.get(self.game.id, {})
        playing = {
            seat: each for seat, each in seats.items() if self.computers_may_play or self.is_person(each)
        }
        return {seat: playing[seat] for seat in self.game.seats if seat in playing}

    def choose(self, game: Game[Any]) -> None:
        """A game with no seating of its own yet gets the last one's players, as far as its seats reach.

        The topic stays as it is shown.
        """
        if game.topics and self.game.topics:
            self.set_rules(game, {TOPIC.id: self.settings.get(TOPIC.id, TOPIC.default)})
        if not self.draft.seats.get(game.id) and self.seated:
            self.draft.seats[game.id] = dict(zip(game.seats, self.seated.values(), strict=False))
        self.draft.kind = game.id

    def sit(self, game: Game[Any], seat: str, sitter: Sitter) -> None:
        check_player(game, Player(seat, ""), ())
        if sitter.newcomer is not None:
            self._newcomer(sitter.newcomer)
        elif sitter.player_id is not None:
            player(self.service.store, sitter.player_id)
        self.draft.kind = self.draft.kind or game.id
        self.draft.seat(game, seat, sitter)

    def join(self, face: str, age: int | None) -> Sitter:
        """Somebody new picks a face. Whoever has just picked the same one is taken to be meant."""
        if face not in FACES:
            raise Malformed("no-such-face", tr("There is no such face. Reload the page and pick another."))
        for id, each in self.draft.newcomers.items():
            if each.face == face and each.age == age:
                return Sitter(newcomer=id)
        return self._numbered(face, age)

    def _numbered(self, face: str, age: int | None) -> Sitter:
        """A newcomer whose face's name is taken gets a number after it."""
        numbered = (f"{FACES[face].en} {n}" for n in count(2))
        name = None if self._is_free(FACES[face]) else next(n for n in numbered if self._is_free(verbatim(n)))
        return self.draft.add(Newcomer(face, name, age))

    def join_unnamed(self) -> Sitter:
        """Somebody new, with no tablet to pick a face on, is given the first that is free."""
        worn = {each.face for each in self.service.store.players.all()}
        worn |= {each.face for each in self.draft.newcomers.values()}
        face = next(
            (face for face, names in FACES.items() if face not in worn and self._is_free(names)), None
        )
        return self.join(face, None) if face else self._numbered(next(iter(FACES)), None)

    def may_return(self, sitter: Sitter) -> bool:
        """Whether somebody who left a seat is still a stored player, and has no other."""
        known = any(row.id == sitter.player_id for row in self.service.store.players.all())
        return known and sitter not in self.seated.values()

    def leave(self, game: Game[Any], seat: str) -> None:
        self.draft.seats.get(game.id, {}).pop(seat, None)

    def change_newcomer(
        self, id: int, name: str | None, age: int | None, settings: Mapping[str, dict[str, Value]]
    ) -> None:
        """With no `name`, it stays. `settings` are checked handicaps, by the id of the game."""
        newcomer = self._newcomer(id)
        newcomer.settings |= settings
        if (names := newcomer.names) is None:
            return
        newcomer.age = age
        if name and name not in names.versions():
            check_name_is_free(self.service.store, name)
            if not self._is_free(verbatim(name), but_for=newcomer):
                raise Refused(
                    "name-seated", tr("Somebody else here is called {name}. Choose another name.", name=name)
                )
            newcomer.name = name

    def set_rules(self, game: Game[Any], values: Mapping[str, Value]) -> None:
        checked = check_values(game, values)
        if any(each.id in checked and not each.house_rule for each in game.settings):
            raise Malformed(
                "no-house-rule", tr("That setting is no house rule. Change it on the parent's page.")
            )
        before = next_settings(self.service, game, self.draft)
        after = changed(before, checked)
        self.service.inventory.game(game, after)
        was, topic = (str(each.get(TOPIC.id, TOPIC.default)) for each in (before, after))
        if topic != was and TRAITS in game.settings:
            self.draft.traits[was] = str(before.get(TRAITS.id, ""))
            checked = {TRAITS.id: self.draft.traits.pop(topic, ""), **checked}
        self.draft.rules[game.id] = self.draft.rules.get(game.id, {}) | checked
        if topic != was or TRAITS.id in checked:
            self.service.publisher.mark_catalogue_changed()

    def _seat_first_players(self) -> None:
        """Where no piece has to be fetched first, a new table can be played on with one tap.

        A game for one child alone still begins with the computer for company. She may send it away.
        """
        seated = max(self.game.fewest_players, 2 if self.computers_may_play else 1)
        faces = (face for face, names in FACES.items() if self._is_free(names))
        for n, seat in enumerate(list(self.game.seats)[:seated]):
            if n and self.computers_may_play:
                self.draft.seat(self.game, seat, self.draft.add(Newcomer()))
            elif face := next(faces, None):
                self.draft.seat(self.game, seat, self.draft.add(Newcomer(face)))

    def is_person(self, sitter: Sitter) -> bool:
        return sitter.newcomer is None or self.draft.newcomers[sitter.newcomer].face is not None

    def _is_free(self, names: Text, but_for: Newcomer | None = None) -> bool:
        others = [each.names for each in self.draft.newcomers.values() if each is not but_for]
        return not any(
            player_named(self.service.store, name) or any(same_name(name, other) for other in others if other)
            for name in names.versions()
        )

    def _newcomer(self, id: int) -> Newcomer:
        if id not in self.draft.newcomers:
            raise NotFound(
                "no-such-player",
                tr("That player has left the seat, or has begun to play. Tap the seat again."),
            )
        return self.draft.newcomers[id]


@contextmanager
def drafting(service: Service) -> Iterator[Drafting]:
    """What is changed inside is stored whole, or not at all."""
    with service.change():
        changing = Drafting.of(service)
        yield changing
        save_draft(service.store, changing.draft)

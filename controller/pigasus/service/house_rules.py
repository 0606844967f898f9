"""The settings that a family has chosen for each game, among them its topic."""

from collections.abc import Mapping
from typing import Any

from pigasus.games.base import Game
from pigasus.games.checks import check_values
from pigasus.games.seating import Seating, Value
from pigasus.games.topics import TOPIC, TRAITS
from pigasus.service.draft import Draft, load_draft
from pigasus.service.service import Service
from pigasus.store import Store
from pigasus.store.settings_keys import rules_key
from pigasus.words import Malformed


def as_stored(store: Store, game: Game[Any]) -> dict[str, Value]:
    """The house rules and timings that the family has changed."""
    return dict(store.settings.get(rules_key(game.id), {}))


def stored_settings(service: Service, game: Game[Any]) -> dict[str, Value]:
    """Those of the stored settings that can still be played with."""
    return _still_there(service, game, as_stored(service.store, game))


def store_settings(service: Service, game: Game[Any], values: Mapping[str, Value]) -> None:
    """They hold from the next game on. Defaults are not stored, so that a better one reaches everybody."""
    wanted = changed(stored_settings(service, game), check_values(game, values))
    service.inventory.game(game, wanted)
    kept = {each.id: each.default for each in game.settings if each.remembered}
    service.store.settings.set(rules_key(game.id), {k: v for k, v in wanted.items() if v != kept.get(k, v)})
    service.publisher.mark_catalogue_changed()


def changed(settings: Mapping[str, Value], changes: Mapping[str, Value]) -> dict[str, Value]:
    """The settings with the changes. Traits that were chosen for one topic do not go over to another."""
    topic = settings.get(TOPIC.id, TOPIC.default)
    if TRAITS.id in settings and changes.get(TOPIC.id, topic) != topic:
        return {**settings, TRAITS.id: TRAITS.default, **changes}
    return {**settings, **changes}


def next_settings(service: Service, game: Game[Any], draft: Draft) -> dict[str, Value]:
    """The stored settings, with what has been changed in the lobby since the game was last played."""
    in_lobby = draft.rules.get(game.id, {})
    return _still_there(service, game, changed(stored_settings(service, game), in_lobby))


def as_chosen(service: Service, game: Game[Any]) -> Game[Any]:
    """The game as it is on the table, or else on the topic that the lobby has for it."""
    match = service.game.match
    if match and match.game.id == game.id:
        return match.game
    return service.inventory.game(game, next_settings(service, game, load_draft(service.store)))


def as_laid_out(service: Service, game: Game[Any]) -> Game[Any]:
    """As `as_chosen`, with only the traits that are played where the table has no room for all."""
    match = service.game.match
    if match and match.game.id == game.id:
        return match.game
    return next_on_readers(service, game)


def next_on_readers(service: Service, game: Game[Any]) -> Game[Any]:
    """The game with the topic and the traits that it would have if it began on the readers now."""
    seating = Seating((), next_settings(service, game, load_draft(service.store)))
    return service.preparing.with_its_traits(service.inventory.game(game, seating.settings), seating)


def _still_there(service: Service, game: Game[Any], settings: Mapping[str, Value]) -> dict[str, Value]:
    """Without a choice of traits or topic that a later sheet or a deletion has made impossible."""
    for gone in ((), (TRAITS.id,), (TRAITS.id, TOPIC.id)):
        left = {id: value for id, value in settings.items() if id not in gone}
        try:
            service.inventory.game(game, left)
            break
        except Malformed:
            continue
    return left

"""Where the store names a topic: in the game on the table, the choices for the next game, and layouts."""

from collections.abc import Mapping
from typing import Any

from pigasus.games.registry import GAMES
from pigasus.games.topics import TOPIC, TRAITS
from pigasus.pieces import Deck
from pigasus.store import GameRow, Store
from pigasus.store.settings_keys import DRAFT_KEY, layout_key, rules_key


def game_on(store: Store, deck: Deck) -> GameRow | None:
    """The game on the table, finished or not, if it is played on this topic."""
    if (row := store.journal.current()) is None:
        return None
    game, settings = GAMES[row.kind], row.setup.get("settings", {})
    played = settings.get(TOPIC.id, TOPIC.default) if game.topics else game.deck and game.deck.id
    return row if played == deck.id else None


def is_being_played(store: Store, deck: Deck) -> bool:
    return (row := game_on(store, deck)) is not None and row.status == "playing"


def let_go(store: Store, deck: Deck, *, for_good: bool) -> None:
    """Forgets what rests on a topic's traits, which are about to change, or `for_good` on the topic itself.

    A finished game on it leaves the table, since an undo would reopen it. It stays in the history.
    """

    def without(rules: Mapping[str, Any], topic: object) -> dict[str, Any]:
        gone = {TRAITS.id, TOPIC.id} if for_good else {TRAITS.id}
        return {id: value for id, value in rules.items() if topic != deck.id or id not in gone}

    if finished := game_on(store, deck):
        store.journal.put_away(finished.id)
    draft = store.settings.get(DRAFT_KEY)
    for game in (each for each in GAMES.values() if each.topics):
        if (layout_id := game.on(deck).layout_id) != game.layout_id:
            store.settings.set(layout_key(layout_id), None)
        rules = store.settings.get(rules_key(game.id), {})
        store.settings.set(rules_key(game.id), without(rules, rules.get(TOPIC.id)) or None)
        if draft and (in_lobby := draft.get("rules", {}).get(game.id)):
            draft["rules"][game.id] = without(in_lobby, (rules | in_lobby).get(TOPIC.id))
    store.settings.set(DRAFT_KEY, draft)

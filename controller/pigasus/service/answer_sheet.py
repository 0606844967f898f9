"""Every answer of the stored players, as the rows of a sheet for a parent or a teacher."""

import time
from collections.abc import Iterator

from pigasus.games.registry import GAMES
from pigasus.service.faces import name_in
from pigasus.service.inventory import Inventory
from pigasus.service.labels import Labels
from pigasus.store import PastGame, Store
from pigasus.words import Language, tr, tr_in

_GAMES_AT_ONCE = 50
_YES, _NO = tr_in("an answer in a sheet", "yes"), tr_in("an answer in a sheet", "no")
_HEADINGS = (
    tr_in("heading of the answers", "Date"),
    tr_in("heading of the answers", "Player"),
    tr_in("heading of the answers", "Game"),
    tr("Topic"),
    tr_in("heading of the answers", "Card"),
    tr_in("heading of the answers", "Trait"),
    tr_in("heading of the answers", "Answered"),
    tr_in("heading of the answers", "Correct"),
)


def answer_rows(
    store: Store, inventory: Inventory, language: Language, player_id: int | None = None
) -> Iterator[list[list[str]]]:
    """The headings, and then one game's rows at a time, newest first. Each is right or wrong as it was ruled.

    With no `player_id` they are those of all players who have not been deleted.
    """
    rows = (row for row in store.players.all() if player_id in (None, row.id))
    names = {row.id: name_in(language, row.name, row.face) for row in rows}
    yield [[heading.say(language) for heading in _HEADINGS]]
    before = None
    while games := store.journal.history(before, _GAMES_AT_ONCE):
        before = games[-1].id
        yield from (_rows_of(store, inventory, past, names, language) for past in games if past.kind in GAMES)


def _rows_of(
    store: Store, inventory: Inventory, past: PastGame, names: dict[int, str], language: Language
) -> list[list[str]]:
    labels, denials = Labels.of_past(store, inventory, past), store.journal.denials(past.id)
    date = time.strftime("%Y-%m-%d %H:%M", time.localtime(past.started_at))
    rows = []
    for player, card, trait, right in store.journal.lessons(past.id):
        if player in names:
            texts = (
                GAMES[past.kind].names,
                labels.subject.names,
                labels.card(card).names,
                labels.pad(trait).names,
                _NO if (player, card, trait, right) in denials else _YES,
                _YES if right else _NO,
            )
            rows.append([date, names[player], *(text.say(language) for text in texts)])
    return rows

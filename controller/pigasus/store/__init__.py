"""Everything that must survive the plug, in one SQLite file. It knows no game."""

from pigasus.store.cards import CardRow
from pigasus.store.files import default_directory
from pigasus.store.journal import Entry, GameRow, PastGame, Status, Tally
from pigasus.store.players import PlayerRow
from pigasus.store.problems import StorageProblem
from pigasus.store.store import Store
from pigasus.store.topics import TopicRow, TraitRow

__all__ = [
    "CardRow",
    "Entry",
    "GameRow",
    "PastGame",
    "PlayerRow",
    "Status",
    "StorageProblem",
    "Store",
    "Tally",
    "TopicRow",
    "TraitRow",
    "default_directory",
]

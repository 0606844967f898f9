"""The lines of a script's head that say what its game is played on, and the pieces and pads that follow."""

from collections.abc import Collection, Sequence
from typing import Any

from pigasus.games.base import Game
from pigasus.games.registry import GAMES
from pigasus.games.topics import TOPIC, TRAITS, on_topic
from pigasus.pieces.model import MOST_TRAITS
from pigasus.report.aliases import OWN_TOPIC, own_trait
from pigasus.sim.own_cards import OwnCards
from pigasus.sim.script_words import BadScript, Line
from pigasus.store import CardRow, TopicRow, TraitRow

_STAND_INS = (OWN_TOPIC, "card")


class UnknownTopic(BadScript):
    """The script names a topic that may be a family's own."""


def chooses_topic(statement: str, line: Line, game: Game[Any]) -> bool:
    """Whether this line of the head is one for `ScriptTopic`."""
    if statement == "set":
        return any(line.next == each.id and each in game.settings for each in (TOPIC, TRAITS))
    return statement in _STAND_INS


class ScriptTopic:
    """Reads the lines that `chooses_topic`, in whatever order they stand."""

    def __init__(self, game: Game[Any], lines: Sequence[tuple[str, Line]], own: OwnCards) -> None:
        last = {line.word("setting").lower() if word == "set" else word: line for word, line in lines}
        self.settings: dict[str, str] = {}
        self.places = {id: line.place for id, line in last.items()}
        """The file and line of each of the `settings`."""
        if OWN_TOPIC in last:
            own = OwnCards((_stand_in_topic(last[OWN_TOPIC]),))
        decks, cards = own.decks()
        if TOPIC.id in last:
            self.settings[TOPIC.id] = _topic(last[TOPIC.id], decks)
        whole = on_topic(game, self.settings, decks, cards)
        if added := [line for word, line in lines if word == "card"]:
            own = _with_stand_in_cards(own, whole, added)
            decks, cards = own.decks()
        if TRAITS.id in last:
            self.settings[TRAITS.id] = _traits(last[TRAITS.id], [trait.id for trait in whole.traits])
        self.own = own
        self.game = on_topic(game, self.settings, decks, cards)
        self.pads = [pad.id for pad in whole.pads if pad]
        """Also those of the traits that are not played: a hand may put a chip there."""
        self.topic_of = {
            piece.id: id
            for id, deck in decks.items()
            if game.topics and deck is not self.game.deck
            for piece in (*deck.pieces(cards[id]), *deck.trait_cards.pieces())
        }
        """For the pieces of the topics that are not played."""
        # Another game's cards may be put on the table, to show that they are ignored.
        pieces = (*self.game.pieces(), *(each for each in GAMES.pieces if each.id not in self.topic_of))
        self.pieces = {piece.id: piece for piece in pieces}


def _topic(line: Line, known: Collection[str]) -> str:
    try:
        topic = line.one_of("topic", known)
    except BadScript as error:
        remedy = "For a topic of your own, name the folder that has it with --data."
        raise UnknownTopic(line.place, f"{error.cause} {remedy}") from None
    line.end()
    return topic


def _traits(line: Line, known: Collection[str]) -> str:
    line.words = line.text("list of traits").replace(",", " ").split()
    traits: list[str] = []
    while line.words:
        if line.next in traits:
            line.refuse(f"the trait {line.next} is named twice. Name each once.")
        traits.append(line.one_of("trait", known))
    return " ".join(traits)


def _stand_in_topic(line: Line) -> TopicRow:
    count = line.whole("number of traits")
    if not 1 <= count <= MOST_TRAITS:
        line.refuse(f"a topic has 1 to {MOST_TRAITS} traits.")
    line.end()
    traits = (TraitRow(id, {"en": id}) for id in map(own_trait, range(count)))
    return TopicRow(OWN_TOPIC, {"en": OWN_TOPIC}, tuple(traits))


def _with_stand_in_cards(own: OwnCards, game: Game[Any], lines: Sequence[Line]) -> OwnCards:
    """They have no answers. A report gives those with the events, as the game was told them."""
    bundled, rows = {piece.id for piece in GAMES.pieces}, []
    for line in lines:
        if line.next in bundled:
            line.refuse(f"{line.next} comes with Pigasus. Only a family's own card needs this line.")
        rows.append(CardRow(line.next, traits=frozenset()))
        line.word("card")
        line.end()
    if game.deck is None:
        lines[0].refuse(f"the game {game.id} has no cards of a family's own. Remove this line.")
    return OwnCards(own.topics, {game.deck.stored_as: rows})

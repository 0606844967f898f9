"""What the table says in a game of Pigs whose cards it deals."""

from pigasus.games.narrator import piece
from pigasus.games.pigs.show.wording import chip
from pigasus.games.pigs.view import PigsView
from pigasus.show.lines import Message, Picture
from pigasus.words import Text, joined, tr

DECK = Picture("/pictures/pigs/cover.svg")


def before_a_card(view: PigsView, kind_of_round: Text | None) -> Message:
    """It asks for the chips that are left on the ring, and then tells everybody to look and listen."""
    seats = dict.fromkeys(each.seat for card in view.cards.values() for each in card.chips)
    if left := [chip(seat, "undo") for seat in seats if seat not in view.dropped]:
        alone = len(view.pigs) == 1
        text = tr("Take your chips off the pictures.") if alone else tr("Everybody, take your chips back.")
        return Message(left, text, tr("Then the next card comes."))
    if view.last:
        return Message([DECK], tr("Here comes the next card!"), kind_of_round)
    return Message([DECK], tr("I deal the cards. Here comes the first!"), kind_of_round)


def with_the_card(message: Message, card: str, name: Text) -> Message:
    """No card lies there to look at, so a child with no tablet must hear again which it is."""
    text = joined([tr("The card is: {name}.", name=name), message.text])
    return Message([piece(card), *message.pictures], text, message.note, message.seat)

"""The messages that speak of "animals" for the animals, and of "cards" for every other topic."""

from pigasus.pieces import Deck
from pigasus.pieces.animals import ANIMALS
from pigasus.words import Text, number, tr


class Wording:
    """For any topic."""

    gone = tr("That card is no longer there. Load the page again.")
    needs_name = tr("The card needs a name. One language is enough.")
    in_game = tr("A card cannot be taken away in the middle of a game. Finish the game first.")
    changed_elsewhere = tr("This card has been changed on another device since you opened it. Open it again.")
    answers_without_name = tr("These answers have no card's name. Write one, or delete the row.")
    page_without_headings = tr("It has no headings. If it lists cards, copy the headings to its top.")
    before_headings = tr("This card stands before the headings. Move the headings to the top.")
    no_yes = tr("No card from here on has a yes. Colours and drawn signs are not read. Write x for yes.")

    def too_many(self, most: int) -> Text:
        return tr(
            "The table holds {most_own} cards of your own at most, in all topics together. "
            "Leave some out, or delete some first.",
            most_own=number(most),
        )

    def name_taken(self, name: str) -> Text:
        return tr(
            "There is already a card called “{name}”. Correct that one, or choose another name.", name=name
        )

    def several_of_name(self, choice: str) -> Text:
        return tr(
            "Several cards have this name. Say in a column “id” which one is meant: {choice}.", choice=choice
        )

    def unknown_id(self, id: str) -> Text:
        return tr("No card has the id “{id}”, and a new one needs a name. One language is enough.", id=id)

    def has_other_id(self, other: str) -> Text:
        return tr(
            "The card of this name has the id “{other}”. To correct it, use that id or none.", other=other
        )

    def namesake(self, id: str, other: str) -> Text:
        return tr("“{id}” has the same name as another card, “{other}”.", id=id, other=other)


class _AnimalWording(Wording):
    """For the animals."""

    gone = tr("That animal is no longer there. Load the page again.")
    needs_name = tr("The animal needs a name. One language is enough.")
    in_game = tr("An animal cannot be taken away in the middle of a game. Finish the game first.")
    changed_elsewhere = tr(
        "This animal has been changed on another device since you opened it. Open it again."
    )
    answers_without_name = tr("These answers have no animal's name. One language is enough.")
    page_without_headings = tr("It has no headings. If it lists animals, copy the headings to its top.")
    before_headings = tr("This animal stands before the headings. Move the headings to the top.")
    no_yes = tr("No animal from here on has a yes. Colours and drawn signs are not read. Write x for yes.")

    def too_many(self, most: int) -> Text:
        return tr(
            "The table holds {most_own} animals of your own at most. Leave some out, or delete some first.",
            most_own=number(most),
        )

    def name_taken(self, name: str) -> Text:
        return tr(
            "There is already an animal called “{name}”. Correct that one, or choose another name.", name=name
        )

    def several_of_name(self, choice: str) -> Text:
        return tr(
            "Several animals have this name. Say in a column “id” which one is meant: {choice}.",
            choice=choice,
        )

    def unknown_id(self, id: str) -> Text:
        return tr("No animal has the id “{id}”, and a new one needs a name. One language is enough.", id=id)

    def has_other_id(self, other: str) -> Text:
        return tr(
            "The animal of this name has the id “{other}”. To correct it, use that id or none.", other=other
        )

    def namesake(self, id: str, other: str) -> Text:
        return tr("“{id}” has the same name as another animal, “{other}”.", id=id, other=other)


def wording_for(deck: Deck) -> Wording:
    return _AnimalWording() if deck is ANIMALS else Wording()

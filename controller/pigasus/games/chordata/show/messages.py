"""The messages of Chordata: moves, refusals, and what the player on turn has to do."""

from pigasus.games.chordata.layout import CENTRE, OTHER, PLACES
from pigasus.games.chordata.outcomes import CardRefused, MoveReport, MoveUndone
from pigasus.games.chordata.state import Reason
from pigasus.games.narrator import Context, piece
from pigasus.pieces.dance_cards import DANCE_CARDS, FACES
from pigasus.show.lines import Message, Picture
from pigasus.words import Text, joined, tr, tr_in, tr_plural

_NAMES = {card.id: card.names for card in DANCE_CARDS.pieces()}
_ONE = {
    "amphibians": tr("an amphibian"),
    "birds": tr("a bird"),
    "fishes": tr("a fish"),
    "mammals": tr("a mammal"),
    "reptiles": tr("a reptile"),
}
_ALL = {
    "amphibians": tr_in("in a sentence", "amphibians"),
    "birds": tr_in("in a sentence", "birds"),
    "fishes": tr_in("in a sentence", "fishes"),
    "mammals": tr_in("in a sentence", "mammals"),
    "reptiles": tr_in("in a sentence", "reptiles"),
}
_NO, _TOWARDS = Picture("274C"), Picture("27A1")


def art(name: str) -> Picture:
    return Picture(f"/pictures/chordata/{name}.svg")


DEAL = Message([art("cover")], tr("Shuffle, and take five cards each."))
RECOUNTED = Message([Picture("2705")], tr("The cards have been counted again."), look="news")


def played(move: MoveReport, context: Context) -> Message:
    """Its note is the call to draw a card, which the table on screen does by itself."""
    card, name = _NAMES[move.piece], context.names[move.seat]
    owner, place = PLACES.get(move.pad, (move.seat, FACES[move.piece].class_))
    animals = _ALL.get(place, "")
    text = {
        "open": tr("The {animals} may dance!", animals=animals),
        "line-up": tr_plural("{card}: one point!", "{card}: {n} points!", move.points, card=card),
        "food": tr("Food! The next animal scores double."),
        "cut": tr("Next move, a smaller animal may join."),
        "lock": tr("{name}’s {animals} are locked.", name=context.names[owner], animals=animals),
        "unlock": tr("The line is open again."),
        "transfer": tr("A transfer!"),
        "take": tr("{card} goes over to {name}.", card=card, name=name),
        "discard": tr("Discarded: {card}.", card=card),
    }[move.move]
    pictures = [piece(move.piece), *([_TOWARDS, art("discard")] if move.move == "discard" else [])]
    draw = tr("{name}, draw a card.", name=name) if move.draw and not context.on_screen else None
    return Message(pictures, text, draw)


def refused(refusal: CardRefused, stolen: str | None, context: Context) -> Message:
    """On screen a card goes straight into its line, and on a real table first on the line's door."""
    seat, card, on_screen = refusal.seat, piece(refusal.piece), context.on_screen
    name, other = context.names[seat], context.names[OTHER[seat]]
    place, own_class = PLACES.get(refusal.pad, ("", ""))[1], FACES[refusal.piece].class_
    match refusal.reason:
        case Reason.NOT_YOUR_TURN:
            pictures = [Picture("270B"), Picture(seat, "shape")]
            text = tr("It is {name}’s turn, on {name}’s own side.", name=name)
        case Reason.NOT_IN_GAME:
            pictures, text = [card, _NO], tr("We are playing without special cards today.")
        case Reason.BELONGS_ON_CENTRE:
            pictures, text = [card, _TOWARDS, art(CENTRE)], tr("That card goes in the middle.")
        case Reason.BELONGS_ON_OWN_DOOR:
            pictures = [card, _TOWARDS, Picture(seat, "shape")]
            text = tr("That card goes on one of your own doors.")
            if on_screen:
                text = tr("That card goes on one of your own lines.")
        case Reason.BELONGS_ON_OTHER_DOOR:
            pictures = [card, _TOWARDS, Picture(OTHER[seat], "shape")]
            text = tr("{name}, a lock goes on one of {other}’s doors.", name=name, other=other)
            if on_screen:
                text = tr("{name}, a lock goes on one of {other}’s lines.", name=name, other=other)
        case Reason.WRONG_CLASS:
            pictures = [card, _TOWARDS, piece(f"class-{own_class}")]
            names = {"card": _NAMES[refusal.piece], "asked": _ONE[place], "right": _ONE[own_class]}
            text = tr("{card}: is that {asked}? No, it is {right}!", **names)
        case Reason.CLASS_NOT_OPEN:
            pictures = [piece(f"class-{place}"), Picture("1F4A4")]
            text = tr(
                "The {animals} are not dancing yet. Their class card must go in the middle first.",
                animals=_ALL[place],
            )
        case Reason.LINE_LOCKED:
            pictures, text = [card, _NO, art("lock")], tr("Your line is locked. Only a key opens it.")
        case Reason.TOO_SMALL:
            behind = str(refusal.behind)
            pictures = [piece(behind), _NO, card]
            text = tr("Too small! Only a bigger animal may follow number {last}.", last=FACES[behind].number)
        case Reason.ALREADY_FED:
            pictures = [art("food"), _NO, art("food")]
            text = tr("Food is waiting there already. An animal must eat it first.")
        case Reason.NOTHING_TO_CUT:
            pictures, text = [art("cut"), _NO], tr("No animal stands there yet, so there is no line to cut.")
        case Reason.ALREADY_LOCKED:
            pictures, text = [art("lock"), _NO, art("lock")], tr("That line is locked already.")
        case Reason.NOT_LOCKED:
            pictures, text = [art("unlock"), _NO], tr("That line is not locked. Keep your key!")
        case Reason.NOTHING_TO_TAKE:
            pictures, text = [art("transfer"), _NO], tr("No animal over there would fit into your lines.")
        case Reason.CHOOSE_AN_ANIMAL:
            asked = choosing(seat, context)
            pictures, text = list(asked.pictures), asked.text
        case Reason.PLACE_STOLEN_FIRST:
            asked = placing(seat, stolen, context)
            pictures, text = list(asked.pictures), asked.text
    return Message(pictures, text, seat=seat, look="refusal")


def choosing(seat: str, context: Context) -> Message:
    name = context.names[seat]
    text = tr("{name}, choose an animal from the other side that fits, and put it in the middle.", name=name)
    if context.on_screen:
        text = tr("{name}, choose an animal with a star, and put it in the middle.", name=name)
    return Message([Picture("2B50"), _TOWARDS, art(CENTRE)], text, look="prompt")


def placing(seat: str, animal: str | None, context: Context) -> Message:
    name = context.names[seat]
    text = tr("{name}, now put the animal you took on your door, or discard it.", name=name)
    if context.on_screen:
        text = tr("{name}, now put the animal you took on your line, or discard it.", name=name)
    pictures = [*([piece(animal)] if animal else []), _TOWARDS, Picture(seat, "shape")]
    return Message(pictures, text, look="prompt")


def robbed(thief: Text) -> Message:
    return Message([art("transfer")], tr("{name} may take one of your animals.", name=thief))


def skipped(name: Text) -> Message:
    return Message([Picture("1F450")], tr("{name} has no cards left.", name=name))


def ending(seat: str, context: Context) -> Message:
    if not context.winners:
        return Message([Picture("1F3C1")], tr("No points, so nobody wins."))
    if len(context.winners) > 1:
        return Message([Picture("1F91D")], tr("You both win!"))
    if seat in context.winners:
        return Message([Picture("1F451")], tr("{name} has the most points!", name=context.names[seat]))
    return Message([Picture("1F44F")], tr("Well danced!"))


def undone(undo: MoveUndone, context: Context) -> Message:
    """The table on screen moves the cards itself. With real ones, this says what to do."""
    pictures = [Picture("undo"), *map(piece, undo.pieces)]
    if context.on_screen or not undo.pieces:
        return Message(pictures, tr("That has been taken back."), look="news")
    steps = [
        tr("{name}, pick up “{card}” again.", name=context.names[undo.turn], card=_NAMES[undo.pieces[0]])
    ]
    if undo.action == "take":
        steps.append(tr("“{card}” goes back into its line.", card=_NAMES[undo.pieces[1]]))
    if undo.drew:
        steps.append(tr("Put the card that you drew back on the deck."))
    return Message(pictures, joined(steps), look="news")

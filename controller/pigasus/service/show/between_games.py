"""What the table says and shines with no game on: joining, starting, exploring and the set-up."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from pigasus.games.base import CENTRE_PAD, Game
from pigasus.games.narrator import prompt
from pigasus.games.outcome import Outcome
from pigasus.games.registry import GAMES
from pigasus.service import notices
from pigasus.service.inventory import Inventory
from pigasus.service.ring import Ring
from pigasus.service.set_up.tagging import Tagging
from pigasus.service.set_up.walk import Walk
from pigasus.show.cues import AMBER, HERE, RIGHT, WHITE, WRONG, Light, Sound
from pigasus.show.lines import Line, Order
from pigasus.table.sightings import CENTRE
from pigasus.words import Text, joined, tr, unpunctuated

_GRADES = {"good": Light(RIGHT.colour), "weak": Light(AMBER), "dead": WRONG}
_WHO_ELSE = tr("Who else is playing?")
_PRESS = tr("Press the button to start!")


def lines(notice: Outcome, inventory: Inventory) -> Iterator[Line]:
    kind = notice.kind
    match notice:
        case notices.GameBegun():
            yield Line(kind, order=Order.INTERRUPTS, sound=Sound("card"))
        case notices.GameAbandoned() | notices.GamePutAway():
            yield Line(kind, order=Order.INTERRUPTS)
        case notices.PieceShown() if sentences := _about(notice, inventory):
            yield Line(kind, sentences[0], Order.INTERRUPTS, Sound("card"))
            yield from (Line(kind, each, Order.FOLLOWS) for each in sentences[1:])
        case notices.SeatChanged(game=game, seat=seat, names=name, change=change):
            sound = Sound("card", list(GAMES[game].seats).index(seat))
            said = {
                "joined": tr("Hello, {name}!", name=name),
                "stays": tr("{name} is in.", name=name),
                "may-leave": tr("{name} is in already. To leave, put the chip down again.", name=name),
                "left": tr("Bye-bye, {name}!", name=name),
            }[change]
            yield Line(kind, said, sound=sound, topic=f"seat {seat}")
        case notices.StartRefused(reason=reason):
            yield Line(kind, reason, sound=Sound("refused"), topic=kind)


def how_to_join(game: Game[Any], ring: Ring) -> Text:
    """The bench has no centre, so its first reader goes by the name of its pad."""
    if ring.is_bench and (pad := game.pads[CENTRE]) and pad != CENTRE_PAD:
        return tr("To join, put a chip of your colour on “{name}”.", name=pad.names)
    return tr("To join, put a chip of your colour on the centre.")


def invitation(game: Game[Any], ring: Ring, seated: int, after_game: int | None) -> dict[str, Line]:
    """What to do next, for a scene. It is said again when somebody joins or leaves."""
    has_chips, join = any(piece.seat for piece in game.pieces()), how_to_join(game, ring)
    if seated < game.fewest_players and has_chips:
        said = joined([_WHO_ELSE, join]) if seated else join
    elif seated == 1 and has_chips and after_game is None:
        said = joined([_WHO_ELSE, join, tr("Or press the button to play alone.")])
    else:
        said = _PRESS if after_game is None else tr("Press the button to play again!")
    return {f"invitation {after_game} {game.id} {seated}": prompt("invitation", said)}


def seat_lights(game: Game[Any], seated: Collection[str], places: Sequence[str]) -> dict[str, Light]:
    """The centre waits for a chip, and each seat that is taken has its share of the ring."""
    centre, *ring = places
    seats = list(game.seats)
    owners = {place: seats[n * len(seats) // len(ring)] for n, place in enumerate(ring)}
    lights = {place: Light(game.seats[seat].colour) for place, seat in owners.items() if seat in seated}
    return {centre: HERE, **lights}


def set_up_lights(step: Walk | Tagging, places: Sequence[str]) -> dict[str, Light]:
    if isinstance(step, Tagging):
        return {places[0]: HERE}
    walked = [_GRADES[grade] for grade in step.view().places]
    return dict(zip(places, [*walked, Light(WHITE, "blink")], strict=False))


def _about(shown: notices.PieceShown, inventory: Inventory) -> list[Text]:
    """What a card, or a pad with a chip on it, tells about itself."""
    piece = inventory.pieces[shown.piece]
    game = next(each for each in inventory.games_with(piece.id) if each.id == shown.game)
    game = inventory.as_laid_out(game) if shown.pad else game
    pads = {pad.id: pad for pad in game.pads if pad}
    if pad := pads.get(shown.pad or piece.pad or ""):
        told = [_sentence(pad.names), pad.about]
    elif piece.kind == "card":
        traits = piece.answers.traits if piece.answers else ()
        told = [
            _sentence(piece.names),
            *(_sentence(pads[id].names) for id in traits if id in pads),
            piece.about,
        ]
    else:
        told = []
    return [each for each in told if each]


def _sentence(names: Text) -> Text:
    return joined([unpunctuated(names), "."], "")

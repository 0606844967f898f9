"""Why Pigs refuses a command, or a move on screen."""

from collections.abc import Iterator
from contextlib import contextmanager

from pigasus.games.pigs.topic_words import TopicWords
from pigasus.words import Refused, tr

_REASONS = {
    "no-round": tr("No round is open. To correct the last one, undo its scoring first."),
    "no-animal": tr("Turn a card first."),
    "belongs-on-centre": tr("That card goes in the middle."),
    "belongs-on-trait": tr("A chip goes on one of the places in the ring."),
    "not-in-tie-break": tr("The tie-break is only for those who are level. You can watch!"),
    "has-left": tr("You have left this game."),
    "not-dealt-yet": tr("Wait for the next card."),
    "not-dealing": tr("The table does not deal in this game. Put a card on the centre."),
    "no-tie": tr("A tie-break is for players who share the win at the end."),
    "nothing-to-undo": tr("Nothing has been scored or corrected, so there is nothing to undo."),
    "not-playing": tr("That colour is not playing now. Choose another."),
    "card-free": tr("Nobody holds that place. Add a chip to it instead."),
    "card-held": tr("That place is held. Overrule the race, or remove its chip first."),
    "no-chip-left": tr("All of that player's chips are in the ring. Remove one of them first."),
    "last-player": tr("The last player cannot leave. End the game instead."),
    "game-over": tr("The game is over. Undo the last step to change it."),
}


def refused(code: str) -> Refused:
    return Refused(code, _REASONS[code])


@contextmanager
def refusing_in(words: TopicWords) -> Iterator[None]:
    """The rules know no topic, so what they refuse gets the topic's own words here."""
    try:
        yield
    except Refused as refusal:
        if refusal.code in words.refusals:
            raise Refused(refusal.code, words.refusals[refusal.code]) from None
        raise

"""What the table says to one child alone, in place of naming a winner."""

from pigasus.games.pigs.alone import Finds
from pigasus.words import Text, joined, tr


def ending(name: Text, finds: Finds, beat_the_table: bool | None) -> Text:
    """`beat_the_table` is None unless she played against it."""
    if not finds.found:
        told = tr("Nothing found this time, {name}. Try again!", name=name)
    else:
        told = tr("{name}, you found {found} of {of}!", name=name, found=finds.found, of=finds.of)
    if beat_the_table is None:
        return told
    return joined([told, tr("You beat the table!") if beat_the_table else tr("The table wins this time.")])

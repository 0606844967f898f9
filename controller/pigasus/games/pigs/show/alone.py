"""What the table says to one child alone, who has beaten nobody and is "du" or "tu"."""

from dataclasses import replace

from pigasus.games.narrator import Context
from pigasus.games.pigs.alone import Finds
from pigasus.show.lines import Message
from pigasus.words import Text, joined, tr, tr_in

_TO_ONE = {
    tr("Put your chips on the pictures!").en: tr_in("to one child", "Put your chips on the pictures!"),
    tr("Put your chips on all that fits!").en: tr_in("to one child", "Put your chips on all that fits!"),
    tr("First take all your chips back.").en: tr_in("to one child", "First take all your chips back."),
    tr("You found them all!").en: tr_in("to one child", "You found them all!"),
    tr("Then press again.").en: tr_in("to one child", "Then press again."),
    tr("I am back. Is everybody ready?").en: tr("I am back. Are you ready?"),
    tr("Well played, everybody!").en: tr("Well played!"),
}


def is_alone(context: Context) -> bool:
    return len(context.scores) == 1


def text_for(context: Context, text: Text) -> Text:
    """A sentence that is meant for everybody, in the form for as many as play."""
    return _TO_ONE.get(text.en, text) if is_alone(context) else text


def message_for(context: Context, message: Message) -> Message:
    note = text_for(context, message.note) if message.note else None
    return replace(message, text=text_for(context, message.text), note=note)


def ending(name: Text, finds: Finds, beat_the_table: bool | None) -> Text:
    """`beat_the_table` is None unless she played against it."""
    if not finds.found:
        told = tr("Nothing found this time, {name}. Try again!", name=name)
    else:
        told = tr("{name}, you found {found} of {of}!", name=name, found=finds.found, of=finds.of)
    if beat_the_table is None:
        return told
    return joined([told, tr("You beat the table!") if beat_the_table else tr("The table wins this time.")])

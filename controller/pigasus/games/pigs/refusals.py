"""Why Pigs refuses a command, or a move on screen."""

from pigasus.words import Refused

_REASONS = {
    "no-round": (
        "No round is open. To correct the last one, undo its scoring first.",
        "Gerade läuft keine Runde. Um die letzte zu ändern, nimm zuerst ihre Wertung zurück.",
    ),
    "no-animal": ("Turn an animal first.", "Deck zuerst ein Tier auf."),
    "belongs-on-centre": ("An animal goes in the middle.", "Ein Tier kommt in die Mitte."),
    "belongs-on-trait": (
        "A chip goes on one of the pictures in the ring.",
        "Ein Chip kommt auf eines der Bilder im Kreis.",
    ),
    "not-in-tie-break": (
        "The tie-break is only for those who are level. You can watch!",
        "Beim Stechen spielt nur mit, wer gleichauf liegt. Du darfst zuschauen!",
    ),
    "has-left": ("You have left this game.", "Du bist aus diesem Spiel ausgestiegen."),
    "no-tie": (
        "A tie-break is for players who share the win at the end.",
        "Ein Stechen gibt es nur, wenn am Ende mehrere gleichauf vorn liegen.",
    ),
    "nothing-to-undo": (
        "Nothing has been scored or corrected, so there is nothing to undo.",
        "Es wurde noch nichts gewertet oder berichtigt, also gibt es nichts zurückzunehmen.",
    ),
    "not-playing": (
        "That colour is not playing now. Choose another.",
        "Diese Farbe spielt gerade nicht mit. Wähle eine andere.",
    ),
    "card-free": (
        "Nobody holds that card. Add a chip to it instead.",
        "Diese Karte gehört niemandem. Leg stattdessen einen Chip dazu.",
    ),
    "card-held": (
        "That card is held. Overrule the race, or remove its chip first.",
        "Diese Karte ist besetzt. Entscheide den Wettlauf neu oder nimm zuerst den Chip weg.",
    ),
    "no-chip-left": (
        "All of that player's chips are on cards. Remove one of them first.",
        "Alle Chips dieser Farbe liegen schon auf Karten. Nimm zuerst einen weg.",
    ),
    "last-player": (
        "The last player cannot leave. End the game instead.",
        "Die letzte Person kann nicht aussteigen. Beende stattdessen das Spiel.",
    ),
    "game-over": (
        "The game is over. Undo the last step to change it.",
        "Das Spiel ist zu Ende. Nimm den letzten Schritt zurück, um es zu ändern.",
    ),
}


def refused(code: str) -> Refused:
    return Refused(code, *_REASONS[code])

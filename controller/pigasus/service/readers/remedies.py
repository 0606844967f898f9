"""What to tell a family about a reader in trouble."""

from pigasus.table.source import ReaderHealth, ReaderTrouble
from pigasus.words import Text

_MOST_NAMED = 3
_REMEDIES = {
    ReaderTrouble.DEAD: Text(
        "The reader under {pad} stopped answering. Check its cable; the other cards still work.",
        "Der Leser unter {pad} antwortet nicht mehr. Prüfe sein Kabel; die anderen Karten gehen weiter.",
    ),
    ReaderTrouble.DEAF: Text(
        "The reader under {pad} hears nothing. The table restarts it; if that does not help, replace it.",
        "Der Leser unter {pad} hört nichts. Der Tisch startet ihn neu; hilft das nicht, tausche ihn aus.",
    ),
    ReaderTrouble.NOISY: Text(
        "The reader under {pad} loses {percent} % of its replies. Move metal and cables away from it.",
        "Der Leser unter {pad} verliert {percent} % der Antworten. Halte Metall und Kabel von ihm fern.",
    ),
    ReaderTrouble.FULL: Text(
        "Too many pieces lie on {pad}, so the table cannot see new ones there. Take some away.",
        "Auf {pad} liegen zu viele Teile, darum sieht der Tisch dort keine neuen. Nimm welche weg.",
    ),
    ReaderTrouble.IRQ_CUT: Text(
        "The interrupt wire of the reader under {pad} is loose. It still works, more slowly. Check the wire.",
        "Der IRQ-Draht des Lesers unter {pad} ist lose. Er arbeitet langsamer weiter. Prüfe den Draht.",
    ),
    ReaderTrouble.BUS: Text(
        "The readers that share their wires disturb each other. Check the hub and its MISO gates.",
        "Die Leser an einer Leitung stören sich. Prüfe die Verteilerplatine und ihre MISO-Gatter.",
    ),
    ReaderTrouble.SETTING_IGNORED: Text(
        "The reader under {pad} ignores its gain setting. It works; replace it only if it misses chips.",
        "Der Leser unter {pad} übernimmt die Verstärkung nicht. Tausche ihn nur, wenn er Chips übersieht.",
    ),
    ReaderTrouble.NODE_MISSING: Text(
        "The node {node} is not connected. Check its cable and its power; the table finds it by itself.",
        "Der Knoten {node} ist nicht verbunden. Prüfe Kabel und Strom; der Tisch findet ihn von selbst.",
    ),
    ReaderTrouble.NODE_VERSION: Text(
        "The node {node} speaks another version of the protocol. Update it with: pigasus flash",
        "Der Knoten {node} spricht eine andere Protokollversion. Aktualisiere ihn mit: pigasus flash",
    ),
    ReaderTrouble.NODE_OVERFLOW: Text(
        "The node {node} could not get its reports through, and sent everything again. Check its cable.",
        "Der Knoten {node} wurde seine Meldungen nicht los und hat alles neu geschickt. Prüfe sein Kabel.",
    ),
}


def remedy(health: ReaderHealth, trouble: ReaderTrouble, pad: Text) -> Text:
    text, percent = _REMEDIES[trouble], round(health.error_rate * 100)
    return Text(
        text.en.format(pad=pad.en, node=health.node, percent=percent),
        text.de.format(pad=pad.de, node=health.node, percent=percent),
    )


def stale_firmware(nodes: list[str]) -> Text:
    names = ", ".join(nodes)
    return Text(
        f"The firmware of {names} is out of date. The table still plays, but may time chips less well. "
        "Update it with: sudo pigasus flash",
        f"Die Firmware von {names} ist veraltet. Der Tisch spielt weiter, misst aber vielleicht ungenauer. "
        "Aktualisiere sie mit: sudo pigasus flash",
    )


def by_entry(pads: list[Text]) -> Text:
    en, de = (", ".join(getattr(pad, language) for pad in pads) for language in ("en", "de"))
    if len(pads) > _MOST_NAMED:
        en, de = f"{len(pads)} places", f"{len(pads)} Plätzen"
    return Text(
        f"At {en} the table cannot see a chip come down, only come near. It plays on, and calls close races "
        "there dead heats. To find the cause, run: sudo pigasus doctor",
        f"Bei {de} sieht der Tisch nur, dass ein Chip sich nähert, nicht wann er aufsetzt. Er spielt weiter "
        "und wertet knappe Rennen dort als Gleichstand. Die Ursache findet: sudo pigasus doctor",
    )

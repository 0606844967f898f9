"""`pigasus report`: the last game, as a table script."""

from pigasus.cli.data import Data, reading
from pigasus.words import Refused, tr


def report(data: Data = None) -> None:
    """Print the last game as a table script with no names, to attach to a bug report."""
    from pigasus.report.writing import report_of

    with reading(data) as store:
        if not store.journal.history(limit=1):
            raise Refused(
                "no-game",
                tr("No game is stored here. Play one first, or name the table's folder with --data."),
            )
        print(report_of(store), end="")

"""Lets a game wait until the table has told its presentation to the end."""

from concurrent.futures import Future

from pigasus.service.game.session import GameSession
from pigasus.service.publisher import Publisher
from pigasus.service.show.player import ShowPlayer


class PresentationWaiter:
    """Gives the game its `after_presentation` command. That goes into the journal, so a report replays."""

    def __init__(self, game: GameSession, show: ShowPlayer, publisher: Publisher) -> None:
        self._game = game
        self._show = show
        self._given: tuple[str, Future[None]] | None = None
        """The moment for which the last command was given, and its answer."""
        # After the show, which has then taken up what was published.
        publisher.subscribe(lambda _: self._look())
        self._look()

    def _look(self) -> None:
        match = self._game.match
        if match is None or match.recorded or self._show.presenting:
            return
        on_its_way = self._given and self._given[0] == match.moment and not self._given[1].done()
        if not on_its_way and (name := match.game.after_presentation(match.state)):
            self._given = match.moment, self._game.command(name, {}, moment=match.moment)

"""Makes a command act once, although its request may arrive twice."""

from concurrent.futures import Future

from pigasus.store import Store

_KEY = "once"
_KEPT = 64


class OnceIds:
    """The `once` ids of the latest commands. Those that were carried out are stored, to outlast a restart."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._answers: dict[str, Future[None]] = {}

    def answer_to(self, once: str) -> Future[None] | None:
        """The answer to the earlier request with this id, if there was one."""
        if once not in self._answers and once in self._store.settings.get(_KEY, []):
            done: Future[None] = Future()
            done.set_result(None)
            return done
        return self._answers.get(once)

    def note_asked(self, once: str, answer: Future[None]) -> None:
        self._answers[once] = answer
        if len(self._answers) > _KEPT:
            del self._answers[next(iter(self._answers))]

    def note_carried_out(self, once: str) -> None:
        """Call it in the commit that stores the command's effect."""
        self._store.settings.set(_KEY, [*self._store.settings.get(_KEY, []), once][-_KEPT:])

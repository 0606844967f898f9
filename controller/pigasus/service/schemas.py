"""The parts of the API's schema that depend on which games are registered.

Each is worked out only when pydantic asks for it, so a game needs to declare nothing but its classes.
"""

from collections.abc import Iterator
from dataclasses import field, is_dataclass, make_dataclass
from typing import Any, Union, get_type_hints

from pydantic import GetPydanticSchema

from pigasus.games.outcome import Outcome
from pigasus.games.registry import GAMES


def outcome_classes(base: type[Outcome] = Outcome) -> Iterator[type[Outcome]]:
    """Every kind of outcome that has been imported: the games', the kit's and the service's own."""
    for each in base.__subclasses__():
        if is_dataclass(each) and each.__module__ != __name__:
            yield each
        yield from outcome_classes(each)


def _any_happening() -> Any:
    def published(outcome: type[Outcome]) -> type:
        added = [("n", int, field(kw_only=True)), ("game", str | None, field(kw_only=True))]
        namespace = {"__doc__": outcome.__doc__, "__module__": __name__}
        return make_dataclass(outcome.__name__, added, bases=(outcome,), namespace=namespace, frozen=True)

    return Union[tuple(map(published, list(outcome_classes())))]  # noqa: UP007


def _any_view() -> Any:
    return Union[tuple(get_type_hints(game.view)["return"] for game in GAMES.values())]  # noqa: UP007


ANY_HAPPENING = GetPydanticSchema(lambda _, handler: handler.generate_schema(_any_happening()))
ANY_VIEW = GetPydanticSchema(lambda _, handler: handler.generate_schema(_any_view()))

"""Finds the route of a request, and loads the routes that play does not need when one is first asked for."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from fastapi.concurrency import run_in_threadpool
from fastapi.routing import RouteContext, iter_route_contexts
from starlette.routing import BaseRoute, Mount

SCHEMA_PATH = "/api/openapi.json"


class RouteTable:
    """`routes` is the router's own list, to which it adds `the_rest`. It belongs to the event loop."""

    def __init__(self, routes: list[BaseRoute], the_rest: Callable[[], Sequence[BaseRoute]]) -> None:
        self._the_rest = the_rest
        self._routes = routes
        self._named = list(named_routes(routes))
        self._is_whole = False

    async def find(self, method: str, path: str) -> tuple[str, Mapping[str, str]] | None:
        """The name of the route that the router will choose, and the parameters in its path."""
        found = self._match(method, path)
        if path == SCHEMA_PATH or (found is None and path.startswith("/api/")):
            await self._load_the_rest()
            return self._match(method, path)
        return found

    def _match(self, method: str, path: str) -> tuple[str, Mapping[str, str]] | None:
        for name, route_method, route in self._named:
            if route_method == method.replace("HEAD", "GET") and (found := route.path_regex.match(path)):
                return name, found.groupdict()
        return None

    async def _load_the_rest(self) -> None:
        rest = [] if self._is_whole else await run_in_threadpool(self._the_rest)
        # Another request may have loaded them meanwhile.
        if not self._is_whole:
            self._routes += rest
            self._named = list(named_routes(self._routes))
            self._is_whole = True


def named_routes(routes: Sequence[BaseRoute]) -> Iterator[tuple[str, str, RouteContext]]:
    """Each route with its name in `RULES` and its method. Folders of files go by their first segment."""
    for route in iter_route_contexts(routes):
        if isinstance(route.original_route, Mount):
            yield f"GET /{str(route.path).split('/')[1]}/{{path}}", "GET", route
        for method in (route.methods or set()) - {"HEAD"}:
            yield f"{method} {route.path}", method, route

"""The shape of a reply that a route has already encoded."""

from typing import Generic, TypeVar

from pydantic import RootModel

Shape = TypeVar("Shape")


class Documented(RootModel[Shape], Generic[Shape], defer_build=True):
    """A `response_model` that only the API's schema reads, so pydantic does not build it at the start."""

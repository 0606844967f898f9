"""Outcomes as a tablet gets them."""

from pydantic_core import to_jsonable_python


def fields(outcome):
    """Its JSON, without the kind."""
    return {name: value for name, value in to_jsonable_python(outcome).items() if name != "kind"}

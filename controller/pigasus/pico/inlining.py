"""Removes names that a Pico does not need from a module, before it is compiled.

MicroPython looks a name up by going through all that it knows, so its start-up time grows with the square of
their number.
"""

import ast
import re
from collections import Counter

_PRIVATE_CONSTANT = re.compile(r"_[A-Z][A-Z0-9_]*")


def inlined(source: str) -> str:
    """Private whole numbers become `const`, and what is for type checkers goes. Line numbers stay."""
    module, lines = ast.parse(source), source.split("\n")
    names = [node for node in ast.walk(module) if isinstance(node, ast.Name)]
    bindings = Counter(name.id for name in names if not isinstance(name.ctx, ast.Load))
    first_lines = {name.id: name.lineno for name in sorted(names, key=lambda name: -name.lineno)}
    for statement in module.body:
        numbers, line = _numbers_assigned(statement), statement.lineno
        # A `const` holds only from its own line on, and cannot change.
        if numbers and all(bindings[name] == 1 and first_lines[name] == line for name in numbers):
            lines[line - 1] = "; ".join(f"{name} = const({value})" for name, value in numbers.items())
    return re.sub(r"(?m)^TYPE_CHECKING = False$|(?<=if )TYPE_CHECKING(?=:)", "False", "\n".join(lines))


def _numbers_assigned(statement: ast.stmt) -> dict[str, int]:
    """For `_A = 1` or `_A, _B = 1, 2` on one line. For any other statement, nothing."""
    if not isinstance(statement, ast.Assign) or len(statement.targets) > 1:
        return {}
    if isinstance(statement.targets[0], ast.Tuple) != isinstance(statement.value, ast.Tuple):
        return {}
    names, values = (
        side.elts if isinstance(side, ast.Tuple) else [side] for side in (*statement.targets, statement.value)
    )
    numbers = {
        name.id: value.value
        for name, value in zip(names, values, strict=False)
        if isinstance(name, ast.Name) and _PRIVATE_CONSTANT.fullmatch(name.id)
        if isinstance(value, ast.Constant) and type(value.value) is int
    }
    return (
        numbers
        if len(numbers) == len(names) == len(values) and statement.lineno == statement.end_lineno
        else {}
    )

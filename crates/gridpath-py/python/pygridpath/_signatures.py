"""Signatures as `help` shows them: names and defaults. The types are for type checkers, and fill a screen."""

import inspect
from collections.abc import Callable
from typing import Any


def simplify(public: Callable[..., Any]) -> None:
    """Gives a function, or each method of a class, a signature without annotations."""
    functions = vars(public).values() if inspect.isclass(public) else [public]
    for function in filter(inspect.isfunction, functions):
        signature = inspect.signature(function)
        parameters = [parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()]
        vars(function)["__signature__"] = inspect.Signature(parameters)

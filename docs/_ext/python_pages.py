"""The reference of a Python package, from the docstrings of its public names."""

import pkgutil
from importlib import import_module
from inspect import getdoc, isclass, isfunction, ismodule
from types import ModuleType

# Members that a class inherits from these are Python's, not ours.
_FOREIGN_BASES = "object, BaseException, Exception, ValueError, RuntimeError, ImportError, tuple"
# The classes that a user constructs. The arguments of the others are private.
_CONSTRUCTED = {
    "genus2kit": "Curve",
    "genus2kit.cm": "CMField Frobenius",
    "genus2kit.model": (
        "ClassicalKummer Cost CountingField Jacobian KummerLine KummerSurface PlainKummer"
    ),
    "genus2kit.params": "Decomposition Field FiniteField Mumford Parameters",
    "genus2kit.protocols": "Subgroup",
}


def _public(module: ModuleType) -> dict[str, object]:
    """Its `__all__`; without one, its modules."""
    if hasattr(module, "__all__"):
        return {name: getattr(module, name) for name in module.__all__ if name[0] != "_"}
    names = (child.name for child in pkgutil.iter_modules(module.__path__))
    return {name: import_module(f".{name}", module.__name__) for name in names if name[0] != "_"}


def _entry(module: str, name: str, value: object) -> str:
    if not (isclass(value) or isfunction(value)):
        return f".. py:data:: {name}\n\n   ``{value!r}``\n"
    if not getdoc(value):
        raise ValueError(f"The public name {name} has no docstring.")
    if isfunction(value):
        return f".. autofunction:: {name}\n"
    if issubclass(value, BaseException):
        package = module.rpartition(".")[0]
        if package and getattr(import_module(package), name, None) is value:
            return f".. py:exception:: {name}\n\n   The same as :py:exc:`{package}.{name}`.\n"
        return f".. autoexception:: {name}\n   :show-inheritance:\n"
    options = f":members:\n   :undoc-members:\n   :inherited-members: {_FOREIGN_BASES}"
    signature = "" if name in _CONSTRUCTED.get(module, "").split() else "()"
    return f".. autoclass:: {name}{signature}\n   {options}\n"


def page(name: str, underline: str = "=") -> str:
    """Functions come first, then classes and constants, and then a section for each module."""
    members = _public(import_module(name))
    modules = [value.__name__ for value in members.values() if ismodule(value)]
    others = [item for item in members.items() if not ismodule(item[1])]
    others.sort(key=lambda item: (not isfunction(item[1]), not isclass(item[1])))
    return "\n".join(
        [
            f"{name}\n{underline * len(name)}\n\n.. automodule:: {name}\n",
            *(_entry(name, *item) for item in others),
            *(page(module, "-") for module in modules),
        ]
    )

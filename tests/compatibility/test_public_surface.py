"""All that is public stays as it was recorded, and nothing becomes public by accident."""

import inspect

import pytest
from promises import SURFACES, call_promises, members, public_objects, recorded


@pytest.mark.parametrize("surface", SURFACES)
def test_the_surface_is_the_recorded_one(surface):
    today, promised = set(SURFACES[surface]()), recorded(surface)
    broken, new = ("\n".join(sorted(lines)) for lines in (promised - today, today - promised))
    assert not broken, f"An earlier release promised this, so restore it:\n{broken}"
    assert not new, f"Make this private, or run `python tests/compatibility/record.py`:\n{new}"


@pytest.mark.parametrize(
    ("later", "is_compatible"),
    [
        (lambda a, b=1, d=3, *, e=4, c=2: None, True),
        (lambda a, b=1: None, False),
        (lambda x, b=1, *, c=2: None, False),
        (lambda a, d=3, b=1, *, c=2: None, False),
        (lambda a, *, b=1, c=2: None, False),
        (lambda a, b=0, *, c=2: None, False),
        (lambda a, b=1, *, c=2, needed: None, False),
    ],
)
def test_only_a_compatible_signature_keeps_every_line(later, is_compatible):
    before, after = (
        set(call_promises("f", inspect.signature(function).parameters.values()))
        for function in (lambda a, b=1, *, c=2: None, later)
    )
    assert (before <= after) == is_compatible


def test_every_public_function_class_and_member_has_a_docstring():
    docstrings = {}
    for name, value in public_objects():
        if callable(value) and getattr(value, "__module__", "").startswith("genus2kit."):
            docstrings[name] = value.__doc__
            for member, (_, text) in members(value).items() if inspect.isclass(value) else ():
                docstrings[f"{name}.{member}"] = text or member.startswith("__")
    assert [name for name, text in docstrings.items() if not text] == []

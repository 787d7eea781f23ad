"""The weak forms for Weil descent, on FLINT's fields: making a key must not need Sage."""

from itertools import count
from math import inf, log2
from typing import Any

from ._field import FiniteField
from ._moebius import matches
from ._record import Parameters


def descending_points(parameters: Parameters) -> int:
    """Over F_p², the most branch points, 4 or 5, that a model has over F_p while the rest are not.

    It is 0 if there is no such model.
    """
    if not parameters.field.degree == 2 == parameters.genus:
        return 0
    points = _branch_points(parameters)
    return _descending(points, parameters.field.p) if len(points) == 6 else 0


def cover_bits(p: int, shared: int) -> float:
    """The cost of a logarithm on the cover of genus 9 - shared: Gaudry, Thomé, Thériault, Diem."""
    return (2 - 2 / (9 - shared)) * log2(p) if shared else inf


def descent_bits(parameters: Parameters) -> float:
    """The cost of a logarithm on a cover over F_p of genus 4 or 5, or infinity if there is none."""
    return cover_bits(parameters.field.p, descending_points(parameters))


def _branch_points(parameters: Parameters) -> list[tuple[Any, int]]:
    """The distinct ones, as (x, 1) or (1, 0), over the field where f splits."""
    from .._flint import fq_default_ctx, fq_default_poly_ctx

    field = FiniteField.of(parameters.field)
    for degree in count(2, 2):
        extension = fq_default_ctx(field.p, degree)
        i = extension(field.nonresidue).sqrt()
        f = fq_default_poly_ctx(extension)([c.x + c.y * i for c in map(field, parameters.f)])
        roots = f.roots()
        if sum(multiplicity for _, multiplicity in roots) == f.degree():
            break
    return [(x, 1) for x, _ in roots] + [(extension.one(), 0)] * (f.degree() == 5)


def _descending(points: list[tuple[Any, int]], p: int) -> int:
    """By Hilbert's theorem 90, a model is a Möbius map that takes some points to p-th powers of
    points, and whose permutation of them, done twice, undoes the p²-th power.
    """
    conjugates = [(x**p, z) for x, z in points]
    twice = [points.index((x**p, z)) for x, z in conjugates]
    return max(
        (
            len(match)
            for match in matches(points, conjugates, lambda x: tuple(map(int, x.to_list())))
            if len(match) in (4, 5)
            and all(k in match and twice[match[k]] == j for j, k in match.items())
        ),
        default=0,
    )

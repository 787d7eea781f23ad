"""The Möbius maps between two sets of six points, over FLINT's fields or Sage's."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import combinations, permutations
from typing import Any

Points = Sequence[tuple[Any, Any]]
"""Six distinct points (x : z) of the projective line."""


def matches(
    source: Points, target: Points, key: Callable[[Any], Hashable] = lambda x: x
) -> Iterator[dict[int, int]]:
    """For each map that takes three sources to targets, all that it takes so, by their indices.

    `key` makes a field element hashable.
    """

    def frame(points: Points, triple: tuple[int, ...]) -> dict[Hashable, int]:
        """Each point's index, by its cross-ratio with three of them. None stands for infinity."""

        def gap(j: int, k: int) -> Any:
            return points[j][0] * points[k][1] - points[k][0] * points[j][1]

        a, b, c = triple
        scale = gap(b, c) / gap(b, a)
        return {None if k == c else key(scale * gap(k, a) / gap(k, c)): k for k in range(6)}

    frames = [frame(target, triple) for triple in permutations(range(6), 3)]
    for triple in combinations(range(6), 3):
        first = frame(source, triple)
        for second in frames:
            yield {j: second[place] for place, j in first.items() if place in second}

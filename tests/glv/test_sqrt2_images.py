"""The public face of the map √2, against the ladder."""

import pytest
from flint import fmpz

import genus2kit as g2
from genus2kit.model import KummerSurface


@pytest.mark.parametrize("name", ["wamelen127", "wamelen128"])
def test_the_images_are_multiples_by_a_root_of_two(name):
    curve = g2.load(name)
    K, root = KummerSurface(curve), int(fmpz(2).sqrtmod(curve.r))
    P = 12345 * K.generator
    assert K.sqrt2_images(P) in [(x * P, (x - 1) * P, (x + 1) * P) for x in (root, -root)]
    assert K.sqrt2_images(K.identity) == (K.identity,) * 3


def test_another_surface_has_no_such_map():
    K = KummerSurface(g2.load("kummer127"))
    with pytest.raises(g2.BadInput, match="no recorded map"):
        K.sqrt2_images(K.generator)

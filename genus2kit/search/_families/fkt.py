"""Furukawa, Kawazoe and Takahashi's y² = x⁵ + ax: Fast Cryptography in Genus 2, section 6.2."""

from math import isqrt

from ..._flint import fmpz
from ...cm import CMField, Frobenius
from .._recipe import Recipe
from .._subgroups import Goal
from .base import JacobianFamily, Model
from .choices import Resources, member_with_order


class FurukawaKawazoeTakahashi(JacobianFamily):
    """GLV in dimension 4. The Jacobian splits over F_p⁴, and already over F_p for a square a."""

    order_divisor = 2
    choices = (*JacobianFamily.choices, "coefficient")

    def cofactors(self, p: int) -> tuple[int, int | None]:
        """(0, 0) has order 2."""
        return 2, None

    def objection(self, p: int, degree: int, goal: Goal) -> str | None:
        """Both orders are twice an odd number."""
        if p % 8 != 1:
            return "the endomorphism of y^2 = x^5 + ax is rational only if p = 1 mod 8"
        if any(side and (side.exact_cofactor or 2) % 4 == 0 for side in (goal.curve, goal.twist)):
            return "4 does not divide the order of a simple y^2 = x^5 + ax"
        return None

    def polynomials(self, field: CMField | None, p: int, degree: int) -> list[Frobenius]:
        """With p = c² + 2d² by Cornacchia's method, a non-square a gives s1 = ±4d, s2 = 8d²."""
        above, c = p, int(fmpz(p - 2).sqrtmod(p))
        while c * c > p:
            above, c = c, above % c
        d = isqrt((p - c * c) // 2)
        return [Frobenius(p, sign * 4 * d, 8 * d * d) for sign in (-1, 1)]

    def record_field(self, recipe: Recipe) -> tuple[int, int] | None:
        """Q(ζ₈), which is not primitive."""
        return 0, 1

    def model(self, recipe: Recipe, frobenius: Frobenius, resources: Resources) -> Model:
        """The least a."""
        return Model(member_with_order(recipe, frobenius, lambda x, a: x**5 + a * x, 8))

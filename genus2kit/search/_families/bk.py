"""Buhler and Koblitz's y² = x⁵ + a: Fast Cryptography in Genus 2, sections 6.2 and 8.3."""

from ...cm import CMField, Frobenius
from ...errors import NotFound
from .._recipe import Recipe
from .._subgroups import Goal
from .base import JacobianFamily, Model
from .choices import Resources, chosen_theta, member_with_order


class BuhlerKoblitz(JacobianFamily):
    """GLV in dimension 4 over F_p, and GLV/GLS in dimension 8 over F_p²."""

    degrees: tuple[int, ...] = (1, 2)
    cm_field = CMField(5, 5)  # Q(ζ₅)
    choices = (*JacobianFamily.choices, "coefficient")

    def objection(self, p: int, degree: int, goal: Goal) -> str | None:
        """Frobenius is ±1 modulo 1 - ζ₅, which is why 5 divides one order."""
        if p % 5 != 1:
            return "y^2 = x^5 + a is supersingular unless p = 1 mod 5"
        if goal.exact_cofactors and all(h % 5 for h in goal.exact_cofactors):
            return "5 divides the order of y^2 = x^5 + a or of its twist"
        return None

    def polynomials(self, field: CMField | None, p: int, degree: int) -> list[Frobenius]:
        """The ten ±ζ₅ᵏπ^degree, for the Jacobi sum π: a Weil p-number of Q(ζ₅)."""
        over_prime_field = super().polynomials(field, p, 1)
        if degree == 1:
            return over_prime_field
        squares = {
            Frobenius(p * p, f.s1**2 - 2 * f.s2, f.s2**2 - 2 * p * f.s1**2 + 2 * p * p)
            for f in over_prime_field
        }
        return sorted(squares | {f.twist() for f in squares})

    def model(self, recipe: Recipe, frobenius: Frobenius, resources: Resources) -> Model:
        """The least a."""
        return Model(member_with_order(recipe, frobenius, lambda x, a: x**5 + a, 10))


class Chameleon(BuhlerKoblitz):
    """The curves that also have a fast Kummer surface."""

    degrees = (1,)
    order_divisor = 16
    has_surface = True
    choices = (*BuhlerKoblitz.choices, "theta", "rosenhain")

    def cofactors(self, p: int) -> tuple[int, int | None]:
        """The least possible, with the factor 5 left to the twist."""
        return 16, 80

    def objection(self, p: int, degree: int, goal: Goal) -> str | None:
        """The theta constants lie in Q(ζ₂₀)."""
        if p % 20 != 1:
            return "y^2 = x^5 + a has rational theta constants only if p = 1 mod 20"
        return super().objection(p, degree, goal)

    def model(self, recipe: Recipe, frobenius: Frobenius, resources: Resources) -> Model:
        """The least a, and the cheapest theta constants."""
        f = super().model(recipe, frobenius, resources).f
        if theta := chosen_theta(recipe, f):
            return Model(f, theta)
        raise NotFound("The curve with these orders has no theta constants; try another prime.")

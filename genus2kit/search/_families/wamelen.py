"""Van Wamelen's curve with CM by Q(√(-2 + √2)): Fast Cryptography in Genus 2, section 8.5."""

from typing import Any

from ... import geometry
from ...cm import CMField, Frobenius
from ...errors import NotFound
from .._recipe import Recipe
from .._subgroups import Goal
from .base import JacobianFamily, Model
from .choices import Resources, chosen_theta, member_with_order


class VanWamelen(JacobianFamily):
    """Its squared theta constants have a = b + c + d, which makes √2 half of a doubling."""

    cm_field = CMField(4, 2)
    order_divisor = 16
    has_surface = True
    choices = (*JacobianFamily.choices, "coefficient", "theta", "rosenhain")

    def cofactors(self, p: int) -> tuple[int, int | None]:
        """The least possible: 2 is totally ramified, so 32 divides one order."""
        return 32, 16

    def objection(self, p: int, degree: int, goal: Goal) -> str | None:
        """p must split completely, and the branch points generate the real subfield of Q(ζ₁₆)."""
        if p % 16 != 1:
            return "van Wamelen's curve is ordinary with rational 2-torsion only if p = 1 mod 16"
        return None

    def model(self, recipe: Recipe, frobenius: Frobenius, resources: Resources) -> Model:
        """The cheapest model, unless the recipe chooses a multiple of van Wamelen's equation."""
        f = member_with_order(recipe, frobenius, _equation, 2)
        if theta := chosen_theta(recipe, f, lambda t: bool(t[0] == t[1] + t[2] + t[3])):
            return Model(geometry.cheapest_model(f) if recipe.coefficient is None else f, theta)
        raise NotFound("The curve has no theta constants with a = b + c + d; try another prime.")


def _equation(x: Any, a: Any) -> Any:
    return a * (-(x**5) + 3 * x**4 + 2 * x**3 - 6 * x**2 - 3 * x + 1)

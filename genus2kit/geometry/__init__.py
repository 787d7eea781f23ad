"""Invariants, models, theta constants, orders and endomorphisms of curves. These need Sage.

A curve y² = f(x) over F_p or F_p² is given by its Sage polynomial f, as Sage's curve, or as a
`Curve`. Every result is deterministic.
"""

from ._complete import complete, complete_line, rosenhain_model
from ._endomorphisms import apply_endomorphism
from ._invariants import (
    NORMALISATIONS,
    from_igusa_clebsch,
    igusa_clebsch,
    same_moduli,
    to_igusa_clebsch,
)
from ._mestre import automorphism_count, curve_from_invariants
from ._models import cheapest_model, quintic_model
from ._orders import count_orders, has_order
from ._theta import rosenhain_invariants, theta_constants
from ._twists import twist_with_order, twists

__all__ = [
    "NORMALISATIONS",
    "apply_endomorphism",
    "automorphism_count",
    "cheapest_model",
    "complete",
    "complete_line",
    "count_orders",
    "curve_from_invariants",
    "from_igusa_clebsch",
    "has_order",
    "igusa_clebsch",
    "quintic_model",
    "rosenhain_invariants",
    "rosenhain_model",
    "same_moduli",
    "theta_constants",
    "to_igusa_clebsch",
    "twist_with_order",
    "twists",
]

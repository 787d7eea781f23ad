"""Which group orders are wanted: cofactor times a prime, with conditions on each."""

from dataclasses import dataclass
from functools import lru_cache
from math import log, log2
from typing import TypeAlias

from .._flint import fmpz
from ..params import is_probable_prime

Span: TypeAlias = tuple[int, int]
"""The least and the greatest value allowed."""

MAX_COFACTOR_BITS = 48  # For a cofactor that has to be found by factoring.
ANY_COFACTOR: Span = (1, 1 << MAX_COFACTOR_BITS)
ANY_BITS: Span = (1, 1 << 13)
_TRIAL_BITS = 15  # FLINT divides by every prime of this size, and uses ECM above it.
_ECM_MARGIN = 7  # Asked for n bits, FLINT finds half of the n-bit factors; with this, nearly all.
_DESCENT_SLACK = 12  # Bits of r, so 6 bits of security.


@dataclass(frozen=True)
class Subgroup:
    """A condition on an order cofactor·r, where r is an odd prime not dividing the cofactor."""

    cofactors: Span
    bits: Span = ANY_BITS

    @property
    def exact_cofactor(self) -> int | None:
        """The cofactor, if only one is allowed."""
        return self.cofactors[0] if self.cofactors[0] == self.cofactors[1] else None

    @property
    def needs_ecm(self) -> bool:
        """Whether testing an order takes more than trial division and a primality test."""
        return not self.exact_cofactor and self.cofactors[1] > 1 << _TRIAL_BITS

    def may_fit(self, order: int) -> bool:
        """A quick test that every fitting order passes."""
        cofactor = self.exact_cofactor
        return cofactor is None or (order % cofactor == 0 and order // cofactor % 2 == 1)

    def prime_factor(self, order: int) -> int | None:
        """The r of an order that fits. Among several cofactors, it is the largest prime factor."""
        if not self.may_fit(order):
            return None
        if self.exact_cofactor:
            r = order // self.exact_cofactor
        else:
            r = _rough_part(order, max(order // self.cofactors[1], 1 << self.bits[0] - 1))
        fits = (
            self.cofactors[0] <= order // r <= self.cofactors[1]
            and self.bits[0] <= r.bit_length() <= self.bits[1]
            and 2 * order // r % r != 0
        )
        return r if fits and is_probable_prime(r) else None


def _rough_part(n: int, least: int) -> int:
    """The prime factor of n from `least` up that is left by the smaller ones, if there is one.

    Each factor found shrinks the room for others, so the effort grows by steps.
    """
    effort = _TRIAL_BITS
    while True:
        n = _without_small_factors(n, effort)
        room = (n // least).bit_length()
        if room <= max(_TRIAL_BITS, effort - _ECM_MARGIN) or is_probable_prime(n):
            return n
        effort = min(effort + 10, room + _ECM_MARGIN)


@lru_cache(maxsize=256)
def _without_small_factors(n: int, effort: int) -> int:
    return max((int(factor) for factor, _ in fmpz(n).factor_smooth(effort, 0)), default=1)


@dataclass(frozen=True)
class Goal:
    """The conditions on a curve and, unless None, on its quadratic twist."""

    curve: Subgroup
    twist: Subgroup | None = None

    @property
    def exact_cofactors(self) -> tuple[int, int] | None:
        """Both cofactors, if both are fixed."""
        ours, theirs = self.curve.exact_cofactor, self.twist and self.twist.exact_cofactor
        return (ours, theirs) if ours and theirs else None

    def prime_factors(self, order: int, twist_order: int) -> tuple[int, int | None] | None:
        """(r, the twist's r or None) if the orders fit."""
        if self.twist and not self.twist.may_fit(twist_order):
            return None
        if (r := self.curve.prime_factor(order)) is None:
            return None
        if self.twist is None:
            return r, None
        twist_r = self.twist.prime_factor(twist_order)
        return (r, twist_r) if twist_r else None


def descent_bits(p: int) -> Span:
    """The sizes of r at which rho costs a little less than index calculus does over F_p².

    The latter is put at p^(3/2)·2¹²·ln p, after section 3.1 of the GLV/GLS paper.
    """
    balanced = round(2 * (1.5 * log2(p) + 12 + log2(log(p))))
    return balanced - _DESCENT_SLACK, balanced

"""The lengths of a Kummer ladder's scalars, and how a line clamps them."""

from dataclasses import dataclass
from math import lcm

from ._record import Parameters

CLAMPING_SLACK_BITS = 6  # How much shorter than r the free part of a clamped scalar may be.


@dataclass(frozen=True)
class Clamping:
    """The scalars multiplier·(2^offset_bits + n) for 0 ≤ n < 2^free_bits. All have `bits` bits."""

    multiplier: int
    offset_bits: int
    free_bits: int

    @property
    def bits(self) -> int:
        return self.multiplier.bit_length() + self.offset_bits

    def apply(self, raw: int) -> int:
        """The scalar for a random integer. A multiplier 2^j clears j low bits; any other scales."""
        if not self.multiplier & (self.multiplier - 1):
            raw //= self.multiplier
        return self.multiplier * (1 << self.offset_bits | raw % (1 << self.free_bits))


def clamping(parameters: Parameters) -> Clamping | None:
    """The rule of a line whose cofactors are known, which gives Table 5 of Karati and Sarkar.

    A Legendre curve has all its 2-torsion, so half of an even cofactor already clears it; the
    multiplier is the least multiple of the curve's cofactor that clears the twist's too. Its power
    of two times the offset is the top bit of p, unless that would spill into a byte of which p
    itself uses at most two bits. Large cofactors leave too few scalars, and then there is no rule.
    """
    cofactor, twist_cofactor = parameters.cofactor, parameters.twist_cofactor
    if parameters.line is None or not cofactor or not twist_cofactor:
        return None
    multiplier = lcm(cofactor, twist_cofactor // 2 if twist_cofactor % 4 == 0 else twist_cofactor)
    bits, twos = parameters.field.order.bit_length(), (multiplier & -multiplier).bit_length() - 1
    offset_bits = min(bits - 1 - twos, (bits + 5) // 8 * 8 - multiplier.bit_length())
    if offset_bits < 1:
        return None
    limit = 1 << multiplier.bit_length() + offset_bits
    free_bits = min(
        offset_bits, ((limit - 1) // multiplier + 1 - (1 << offset_bits)).bit_length() - 1
    )
    if free_bits < (parameters.r or 1).bit_length() - CLAMPING_SLACK_BITS:
        return None
    return Clamping(multiplier, offset_bits, free_bits)


def order_bits(parameters: Parameters) -> int:
    """A length that holds the orders of curve and twist, from the Weil bound if need be."""
    if parameters.order and parameters.twist_order:
        return max(parameters.order, parameters.twist_order).bit_length()
    return parameters.genus * (parameters.field.order.bit_length() + 1)


def ladder_bits(parameters: Parameters) -> int:
    """The number of steps of the raw ladder: one more than r has bits, or a clamped scalar's."""
    rule = clamping(parameters)
    bits = parameters.r.bit_length() + 1 if parameters.r else order_bits(parameters)
    return max(bits, rule.bits) if rule else bits

"""Integers modulo r, in constant time."""

from __future__ import annotations

from hmac import compare_digest
from numbers import Integral
from typing import Any, NoReturn

from .._arguments import integer
from ..errors import BadInput
from ..native import Divisor, KummerPoint
from ..native._library import Output
from ..params import Parameters
from ..params._schemes import Layout


class Residues:
    """The C core's arithmetic modulo one r."""

    def __init__(self, parameters: Parameters, core: Any) -> None:
        self.layout = Layout(parameters)
        self.r = self.layout.r
        self.core = core
        self._output = Output(self.layout.scalar_bytes)

    def call(self, operation: str, *arguments: Any) -> Scalar:
        pointer, view = self._output.pair
        getattr(self.core, f"g2k_scalar_{operation}")(pointer, *arguments)
        return Scalar(self, view[:])

    def __call__(self, value: Any) -> Scalar:
        if not isinstance(value, Scalar):
            return Scalar(
                self, (integer(value) % self.r).to_bytes(self.layout.scalar_bytes, "little")
            )
        if value._residues.r != self.r:
            raise BadInput("The scalar belongs to another curve; use scalars of one subgroup.")
        return value


class Scalar:
    """An integer modulo r. A `Subgroup` makes one.

    + - * / ==, `inverse` and the multiple `k * P` run in C in constant time. An integer may be the
    other operand. Python's integers are not constant time, so neither is conversion to or from one,
    which `P * k` makes. A Kummer point is multiplied by the value below r with no subgroup test, so
    the laws modulo r fail on a point of another order, as a line's `base_point` of order 2r is.
    """

    __slots__ = ("_data", "_residues")

    def __init__(self, residues: Residues, data: bytes) -> None:
        self._residues, self._data = residues, data

    def to_bytes(self) -> bytes:
        """The value below r, little-endian."""
        return self._data

    def inverse(self) -> Scalar:
        """1/self. Raises BadInput for zero."""
        if not self:
            raise BadInput("Zero has no inverse modulo r; test the scalar first.")
        return self._residues.call("invert", self._data)

    def _with(self, operation: str, other: Any) -> Scalar:
        return self._residues.call(operation, self._data, self._residues(other)._data)

    def __add__(self, other: Any) -> Scalar:
        return self._with("add", other)

    def __sub__(self, other: Any) -> Scalar:
        return self._with("sub", other)

    def __rsub__(self, other: Any) -> Scalar:
        return self._residues(other) - self

    def __neg__(self) -> Scalar:
        return 0 - self

    def __mul__(self, other: Any) -> Any:
        if not isinstance(other, Divisor | KummerPoint):
            return self._with("mul", other)
        if other.group._parameters.r != self._residues.r:
            raise BadInput("The point belongs to another curve; use one curve.")
        if isinstance(other, Divisor):
            return self._times_divisor(other)
        group, bits = other.group, self._residues.r.bit_length()
        pointer, view = group._whole.pair
        group._mul(pointer, self._data, bits, other._data, group._number)
        return KummerPoint(group, view[:])

    def _times_divisor(self, point: Divisor) -> Divisor:
        if not point.in_subgroup():
            raise BadInput(
                "The divisor is outside the subgroup of order r; multiply by an integer."
            )
        group, bits = point.group, self._residues.r.bit_length()
        core, (pointer, view) = group._core, group._output.pair
        if group._uses_ladder:
            core.g2k_jacobian_mul_kummer(pointer, self._data, bits, point._data, group._number)
        else:
            blind = group._blind
            core.g2k_jacobian_mul_subgroup(pointer, self._data, point._data, blind, group._number)
        return Divisor(group, view[:], True)

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Scalar:
        return self._with("mul", self._residues(other).inverse())

    def __rtruediv__(self, other: Any) -> Scalar:
        return self._residues(other) / self

    def __bool__(self) -> bool:
        return not compare_digest(self._data, bytes(len(self._data)))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Scalar):
            return self._residues.r == other._residues.r and compare_digest(self._data, other._data)
        return self == self._residues(other) if isinstance(other, Integral) else NotImplemented

    __hash__ = None  # type: ignore[assignment]  # It equals every integer of its class.

    def __index__(self) -> int:
        return int.from_bytes(self._data, "little")

    def __reduce__(self) -> NoReturn:
        raise BadInput("A scalar is not pickled; store its to_bytes() on purpose.")

    def __repr__(self) -> str:
        return f"<Scalar modulo the r of {self._residues.layout.parameters.name!r}>"

"""The curve record, its file format, the catalogue, and reading mathematics as people type it."""

from ._catalogue import catalogue, load
from ._decomposition import Decomposition
from ._field import FieldElement, FiniteField
from ._format import dumps, loads, save
from ._parse import parse_element, parse_integer, parse_polynomial
from ._record import Element, Elements, Endomorphism, Field, Line, Mumford, Parameters, Surface
from ._residues import is_probable_prime

__all__ = [
    "Decomposition",
    "Element",
    "Elements",
    "Endomorphism",
    "Field",
    "FieldElement",
    "FiniteField",
    "Line",
    "Mumford",
    "Parameters",
    "Surface",
    "catalogue",
    "dumps",
    "is_probable_prime",
    "load",
    "loads",
    "parse_element",
    "parse_integer",
    "parse_polynomial",
    "save",
]

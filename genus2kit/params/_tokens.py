"""Cut typed mathematics into tokens, whether it came from a keyboard, a PDF or LaTeX."""

import re
import unicodedata
from typing import TypeAlias

from ..errors import BadInput

MAX_CHARACTERS = 50_000
MAX_INTEGER_BITS = 8192

Token: TypeAlias = int | str
"""A number, a lower-case letter, one of + - * / ^ = , ( ) [ ] { }, or FRACTION."""

FRACTION = "\\frac"

_SUPERSCRIPTS = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻]+")
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        ("[\u00ad\u200b-\u200d\u2060\ufeff]", ""),  # Invisible characters.
        ("[\u2010-\u2015\u2212]", "-"),
        (r"\*\*|ˆ", "^"),
        (r"[×·⋅∗∙]|\\(?:cdot|times|ast)(?![a-z])", "*"),
        ("[÷∕⁄]", "/"),
        (":=", "="),
        (r"\\\\|\\\r?\n", "\n"),  # A line break of LaTeX, or a line continued.
        (r"\\[dt]frac", r"\\frac"),
        (r"\\(?:math|text)(?:tt|rm|bf|it|sf)(?![a-z])", " "),  # Fonts; their braces only group.
        (r"\{,\}|\\[,;:! ()\[\]]|\\(?:left|right|[bB]igg?[lr]?|q?quad)(?![a-z])|[$&~]", " "),
    ]
]
_GROUPED = r"[0-9]{1,3}(?:,[0-9]{3})+"
_GROUPED_ITEM = re.compile(  # Its commas have no space, beside one that has: as in 1,234, 5.
    rf"(?<![0-9,]){_GROUPED}(?=, )|(?:(?<=, )|(?<=, -)){_GROUPED}(?!,?[0-9])"
)
_SEPARATOR = re.compile(r"[\s_']+")
_TOKEN = re.compile(
    r"0x(?P<hex>[0-9a-f]+(?:[\s_']+[0-9a-f]+)*)"
    r"|(?P<decimal>[0-9]+(?:[\s_']+[0-9]+)*)"
    r"|(?P<symbol>\\frac|[a-z+\-*/^=,()\[\]{}])"
    r"|(?P<other>\S)"
)


def quoted(text: object, width: int = 48) -> str:
    """A user's text, shortened and escaped for a one-line message."""
    text = str(text)
    return repr(text if len(text) <= width else f"{text[: width - 13]}...{text[-10:]}")


def unreadable(text: str, reason: str) -> BadInput:
    """The error for a text, given the cause and the remedy."""
    return BadInput(f"Cannot read {quoted(text)}: {reason}.")


def tokens(text: str) -> list[Token]:
    """The tokens of a text. A closing full stop or semicolon is dropped."""
    if len(text) > MAX_CHARACTERS:
        raise unreadable(text, f"it is too long; the limit is {MAX_CHARACTERS} characters")
    if re.search("[¼-¾⅐-⅞₀-₉]", text):  # NFKC would join these to the digits before them.
        raise unreadable(text, "it has a subscript or a fraction sign; write numbers as in 1/2")
    plain = _SUPERSCRIPTS.sub(r"^(\g<0>)", text.replace("ˆ", "^"))
    plain = unicodedata.normalize("NFKC", plain)
    for pattern, replacement in _SPELLINGS:
        plain = pattern.sub(replacement, plain)
    plain = plain.lower().strip()
    if item := _GROUPED_ITEM.search(plain):
        raise unreadable(
            text, f"{quoted(item[0])} may be one number or several; drop its commas, or add spaces"
        )
    found: list[Token] = []
    for match in _TOKEN.finditer(plain[:-1] if plain.endswith((".", ";")) else plain):
        if match["symbol"]:
            found.append(match["symbol"])
        elif match["other"] == ".":
            raise unreadable(text, "it has a decimal point; write exact integers or fractions")
        elif match["other"]:
            raise unreadable(text, f"{match['other']!r} has no meaning here; remove it")
        else:
            digits = match["hex"] or match["decimal"]
            if not _is_one_number(digits, is_exponent=found[-1:] == ["^"]):
                raise unreadable(
                    text, f"{quoted(digits)} may be one number or several; join or separate them"
                )
            digits = _SEPARATOR.sub("", digits)
            if len(digits) * (4 if match["hex"] else 3.32) > MAX_INTEGER_BITS:
                raise unreadable(text, f"a number is past the limit of {MAX_INTEGER_BITS} bits")
            found.append(int(digits, 16 if match["hex"] else 10))
    return found


def _is_one_number(digits: str, is_exponent: bool) -> bool:
    """Digits apart are one number if they are grouped evenly, or are a long number broken up."""
    sizes = [len(group) for group in digits.split()]
    if len(sizes) == 1:
        return True
    size = max(sizes)
    even = size >= 3 and all(inner == size for inner in sizes[1:-1]) and size in sizes[:2]
    return not is_exponent and (even or sum(sizes) >= 16)

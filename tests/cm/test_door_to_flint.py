"""A full Sage makes the symbols of its own FLINT global. python-flint must not call those."""

import subprocess
import sys

import pytest

from support import unavailable

OTHER_FLINT = """
char flint_version[] = "0";
int fmpz_is_probabprime(const void *n) { return 0; }
"""


@pytest.mark.unsanitized  # ASan refuses RTLD_DEEPBIND.
@pytest.mark.parametrize(("first", "answer"), [("genus2kit", "True"), ("flint", "False")])
def test_another_flint_in_the_process_is_passed_over(first, answer, tmp_path):
    """The second case goes round the door, to show that the other FLINT can be reached."""
    if sys.platform != "linux":
        unavailable("only Linux has one namespace for symbols")
    other = tmp_path / "other.so"
    build = ["cc", "-shared", "-fPIC", "-x", "c", "-", "-o", other]
    subprocess.run(build, input=OTHER_FLINT, text=True, check=True)
    program = (
        f"import ctypes, sys; ctypes.CDLL(sys.argv[1], ctypes.RTLD_GLOBAL); import {first}\n"
        "from genus2kit.params import is_probable_prime; print(is_probable_prime(2**127 - 1))"
    )
    output = subprocess.check_output([sys.executable, "-c", program, other], text=True)
    assert output.strip() == answer

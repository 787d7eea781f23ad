"""What the release wheel promises, run where it alone is installed and the PATH is empty."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np

import genus2kit as g2
from genus2kit.protocols import Subgroup, dh, qdsa, schnorr

A, B = 2**200 + 1, 3**120


def check_kummer(kummer):
    assert A * (B * kummer.generator) == B * (A * kummer.generator) != kummer.generator
    scalar = bytes(range(kummer.scalar_bytes))
    point = kummer.scalarmult_base(scalar)
    rows = (np.frombuffer(row * 9, np.uint8).reshape(9, -1) for row in (scalar, point))
    assert bytes(kummer.scalarmult_batch(*rows)[8]) == kummer.scalarmult(scalar, point)


def check_jacobian(jacobian):
    assert jacobian.mul_base(A) + B * jacobian.generator == (A + B) * jacobian.generator
    group = Subgroup(jacobian)
    point = group.hash_to_element(b"message", domain=b"test")
    assert group.decode(group.encode(point)) == point


def check_curve(curve):
    schemes = []
    if curve.genus == 1 or curve.parameters.kummer:
        for backend in curve.backends:
            check_kummer(curve.kummer(backend))
        schemes.append(qdsa)
    if curve.genus == 2:
        check_jacobian(curve.jacobian())
        schemes.append(schnorr)
    alice, bob = dh.PrivateKey.generate(curve), dh.PrivateKey.generate(curve)
    assert alice.exchange(bob.public_key()) == bob.exchange(alice.public_key())
    for scheme in schemes:
        key = scheme.PrivateKey.generate(curve)
        key.public_key().verify(key.sign(b"message"), b"message")


def command(line, status=0):
    program = Path(sys.executable).with_name("genus2kit")
    done = subprocess.run([program, *line.split()], capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stderr if status else done.stdout


def check_commands():
    assert "kummer127" in command("list")
    assert "2^127-1" in command("show kummer127")
    assert "#define" in command("header kummer127")
    assert "portable" in command("bench kl2519")
    for name, target in ("kummer127", "avr"), ("bk61e2", "x86-64"), ("kl2519", "portable"):
        command(f"export {name} --target {target} -o {name}")
        assert Path(name, "test", "selftest.c").is_file()
    assert "genus2kit[sage]" in command("verify kummer127", status=2)


if __name__ == "__main__":
    assert not find_spec("sage") and Path(g2.__file__).is_relative_to(sys.prefix)
    assert Path(g2.__file__).with_name("py.typed").is_file()
    for name in g2.catalogue():
        check_curve(g2.load(name))
    check_commands()
    print(len(g2.catalogue()), "curves")

"""A curve that came through `import` is served by the C core and the protocols like any other."""

import pytest

from genus2kit import load
from genus2kit.errors import BadInput
from genus2kit.geometry._forms import substitute
from genus2kit.model import Jacobian
from genus2kit.protocols import dh, schnorr
from genus2kit.workflows import import_curve
from support import paper_curves, run
from toys import published


def disguised(kind):
    """generic127, which has no endomorphism to help, as [f, h]."""
    f = published("generic127")[1]
    x = f.parent().gen()
    if kind == "not monic":
        return [f(3 * x + 1), 0 * x]
    h = x**2 + 5 if kind == "with h" else x**3 + x + 1
    return [(f if kind == "with h" else substitute(f, (1, 2, 3, 5))) - h**2 / 4, h]


def assert_multiplies(curve):
    ours, theirs = curve.jacobian(), Jacobian(curve)
    assert ours.backend != "model"
    divisor = theirs.random_element(1)
    assert (3**100 * ours.divisor(*divisor.mumford)).mumford == (3**100 * divisor).mumford


@pytest.mark.parametrize(
    "kind", ["sextic", *(pytest.param(k, marks=pytest.mark.slow) for k in ("not monic", "with h"))]
)
def test_header_jacobian_and_protocols(kind, tmp_path):
    entry, path = paper_curves()["generic127"], tmp_path / "mine.json"
    imported = import_curve(disguised(kind), prime=entry["p"], order=entry["order"], name="*/ x")
    path.write_text(imported.to_json())
    header = run("header", path)
    assert header.status == 0 and "*/ x" not in header.stdout
    curve = load(path)
    assert_multiplies(curve)
    alice, bob = (dh.PrivateKey.generate(curve) for _ in range(2))
    assert alice.exchange(bob.public_key()) == bob.exchange(alice.public_key())
    key = schnorr.PrivateKey.generate(curve)
    key.public_key().verify(key.sign(b"message"), b"message")


@pytest.mark.slow
def test_an_unknown_order_gives_a_group_and_no_keys(tmp_path):
    curve, path = import_curve("y^2 + xy = 7x^5 + 3x + 1", prime="2^89-1"), tmp_path / "mine.json"
    path.write_text(curve.to_json())
    assert curve.order is None and run("header", path).status == 0
    assert_multiplies(curve)
    for protocol in dh, schnorr:
        with pytest.raises(BadInput, match="import it with its order"):
            protocol.PrivateKey.generate(curve, toy=True)

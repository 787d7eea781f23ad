"""Echidna's and CMH's files, stores, and the shipped table."""

import bz2
import json
import runpy

import pytest

from genus2kit import sagemath
from genus2kit.cm import (
    CMField,
    _analytic,
    _formats,
    _sources,
    class_polynomials,
    curves,
    frobenius_polynomials,
    read_class_polynomials,
)
from genus2kit.cm._polynomials import union
from genus2kit.errors import BadInput, CheckFailed
from support import ROOT, outside, refused, run
from toys import field as finite_field

FIELD = CMField(7, 11)
NAME = "IgusaLIX/0000000005/igusa.000007.00000011.dbz"


def shipped_lines(field=FIELD):
    return bz2.decompress(_sources.echidna_path(_sources.TABLE, field).read_bytes()).split()


def stored(folder, content, name=NAME):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def cmh_text(field, number, normalisation, reflex_square, orbits=slice(None)):
    """A .pol file, from PARI's factors of the rational polynomials over Q(w)."""
    pari = sagemath.pari
    (triple,) = _analytic.compute(field, normalisation)
    H, *hats = (pari.Polrev([pari(str(c)) for c in f.coeffs()]) for f in triple)
    modulus = pari(f"'y^2 - {reflex_square}")
    factors = []
    for factor in pari.nffactor(modulus, H)[0]:
        conjugate = factor.liftall().subst("y", -pari("'y")) * pari.Mod(1, modulus)
        if conjugate / conjugate.pollead() not in factors:
            factors.append(factor / factor.pollead())
    factors = factors[orbits]
    lines = ["42006", f"{field.D} {field.A} {field.B}", "1 1 1", len(factors), number]
    for index, factor in enumerate(factors):
        n = int(factor.poldegree())
        lines.append(f"{n} {n}")
        parts = [factor, *((pari.Mod(hat, factor) / (H / factor)).lift() for hat in hats)]
        for position, f in enumerate(parts):
            pairs = [c.Vecrev(2) for c in f.liftall().Vecrev(n + (position == 0))]
            denominator = pari.lcm([c.denominator() for pair in pairs for c in pair])
            powers = [f"{p} {e}" for p, e in zip(*denominator.factor(), strict=True)]
            lines += [f"{index} {position} {len(pairs) - 1}", " ".join([str(len(powers)), *powers])]
            lines += [f"{a * denominator} {b * denominator}" for a, b in pairs]
    return "".join(f"{line}\n" for line in lines).encode()


def test_the_command_adds_echidnas_file_and_reads_it_back(tmp_path):
    expected = outside("class_polynomials")["not_outside_computed_here"]["lix_5_7_11"]
    first = run("classpoly", "28,176", "--store", tmp_path / "new", "--json")
    assert bz2.decompress((tmp_path / "new" / NAME).read_bytes()).decode().split("\n") == [
        *expected,
        "",
    ]
    for store in (tmp_path / "new", tmp_path / "new" / "IgusaLIX"):
        assert run("classpoly", "7,11", "--store", store, "--json").stdout == first.stdout
    assert json.loads(first.stdout)["field"] == [5, 7, 11]
    assert len(list(tmp_path.rglob("*.dbz"))) == 1


def test_files_have_one_block_for_each_galois_orbit():
    assert shipped_lines(CMField(5, 5)) == b"1 1 0 1 0 1 0 1".split()
    path = _sources.echidna_path(_sources.TABLE, CMField(15, 45))
    _, orbits = _formats.read(path, CMField(15, 45))
    assert [orbit[0].degree() for orbit in orbits] == [2, 2]
    assert [union(orbits)] == _analytic.compute(CMField(15, 45), "echidna")


@pytest.mark.parametrize(
    "encode",
    [
        lambda lines: b"\n".join(lines),
        lambda lines: b"\xef\xbb\xbf" + b" \r\n".join(lines) + b"\r\n\r\n",
        lambda lines: b"\n".join(lines).decode().encode("utf-16"),
        lambda lines: b"\n".join(line[:9] + b"\\\n" * (len(line) > 9) + line[9:] for line in lines),
        lambda lines: b"".join(bz2.compress(line + b"\n") for line in lines),
        lambda lines: b"\n".join(lines[:2] + [b"%d" % -int(n) for n in lines[2:7]] + lines[7:11]
            + [b"-" + lines[11]] + lines[12:16] + [b"-" + lines[16]]),
    ],
)  # fmt: skip
def test_other_spellings_of_a_file_mean_the_same(tmp_path, encode):
    polynomials = read_class_polynomials(stored(tmp_path, encode(shipped_lines())), FIELD)
    assert [polynomials._triple] == _analytic.compute(FIELD, "echidna")


def test_a_wrong_digit_on_any_line_is_found(tmp_path):
    for field in (FIELD, CMField(15, 45)):
        lines = shipped_lines(field)
        for k, line in enumerate(lines):
            wrong = [*lines[:k], b"%d" % (int(line) + 1), *lines[k + 1 :]]
            with pytest.raises((BadInput, CheckFailed), match=r"igusa\.000007"):
                read_class_polynomials(stored(tmp_path, b"\n".join(wrong)), field)


def test_a_repeated_orbit_is_found(tmp_path):
    lines = shipped_lines(CMField(15, 45))
    with pytest.raises(CheckFailed, match="not the CM points"):
        read_class_polynomials(
            stored(tmp_path, b"\n".join(lines[:11] + lines[1:11])), CMField(15, 45)
        )


@pytest.mark.parametrize(
    ("damage", "cause", "status"),
    [
        (lambda text: b"", "ends too early", 2),
        (lambda text: bz2.compress(text)[:-9], "cut short", 2),
        (lambda text: bz2.compress(text[:-30]), "ends too early", 2),
        (lambda text: text[:-2], "no curve", 1),
        (lambda text: text + b"\n1", "goes on", 2),
        (lambda text: text.replace(b"2401", b"24e1", 1), "line 7 has '24e1'", 2),
        (lambda text: text.replace(b"2401", b"0"), "is zero", 2),
        (lambda text: b"1\n99999999999\n1\n", "degree", 2),
        (lambda text: b"\xff\x80" * 9, "neither", 2),
        (lambda text: bz2.compress(b"0" * 2_000_000), "unpacks to more", 2),
        (lambda text: b"\n".join(shipped_lines(CMField(50, 61))), "no curve", 1),
        (lambda text: b"1\n5 10 20\n1 1 1\n1\n2\n", r"for the field [10,20]", 2),
        (lambda text: b"1\n5 7 11\n1 1 1\n1\n2\n1 2\n0 0 2\n1 3 99999999999\n", "exponent", 2),
    ],
)
def test_a_damaged_file_is_named_and_left_alone(tmp_path, damage, cause, status):
    content = damage(b"\n".join(shipped_lines()))
    path = stored(tmp_path, content)
    message = refused("classpoly", "7,11", "--store", tmp_path, status=status)
    assert cause in message and str(path) in message
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("number", "normalisation"), [(0, "absolute"), (1, "echidna"), (2, "streng")]
)
def test_cmh_files_give_the_rational_polynomials(tmp_path, number, normalisation):
    for field, square in ((FIELD, 11), (CMField(7, 5), 5), (CMField(15, 45), 5)):
        text = cmh_text(field, number, normalisation, square)
        path = stored(tmp_path, text.replace(b"\n", (b"\n", b"\r", b"\r\n")[number]), "any.pol")
        polynomials = read_class_polynomials(path, field)
        assert polynomials.normalisation == normalisation
        assert [polynomials._triple] == _analytic.compute(field, normalisation)


@pytest.mark.parametrize("name", ["5_7_11.pol", NAME.replace("LIX", "CMH")])
def test_a_stores_file_comes_before_any_computation(tmp_path, monkeypatch, name):
    expected, base = class_polynomials(FIELD), finite_field(37)
    frobenius = frobenius_polynomials(FIELD, 37)[0]
    expected_curves = list(curves(FIELD, frobenius, base))
    stored(tmp_path, cmh_text(FIELD, 2, "streng", 11), name)
    monkeypatch.setattr(_sources, "_computed", None)
    monkeypatch.setattr(_sources, "TABLE", tmp_path / "absent")
    assert class_polynomials(FIELD, store=tmp_path) == expected
    assert list(curves(FIELD, frobenius, base, store=tmp_path)) == expected_curves != []


def test_missing_orbits_are_computed(tmp_path):
    field = CMField(7, 5)
    path = stored(tmp_path, cmh_text(field, 2, "streng", 5, slice(1)), "29_7_5.pol")
    assert read_class_polynomials(path, field).degree == 2
    assert class_polynomials(field, store=tmp_path).degree == 4


def test_a_store_that_is_a_file_is_refused(tmp_path):
    assert "store" in refused("classpoly", "7,11", "--store", stored(tmp_path, b"", "file"))


def test_the_table_holds_the_scripts_fields_in_ten_megabytes():
    fields = runpy.run_path(str(ROOT / "scripts" / "class_polynomial_table.py"))["table_fields"]()
    paths = sorted(_sources.TABLE.rglob("*.dbz"))
    assert paths == sorted(_sources.echidna_path(_sources.TABLE, field) for field in fields)
    assert sum(path.stat().st_size for path in paths) < 10**7
    for field in fields[::80]:
        orbits = _analytic.compute(field, "echidna", by_orbit=True)
        assert bz2.decompress(_formats.echidna_bytes(orbits)).split() == shipped_lines(field)


@pytest.mark.slow
def test_every_file_of_the_table_passes_the_checks():
    for path in _sources.TABLE.rglob("*.dbz"):
        field = CMField(*map(int, path.name.split(".")[1:3]))
        assert read_class_polynomials(path, field).degree == field.degree

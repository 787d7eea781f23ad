"""What a notebook shows of points, divisors, curves and reports."""

from dataclasses import replace

import pytest

import genus2kit as g2
from genus2kit import cm, model, sagemath
from genus2kit._typesetting import html_formula
from genus2kit.audit import Check, Report
from genus2kit.params import Field
from genus2kit.search import find_orders


def test_a_divisor_and_a_point_are_typeset():
    D = model.Jacobian([1, 3, 0, 0, 0, 1], field=Field(31)).from_points((0, 1))
    assert (5 * D)._repr_latex_() == r"$\displaystyle (x^{2} + 29\,x + 16,\; 12\,x + 16)$"
    s, t = sagemath.PolynomialRing(sagemath.QQ, "t1,theta_0").gens()
    P = model.KummerLine([s, t]).point([s + 1, t**12 + 2])
    assert P._latex_() == r"(1 : \frac{\mathit{theta\_0}^{12} + 2}{t_{1} + 1})"


def test_a_long_point_is_broken_between_coordinates_and_loses_no_digit():
    P = g2.load("kummer127").kummer().generator
    one, y, z, t = P.coordinates
    assert P._latex_() == (
        rf"\begin{{array}}{{l}} ({one} : {y} : {z} : \\ \phantom{{(}}{t}) \end{{array}}"
    )


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("(2^63-27443)*2^64+1", "(2<sup>63</sup> − 27443)·2<sup>64</sup> + 1"),
        ("-3*x^2 - (1 + 2*i)*x", "−3&thinsp;x<sup>2</sup> − (1 + 2&thinsp;i)&thinsp;x"),
        ("2^124.8 steps over F_p.", "2<sup>124.8</sup> steps over F<sub>p</sub>."),
        ("p-rank, regen --check", "p-rank, regen --check"),
        ("<b>&", "&lt;b&gt;&amp;"),
    ],
)
def test_formulas_in_html(text, html):
    assert html_formula(text) == html


def test_a_users_text_is_neither_markup_nor_mathematics():
    name = r"<i>$\href{x}{y}$ 2^3*x"
    curve = g2.load(replace(g2.load("kl2519").parameters, name=name))
    report = Report(name, (Check("<i>", "security", "fail", "<i>"),))
    for html in curve._repr_html_(), report._repr_html_():
        assert r"&lt;i&gt;$\href{x}{y}$ 2^3*x" in html and "<i>" not in html
        assert html.count("mathjax_ignore") == html.count("<table") + html.count("<p")


def test_hits_make_one_table():
    hits = find_orders("kummer", "2^128-c", field=(25, 155), first_c=34000, count=2)
    html = hits._repr_html_()
    assert isinstance(hits, list) and html.count("<table") == 1 and html.count("<tr>") == 3
    assert "2<sup>128</sup> − 34827" in html and "16 · prime of 252 bits" in html


def test_frobenius_keeps_its_signs():
    assert cm.Frobenius(31, -13, 97)._repr_latex_() == r"$x^4 +13\,(x^3 + qx) +97\,x^2 + q^2$"

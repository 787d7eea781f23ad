"""genus2kit search"""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .._files import write_atomically
from ..errors import BadInput
from ._common import JsonFlag, OutputOption, check_writable, print_json, warn
from ._progress import progress_display

if TYPE_CHECKING:
    from ..search import Orders, Result


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


def command(
    family: Annotated[
        str,
        typer.Argument(
            metavar="FAMILY", help="kummer, generic, bk, fkt, chameleon, wamelen, line."
        ),
    ],
    prime: Annotated[str, _option("P", "One prime, or a shape in c such as '2^128-c'.")],
    field: Annotated[
        str | None, _option("A,B", "The CM field x^4+Ax^2+B. Without it, fields are searched.")
    ] = None,
    degree: Annotated[int, _option("1|2", "1 for F_p (the default), 2 for F_p^2.")] = 1,
    output: OutputOption = None,
    build: Annotated[
        bool, typer.Option("--build", help="Compile the C core for the curve, test and time it.")
    ] = False,
    cofactor: Annotated[
        str | None, _option("H", "The curve's cofactor, or LOW..HIGH. Default: the least possible.")
    ] = None,
    twist_cofactor: Annotated[
        str | None, _option("H", "The twist's cofactor, LOW..HIGH, or any.")
    ] = None,
    subgroup_bits: Annotated[
        str | None, _option("N", "The size of r, LOW..HIGH, or descent to match Weil descent.")
    ] = None,
    sextic: Annotated[
        bool, typer.Option("--sextic", help="Accept curves with no model of degree 5.")
    ] = False,
    first_c: Annotated[str, _option("C", "The c to begin with.")] = "0",
    last_c: Annotated[str | None, _option("C", "The c to end with.")] = None,
    max_class_number: Annotated[int | None, _option("H", "Pass over costlier fields.")] = None,
    count: Annotated[int, _option("N", "How many results. With -o, the files are numbered.")] = 1,
    seconds: Annotated[float | None, _option("S", "Give up after this long.")] = None,
    orders_only: Annotated[
        bool, typer.Option("--orders-only", help="Stop at the group orders: build no curve.")
    ] = False,
    as_json: JsonFlag = False,
    name: Annotated[str | None, _option("NAME", "The name in the curve file.")] = None,
    store: Annotated[
        Path | None, _option("DIR", "Class polynomials of your own, in Echidna's layout.")
    ] = None,
    jobs: Annotated[int | None, _option("N", "Processes. Default: one for each CPU.")] = None,
    scheduler: Annotated[str | None, _option("URL", "Search on this Dask cluster.")] = None,
    checkpoint: Annotated[
        Path | None, _option("FILE", "Keep the checkpoint here instead of in the cache.")
    ] = None,
) -> None:
    """Find a secure curve over a prime, and verify it. An interrupted search resumes by itself."""
    from ..search import find_curves, find_orders

    if str(output) == "-":
        output, as_json = None, True
    check_writable(output)
    if orders_only and build:
        raise BadInput("--build needs a curve, and --orders-only stops before it; drop one.")
    if output and checkpoint and output.resolve() == checkpoint.resolve():
        raise BadInput("The result would overwrite the checkpoint; name two files.")
    with progress_display() as progress:
        options: dict[str, Any] = {
            "field": field,
            "degree": degree,
            "cofactor": cofactor,
            "twist_cofactor": twist_cofactor,
            "subgroup_bits": subgroup_bits,
            "sextic": sextic,
            "first_c": first_c,
            "last_c": last_c,
            "max_class_number": max_class_number,
            "count": count,
            "seconds": seconds,
            "jobs": jobs,
            "scheduler": scheduler,
            "checkpoint": checkpoint or True,
            "progress": progress,
        }
        orders = find_orders(family, prime, **options) if orders_only else []
        results = [] if orders else find_curves(family, prime, store=store, name=name, **options)
    if (found := len(orders or results)) < count:
        warn(f"Only {found} of {count} results came before the candidates or the time ran out.")
    if orders:
        _print_orders(orders, as_json, output)
    else:
        _print_curves(results, count > 1, as_json, output)
    for result in results if build else ():
        from ..workflows import demonstrate

        with progress_display() as progress:
            demonstration = demonstrate(result.curve, progress=progress)
        print(f"\n{demonstration}", file=sys.stderr if as_json else sys.stdout)


def _print_orders(orders: list["Orders"], as_json: bool, output: Path | None) -> None:
    text = json.dumps([json.loads(hit.to_json()) for hit in orders], indent=2)
    if output:
        write_atomically(output, f"{text}\n")
    print(text if as_json else "\n".join(map(str, orders)))


def _print_curves(
    results: list["Result"], several: bool, as_json: bool, output: Path | None
) -> None:
    for number, result in enumerate(results, 1):
        if output:
            result.curve.save(output.with_stem(f"{output.stem}-{number}") if several else output)
        if result.report.weak:
            warn(f"Warning: {result.report.summary}")
    if as_json:
        documents = [json.loads(result.curve.to_json()) for result in results]
        print_json(documents if several else documents[0])
    else:
        print(*results, sep="\n\n", flush=True)

"""genus2kit header"""

from typing import Annotated

import typer

from ._common import CurveArgument, OutputOption, write_result


def command(
    curve: CurveArgument,
    target: Annotated[
        str | None,
        typer.Option(metavar="T", help="As for export. The default suits this machine."),
    ] = None,
    output: OutputOption = None,
) -> None:
    """Generate the C header that fits the core to a curve."""
    from ..emit import header

    write_result(header(curve, target), output)

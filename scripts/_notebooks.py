"""Run the notebooks that are named, or all, and store their outputs in a repeatable form."""

import base64
import io
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from PIL import Image
from traitlets.config import Config

from genus2kit._files import write_atomically

FOLDER = Path(__file__).resolve().parent.parent / "notebooks"
NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))
TIMING = "timing"  # The tag of cells that are stored unrun: figures stand in docs/benchmarks.md.


def read(path):
    return nbformat.read(path, as_version=4)


def execute(notebook, kernel="python3", timings=False):
    """Run a notebook in a new kernel and a scratch folder, and replace its outputs."""
    for cell in code_cells(notebook):
        cell.outputs, cell.execution_count = [], None
    with TemporaryDirectory(prefix="genus2kit-") as folder:
        shutil.copy(FOLDER / "presentation.py", folder)
        NotebookClient(
            notebook,
            kernel_name=kernel,
            config=Config(KernelManager={"transport": "ipc", "ip": f"{folder}/kernel"}),
            timeout=600,
            record_timing=False,
            coalesce_streams=True,
            skip_cells_with_tag="" if timings else TIMING,
            resources={"metadata": {"path": folder}},
        ).execute()
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    }
    for cell in code_cells(notebook):
        cell.outputs = [output for output in cell.outputs if not is_finished_bar(output)]
        for output in cell.outputs:
            if "image/png" in output.get("data", ()):
                output.data["image/png"] = with_palette(output.data["image/png"])
    return notebook


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def is_finished_bar(output):
    return output.output_type == "display_data" and not any(output.data.values())


def with_palette(png):
    """A plot in base 64, at a third of the size."""
    image, smaller = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB"), io.BytesIO()
    image.quantize(method=Image.Quantize.MAXCOVERAGE).save(smaller, "PNG", optimize=True)
    return base64.b64encode(smaller.getvalue()).decode()


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or NOTEBOOKS):
        try:
            write_atomically(path, nbformat.writes(execute(read(path))) + "\n")
        except (OSError, ValueError, CellExecutionError) as error:
            sys.exit(f"genus2kit: Cannot refresh {path}: {error}")
        print(f"Refreshed {path.name}.", file=sys.stderr)

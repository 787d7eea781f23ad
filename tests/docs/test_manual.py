"""The manual builds, and shows all of the public interface."""

import re
import socket
from importlib import import_module

import pytest
from sphinx.cmd.build import build_main
from sphinx.util.inventory import InventoryFile

from support import ROOT


def public_python_names():
    """Less the errors, which other packages export, and Sage's own names."""
    for path in ROOT.glob("genus2kit/**/*.py"):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        if "._" not in module and module not in ("genus2kit.errors", "genus2kit.sagemath"):
            names = getattr(import_module(module), "__all__", [])
            yield from (f"{module}.{name}" for name in names if not name.startswith("_"))


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")  # Of Sphinx, to its extensions.
def test_the_manual_builds_with_no_warning_and_no_network(tmp_path, monkeypatch):
    def refuse(*arguments, **keywords):
        pytest.fail("The build asked for the network.")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    assert build_main(["--quiet", "--fail-on-warning", str(ROOT / "docs"), str(tmp_path)]) == 0

    inventory = InventoryFile.loads((tmp_path / "objects.inv").read_bytes(), uri="").data
    documented = {name for names in inventory.values() for name in names}
    header = (ROOT / "cext" / "include" / "genus2kit.h").read_text(encoding="utf-8")
    c_functions = set(re.findall(r"\b(g2k_\w+)\(", header))
    assert c_functions and not c_functions - documented
    assert not set(public_python_names()) - documented
    assert "Checkpoints" in (tmp_path / "generated" / "searching.html").read_text(encoding="utf-8")
    assert (tmp_path / "source" / "cext" / "include" / "genus2kit.h.html").is_file()

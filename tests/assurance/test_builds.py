"""The builds that the checkers do not see for themselves: an export's, and the emulated `ifma`."""

import json
import os
import shlex
import subprocess
from dataclasses import replace

import pytest
from cores import core, require_none, tools

from builds import EMULATION, require
from genus2kit.audit._code import _checkers, _machine_code
from genus2kit.audit._code._programs import tool
from genus2kit.workflows import export


def test_ifma_runs_without_avx512_under_emulation():
    """A processor with AVX-512 has no other use for the emulation."""
    require("ifma", checked=True)
    build = replace(core("kummer127", "gcc", "-Os", *EMULATION), wanted=("batch",))
    with tools():
        require_none(_checkers.wrong_answers(build, ["ifma"]))
        code = "\n".join(each.text for each in _machine_code.disassemble(build.build()))
    assert "<emulate_madd52" in code and "vpmadd52" not in code and "%zmm" not in code


@pytest.mark.parametrize(("kind", "flags"), [("", ""), ("", "-O3"), ("Release", "")])
def test_an_export_turns_off_the_loop_vectoriser_of_clang(kind, flags, tmp_path):
    """The checkers see the core without it. A later -O would turn it on again."""

    def vectorises(*arguments):
        plan = subprocess.run([*arguments, "-###"], capture_output=True, text=True, check=True)
        return '"-vectorize-loops"' in plan.stderr

    with tools():
        cmake, clang = tool("cmake"), tool("clang")
    export("kl2519", tmp_path, "portable", parts=["kummer"])
    settings = f"C_COMPILER={clang}", f"BUILD_TYPE={kind}", "EXPORT_COMPILE_COMMANDS=ON"
    subprocess.run(
        [cmake, "-S", tmp_path, "-B", tmp_path / "build", *(f"-DCMAKE_{s}" for s in settings)],
        env=os.environ | {"CFLAGS": flags}, capture_output=True, check=True,
    )  # fmt: skip
    entries = json.loads((tmp_path / "build/compile_commands.json").read_text())
    commands = [shlex.split(e["command"]) for e in entries if f"{tmp_path}/src/" in e["file"]]
    assert commands and not any(vectorises(*command) for command in commands)
    assert vectorises(*commands[0], "-O2")

import os
import shutil
import subprocess
import sys
import tarfile
import zipfile

from support import ROOT


def build(kind, source, folder, **environment):
    program = f"import hatchling.build as b; print(b.build_{kind}({str(folder)!r}))"
    name = subprocess.check_output(
        [sys.executable, "-c", program], cwd=source, env=os.environ | environment, text=True
    )
    return folder / name.strip()


def files(folder):
    found = (path for path in (ROOT / folder).rglob("*") if path.is_file())
    return {str(path.relative_to(ROOT)) for path in found if "__pycache__" not in path.parts}


def test_the_sdist_has_the_manual_and_the_notebooks_and_no_stray_file(tmp_path):
    source = tmp_path / "checkout"
    skipped = shutil.ignore_patterns(".venv*", ".git", ".*_cache", "build", "dist")
    shutil.copytree(ROOT, source, ignore=skipped)
    strays = {"my.json", "tests/__pycache__/old.pyc", "notebooks/.ipynb_checkpoints/1.ipynb"}
    for name in strays:
        (source / name).parent.mkdir(exist_ok=True)
        (source / name).touch()
    with tarfile.open(build("sdist", source, tmp_path)) as sdist:
        packed = {name.split("/", 1)[1] for name in sdist.getnames()}
    assert not packed & strays
    wanted = {"CITATION.cff", "LICENSE", "README.md", "SECURITY.md", ".clang-format"}
    for pattern in "notebooks/*.ipynb", "docs/*.md", "scripts/*.*", "tests/vectors/*":
        wanted |= {str(path.relative_to(ROOT)) for path in ROOT.glob(pattern)}
    assert wanted <= packed


def test_a_wheel_from_the_sdist_carries_everything_and_runs_elsewhere(tmp_path):
    with tarfile.open(build("sdist", ROOT, tmp_path)) as sdist:
        sdist.extractall(tmp_path / "source", filter="data")
    (source,) = (tmp_path / "source").iterdir()
    (tmp_path / "prebuilt").mkdir()
    (tmp_path / "prebuilt" / "curve.so").touch()
    path = build("wheel", source, tmp_path, GENUS2KIT_PREBUILT=str(tmp_path / "prebuilt"))
    assert "-py3-none-" in path.name and not path.name.endswith("-any.whl")
    with zipfile.ZipFile(path) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = {name for name in wheel.namelist() if name.startswith("genus2kit/")}
    resources = {f"genus2kit/{name}" for name in files("cext") | files("data")}
    assert packed == files("genus2kit") | resources | {"genus2kit/native/prebuilt/curve.so"}
    program = "import genus2kit as g2; print(g2.__file__, g2.load('kummer127').p)"
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path / "site")
    assert printed.decode() == f"{tmp_path}/site/genus2kit/__init__.py {2**127 - 1}\n"

"""From a record to a shared library: shipped with the package, found in the cache, or compiled.

Each object is named by a hash of its header, its sources and its compiler, and a library by its
objects. Writing headers takes a moment, so a small note, named by a hash of the record and the
generator, leads straight to the library.
"""

import fcntl
import hashlib
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, cast

from .._files import cache_folder, resource, write_atomically
from .._progress import notebook_progress
from ..emit._header import declarations, host_target, mathematics, target_backends
from ..emit._options import DEFAULTS, Options
from ..emit._parts import PARTS, Part, Unit, parts_for, units_for
from ..errors import BuildError
from ..params import Parameters
from ._compiler import Compiler

_PACKAGE = Path(__file__).resolve().parent.parent
_PREBUILT = _PACKAGE / "native" / "prebuilt"
_GENERATOR = ("emit", "formulas", "model", "params")


def _digest(*items: str | bytes) -> str:
    total = hashlib.sha256()
    for item in items:
        total.update(hashlib.sha256(item.encode() if isinstance(item, str) else item).digest())
    return total.hexdigest()[:32]


def _files_digest(files: Iterable[Path]) -> str:
    return _digest(*(file.read_bytes() for file in sorted(files)))


@cache
def _generator_digest() -> str:
    return _files_digest(file for name in _GENERATOR for file in (_PACKAGE / name).rglob("*.py"))


@cache
def _sources_digest(part_names: tuple[str, ...]) -> str:
    root, others = resource("cext"), {part.name for part in PARTS} - set(part_names)
    return _files_digest(
        file for file in root.rglob("*.[ch]") if file.relative_to(root).parts[0] not in others
    )


def _recipe_digest(parameters: Parameters | None, parts: Sequence[Part]) -> str:
    names = tuple(part.name for part in parts)
    curve = repr((parameters and mathematics(parameters), [part.options for part in parts]))
    return _digest(curve, repr(names), host_target(), _generator_digest(), _sources_digest(names))


@contextmanager
def _turn(name: Path) -> Iterator[None]:
    """Spare a second process the same work. Results are atomic even without this."""
    with name.with_suffix(".lock").open("wb") as lock:
        with suppress(OSError):
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _is_whole(product: Path) -> bool:
    """Loading a damaged library could crash the interpreter."""
    try:
        return product.with_suffix(".sum").read_bytes() == _digest(product.read_bytes()).encode()
    except OSError:
        return False


def _ensure(name: str, build: Callable[[Path], object]) -> Path:
    """A file of the cache. If it is absent or damaged, `build` writes it into an empty folder."""
    product = cache_folder("native") / name
    try:
        product.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _turn(product):
            if not _is_whole(product):
                with tempfile.TemporaryDirectory(prefix="genus2kit-") as folder:
                    build(draft := Path(folder) / name)
                    content = draft.read_bytes()
                write_atomically(product, content)
                write_atomically(product.with_suffix(".sum"), _digest(content))
    except OSError as error:
        raise BuildError(
            f"Cannot build in {product.parent}: {error.strerror}; "
            "set GENUS2KIT_CACHE to a folder that you can write."
        ) from None
    return product


def load(ffi: Any, library: Path) -> Any:
    """The functions of a library that cffi has the declarations of."""
    try:
        return ffi.dlopen(str(library))
    except OSError as error:
        raise BuildError(
            f"Cannot load the C core ({error}); set GENUS2KIT_CACHE to a folder that may hold "
            "programs."
        ) from None


def auxiliary_library(source: Path, flags: Sequence[str] = (), header: str = "") -> Path:
    """The cached library of one C file of ours that is no part of the core. Flags come last.

    The file may include the `header` as params.h, and through it the core's field.
    """
    compiler = Compiler.find()

    def build(output: Path) -> None:
        if header:
            (output.parent / "params.h").write_text(header, encoding="utf-8")
        includes = f"-I{output.parent}", f"-I{resource('cext')}"
        compiler.run("-shared", "-fPIC", *includes, source, "-o", output, *flags)

    included = header and _digest(header, _sources_digest(()))
    name = _digest(source.read_bytes(), repr(flags), included, compiler.identity)
    return _ensure(f"{name}.so", build)


def _object(compiler: Compiler, unit: Unit, header: str, sources: str) -> Path:
    def build(output: Path) -> None:
        (output.parent / "params.h").write_text(header, encoding="utf-8")
        compiler.compile([unit], output.parent)[0].rename(output)

    return _ensure(
        f"{_digest(repr((unit, unit.flags)), header, sources, compiler.identity)}.o", build
    )


def _linked(parameters: Parameters | None, parts: Sequence[Part], compiler: Compiler) -> Path:
    """A part sees only the header of itself and what it needs, so libraries share its objects."""
    target = host_target()
    jobs = [
        (unit, declarations(None, target, ()), _sources_digest(())) for unit in units_for((), ())
    ]
    for part in parts:
        names = tuple(seen.name for seen in parts_for(cast(Parameters, parameters), [part.name]))
        if units := part.units(target_backends(target)):
            header = declarations(
                parameters, target, [seen for seen in parts if seen.name in names]
            )
            jobs += [(unit, header, _sources_digest(names)) for unit in units]
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        objects: list[Path] = []
        with notebook_progress() as progress:
            for path in pool.map(lambda job: _object(compiler, *job), jobs):
                objects.append(path)
                progress(len(objects), len(jobs), "compiling the C core")
    finally:
        pool.shutdown(cancel_futures=True)
    name = _digest(*(path.name for path in objects))
    return _ensure(f"{name}.so", partial(compiler.link, objects))


def prebuild(parameters: Parameters | None, folder: Path) -> Path:
    """Compile all parts of a curve for shipping. With None, the library that asks the CPU alone."""
    parts = parts_for(parameters) if parameters else ()
    library = Path(folder) / f"{_recipe_digest(parameters, parts)}.so"
    write_atomically(library, _linked(parameters, parts, Compiler.find()).read_bytes())
    return library


def _cached(parameters: Parameters | None, parts: Sequence[Part], compiler: Compiler) -> Path:
    folder = cache_folder("native")
    note = folder / f"{_digest(_recipe_digest(parameters, parts), compiler.identity)}.note"
    with suppress(OSError, ValueError):
        if _is_whole(library := folder / f"{bytes.fromhex(note.read_text()).hex()}.so"):
            return library
    library = _linked(parameters, parts, compiler)
    write_atomically(note, library.stem)
    return library


def library_path(
    parameters: Parameters | None,
    wanted: Iterable[str] = (),
    compiler: Compiler | None = None,
    options: Options = DEFAULTS,
) -> Path:
    """A library with at least the wanted parts of a curve. A given compiler is always used."""
    if compiler is None and _PREBUILT.is_dir():
        whole = parts_for(parameters, options=options) if parameters else ()
        if (shipped := _PREBUILT / f"{_recipe_digest(parameters, whole)}.so").is_file():
            return shipped
    parts = parts_for(parameters, wanted, options) if parameters else ()
    return _cached(parameters, parts, compiler or Compiler.find())

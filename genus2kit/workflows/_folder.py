"""Writing a folder of generated files, without harm to anything that we did not write."""

import hashlib
import json
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from ..errors import BadInput
from ..params._json import parse_json, read_bytes
from ..params._text import printable

MANIFEST = ".genus2kit-export.json"
_FORMAT, _LARGEST_MANIFEST = 1, 1 << 20


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _is_inside(name: object) -> bool:
    path = PurePosixPath(name) if isinstance(name, str) and name.isprintable() else None
    return bool(path and path.parts and not path.is_absolute() and ".." not in path.parts)


def _earlier_files(folder: Path, shown: str) -> dict[str, str]:
    """The digests of what an earlier export put there. An empty folder has none."""
    if not any(folder.iterdir()):
        return {}
    document = None
    with suppress(BadInput):
        document = parse_json(read_bytes(folder / MANIFEST, _LARGEST_MANIFEST))
    if isinstance(document, dict):
        version, files = document.get("format"), document.get("files")
        if isinstance(version, int) and version > _FORMAT:
            raise BadInput(
                f"{shown} is an export of a later version of genus2kit; upgrade genus2kit, or "
                "name another folder."
            )
        if version == _FORMAT and isinstance(files, dict) and all(map(_is_inside, files)):
            return files
    raise BadInput(f"{shown} holds files that export did not write; name a new or empty folder.")


def _replaceable(
    folder: Path, names: set[str], earlier: Mapping[str, str], shown: str
) -> list[str]:
    """Those of these files that exist, once it is clear that each is as we left it."""
    found = []
    for name in sorted(names):
        path = folder / name
        is_linked = path.is_symlink() or any((folder / p).is_symlink() for p in Path(name).parents)
        if is_linked or path.exists():
            if is_linked or not path.is_file() or _digest(path.read_bytes()) != earlier.get(name):
                raise BadInput(
                    f"{printable(name)} in {shown} is not as export wrote it; move it away, or "
                    "name another folder."
                )
            found.append(name)
    return found


def _prune(folder: Path, names: list[str]) -> None:
    """Remove the folders of these files if they are empty."""
    for parent in sorted({p for name in names for p in Path(name).parents[:-1]}, reverse=True):
        with suppress(OSError):
            (folder / parent).rmdir()


def _exchange(folder: Path, draft: Path, old: list[str], new: list[str]) -> None:
    """Move the old files out and the new ones in, or if that fails, all of them back."""
    moves = [(folder / name, draft / "old" / name) for name in old]
    moves += [(draft / "new" / name, folder / name) for name in new]
    done = []
    try:
        for source, destination in moves:
            destination.parent.mkdir(parents=True, exist_ok=True)
            source.replace(destination)
            done.append((source, destination))
    except BaseException:
        for source, destination in reversed(done):
            destination.replace(source)
        raise
    finally:
        _prune(folder, old + new)


def write_folder(folder: Path, files: Mapping[str, str]) -> None:
    """Write all the files or none. The folder must be new, empty, or written by this function.

    The files of an earlier call are replaced or removed, and others, such as a build, are kept.
    """
    shown = printable(os.fspath(folder))
    contents = {name: text.encode() for name, text in sorted(files.items())}
    manifest = {"format": _FORMAT, "files": {name: _digest(c) for name, c in contents.items()}}
    contents[MANIFEST] = json.dumps(manifest, indent=1).encode() + b"\n"
    try:
        folder = Path(os.path.realpath(folder))
        if (exists := os.path.lexists(folder)) and not folder.is_dir():
            raise BadInput(f"{shown} is not a folder; name a new or empty folder.")
        earlier = _earlier_files(folder, shown) if exists else {}
        old = _replaceable(folder, {*earlier, *files} - {MANIFEST}, earlier, shown)
        old += [MANIFEST] * (folder / MANIFEST).exists()
        # A new folder appears by one renaming, together with any of its parents that are new.
        home = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
        below = folder.relative_to(home)
        (draft := home / f".genus2kit-{os.urandom(8).hex()}").mkdir()
        try:
            for name, content in contents.items():
                (path := draft / "new" / below / name).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            if exists:
                _exchange(folder, draft, old, list(contents))
            else:
                (draft / "new" / below.parts[0]).rename(home / below.parts[0])
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        raise BadInput(f"Cannot write {shown}: {error.strerror}; choose another folder.") from None

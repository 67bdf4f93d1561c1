"""Reading and writing whole files, with errors that name the file and the cause."""

import itertools
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tuiexplore.core.specs.errors import InputError


@contextmanager
def _as_input_error(verb: str, path: Path) -> Iterator[None]:
    """Turn an OSError into an InputError that names the file and the cause."""
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot {verb} {path}: {error.strerror}.") from None


def read_bytes(path: Path, most_bytes: int) -> bytes:
    """Return a file's bytes, or raise InputError if it is unreadable or over `most_bytes`."""
    with _as_input_error("read", path), path.open("rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise InputError(f"{path} is larger than the limit of {most_bytes / 1e6:g} MB.")
    return data


def read_text(path: Path, most_bytes: int) -> str:
    """Return a file's text, as `read_bytes` does. Raise InputError if it is not UTF-8."""
    data = read_bytes(path, most_bytes)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{path}, line {line}: this is not UTF-8 text. Save it as UTF-8."
        ) from None


def stamp(path: Path) -> object:
    """Return a value that changes when the file does: its inode, size and modification time."""
    with _as_input_error("read", path):
        status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


def _temporary_beside(path: Path) -> Path:
    return path.with_name(f".{secrets.token_hex(6)}.tmp")


def _is_stream(path: Path) -> bool:
    """Return whether the path is a device or a pipe, which is written to and never replaced."""
    return path.is_char_device() or path.is_fifo()


def check_writable(path: Path) -> None:
    """Raise InputError if the file cannot be written. Call this before a long computation."""
    with _as_input_error("write", path):
        if path.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder. Name a file.")
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"Cannot write {path}: it is read-only.")
        if not _is_stream(path):
            probe = _temporary_beside(path.resolve())
            probe.touch(exist_ok=False)
            probe.unlink()


def refuse_to_overwrite(path: Path, inputs: Iterable[Path]) -> None:
    """Raise InputError if writing to `path` would overwrite one of the `inputs`."""
    for each in inputs:
        with suppress(OSError):
            if path.samefile(each):
                raise InputError(f"{path} is also the input. Write to another file.")


def free_name(path: Path, word: str) -> Path:
    """Return an unused name: for r.json, r.word.json, or else r.word-2.json, and so on."""
    tags = (word if count == 1 else f"{word}-{count}" for count in itertools.count(1))
    names = (path.with_name(f"{path.stem}.{tag}{path.suffix}") for tag in tags)
    return next(name for name in names if not name.exists())


def write_bytes(path: Path, data: bytes) -> None:
    """Write a file atomically: if the write fails, the old contents stay."""
    check_writable(path)
    with _as_input_error("write", path):
        if _is_stream(path):
            path.write_bytes(data)
            return
        real = path.resolve()
        draft = _temporary_beside(real)
        try:
            draft.write_bytes(data)
            if real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)

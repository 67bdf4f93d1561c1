"""Draws kept on disk between runs, in one SQLite file. It holds arrays, and never code."""

import hashlib
import io
import pickle
import sqlite3
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from types import FunctionType
from typing import NamedTuple

import cloudpickle
import numpy as np

from tuiexplore.core.measure.exact.summation import Pause
from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.numerics.arrays import Columns
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.components import Component
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.user_code import Definition
from tuiexplore.version import __version__

_FILE = "tuiexplore-draws-1.sqlite"
_CASES = "cases"
_SAVING_SECONDS, _LOCKED_SECONDS, _RETRY_SECONDS = 0.5, 5, 30
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
# The default journal, unlike a write-ahead log, works on a cluster's shared folders.
_SCHEMA = """
PRAGMA trusted_schema = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS tasks (key BLOB PRIMARY KEY, used REAL);
CREATE TABLE IF NOT EXISTS blocks (
    key BLOB, start INTEGER, stop INTEGER, checksum BLOB, arrays BLOB,
    PRIMARY KEY (key, start, stop)
);
"""


class Blocks(NamedTuple):
    """The blocks from `start` up to `stop`, as one job made them."""

    start: int
    stop: int
    columns: Columns


class Cache:
    """A store of tasks' draws on disk, which later runs can use again.

    Once the folder exists, a failure of the cache loses only time. So it is reported once to
    `tell`, and the run goes on.
    """

    def __init__(self, folder: Path, tell: Callable[[str], object] | None = None) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            why = "it is a file" if folder.is_file() else error.strerror
            raise InputError(f"Cannot keep a cache in {folder}: {why}. Name a folder.") from None
        self._path, self._tell = folder / _FILE, tell
        self._used: set[bytes] = set()
        self._digests: dict[Component, str] = {}
        self._unsaved: list[tuple[bytes, int, int, bytes, bytes]] = []
        self._saved_at, self._failed_at = 0.0, {False: -np.inf, True: -np.inf}

    def recall(self, task: Task) -> list[Blocks]:
        """Return the task's saved blocks, in order and without overlaps, but perhaps with gaps."""
        return self._read(task, "stop > 0")

    def recall_pause(self, task: Task) -> Pause | None:
        """Return the saved state of an unfinished summation, or None."""
        for _, _, columns in self._read(task, "stop = 0"):
            return Pause(int(columns.pop(_CASES)[0]), columns)
        return None

    def _key(self, task: Task) -> bytes:
        """Return a hash of all that the task's draws depend on, including the code."""
        parts = task.point.learner, task.point.problem.distribution
        for part in parts:  # Once, since a learner may change its own globals as it runs.
            if part.code_in_memory is not None and part not in self._digests:
                self._digests[part] = _digest_of(part.code_in_memory)
        own = [self._digests.get(part) for part in parts if part.code_in_memory is not None]
        text = f"{_release()}|{task.key}|{task.largest_block}|{own}"
        return hashlib.blake2b(text.encode(errors="backslashreplace"), digest_size=16).digest()

    def _read(self, task: Task, condition: str) -> list[Blocks]:
        """Return the task's saved blocks that meet an SQL condition, skipping damaged ones."""
        key, found = self._key(task), list[Blocks]()
        query = (
            f"SELECT start, stop, checksum, arrays FROM blocks WHERE key = ? AND {condition} "
            "ORDER BY 1, 2 DESC"
        )
        if self._may_try(write=False):
            with self._guarded(write=False), closing(self._connected()) as database:
                for start, stop, checksum, data in database.execute(query, [key]):
                    is_sound = type(data) is bytes and checksum == _checksum(key, start, stop, data)
                    if is_sound and start >= (found[-1].stop if found else 0):
                        with suppress(Exception):  # Something else wrote it, such as a pickle.
                            found.append(Blocks(start, stop, _unpacked(data)))
        self._used |= {key} if found else set()
        return found

    def keep(self, task: Task, blocks: Blocks) -> None:
        """Queue blocks for the next `save`, unless they hold Python objects."""
        start, stop, columns = blocks
        if any(column.dtype.hasobject for column in columns.values()):
            return
        key, data = self._key(task), _packed(columns)
        self._used.add(key)
        self._unsaved.append((key, start, stop, _checksum(key, start, stop, data), data))

    def keep_pause(self, task: Task, pause: Pause) -> None:
        """Queue the state of an unfinished summation for the next `save`.

        It is stored as an empty run of blocks, which the next pause replaces and the finished sum
        deletes.
        """
        self.keep(task, Blocks(0, 0, pause.sums | {_CASES: np.array([pause.cases])}))

    def save_if_due(self) -> None:
        """Save, unless the last save was only a moment ago."""
        if time.monotonic() > self._saved_at + _SAVING_SECONDS:
            self.save()

    def save(self) -> None:
        """Write the queued blocks, and evict the least recently used tasks if over the limit."""
        if self._used and self._may_try(write=True):
            with self._guarded(write=True), closing(self._connected()) as database, database:
                uses = [(key, time.time()) for key in self._used]
                database.executemany("REPLACE INTO tasks VALUES (?, ?)", uses)
                database.executemany("REPLACE INTO blocks VALUES (?, ?, ?, ?, ?)", self._unsaved)
                answered = [(key,) for key, start, stop, *_ in self._unsaved if start == 0 < stop]
                database.executemany("DELETE FROM blocks WHERE key = ? AND stop = 0", answered)
                _forget_the_oldest(database)
        self._used, self._unsaved, self._saved_at = set(), [], time.monotonic()

    def _connected(self) -> sqlite3.Connection:
        """Open a new connection each time, since another run may have replaced a damaged file."""
        database = sqlite3.connect(self._path, timeout=_LOCKED_SECONDS, isolation_level="IMMEDIATE")
        try:
            database.executescript(_SCHEMA)
        except Exception:
            database.close()
            raise
        return database

    def _may_try(self, write: bool) -> bool:
        """Return whether enough time has passed since the last failed read, or write."""
        return time.monotonic() > self._failed_at[write] + _RETRY_SECONDS

    @contextmanager
    def _guarded(self, write: bool) -> Iterator[None]:
        """Catch database errors: delete a damaged file, or else warn once and try again later."""
        try:
            yield
        except (sqlite3.Error, UnicodeError) as error:
            if getattr(error, "sqlite_errorcode", _DAMAGE[0]) & 0xFF in _DAMAGE:
                with suppress(OSError):
                    self._path.unlink(missing_ok=True)
                    return
            if self._tell and (self._unsaved or not write):
                self._tell(f"The cache {self._path} cannot be used: {error}. The run goes on.")
                self._tell = None
            self._failed_at[write] = time.monotonic()


def _forget_the_oldest(database: sqlite3.Connection) -> None:
    """Delete the least recently used tasks if the cache is over its size limit.

    SQLite reuses the pages that this frees, so the file stops growing.
    """

    def held() -> int:
        names = ("page_count", "freelist_count", "page_size")
        pages, free, size = (database.execute(f"PRAGMA {name}").fetchone()[0] for name in names)
        return int((pages - free) * size)

    if held() > limits.CACHE_BYTES:
        for oldest in database.execute("SELECT key FROM tasks ORDER BY used").fetchall():
            database.execute("DELETE FROM blocks WHERE key = ?", oldest)
            database.execute("DELETE FROM tasks WHERE key = ?", oldest)
            if held() <= 0.9 * limits.CACHE_BYTES:
                break


def _digest_of(code: object) -> str:
    """Return a hash of a user's code as it is now, with the global values that it reads.

    Code that cannot be pickled gets a new random hash each time, so its draws are never reused.
    """
    source = b""
    if isinstance(code, Definition):
        given = code.function
        # A copy is pickled with its code, where the function itself may be only by its name.
        copy = FunctionType(
            given.__code__, given.__globals__, None, given.__defaults__, given.__closure__
        )
        source = Path(code.file).read_bytes() if Path(code.file).is_file() else b""
        code = copy, given.__kwdefaults__, getattr(given, "__wrapped__", None), code.stated
    try:
        return hashlib.blake2b(source + cloudpickle.dumps(code)).hexdigest()
    except (TypeError, pickle.PicklingError):
        return uuid.uuid4().hex


@cache
def _release() -> str:
    """Return a text that changes with this package's source or the numerical libraries.

    The version number is not enough, since the source changes between releases.
    """
    package, source = Path(__file__).parents[1], hashlib.blake2b()
    for file in sorted([*package.glob("core/**/*.py"), *package.glob("*.py")]):
        source.update(file.read_bytes())
    versions = [__version__, source.hexdigest()]
    for library in ("numpy", "scipy", "scikit-learn"):
        with suppress(metadata.PackageNotFoundError):
            versions.append(metadata.version(library))
    return "|".join(versions)


def _checksum(key: bytes, start: object, stop: object, data: bytes) -> bytes:
    return hashlib.blake2b(repr((key, start, stop)).encode() + data, digest_size=16).digest()


def _packed(columns: Columns) -> bytes:
    file = io.BytesIO()
    np.savez(file, np.array([*columns], dtype=str), *columns.values())
    return file.getvalue()


def _unpacked(data: bytes) -> Columns:
    with np.load(io.BytesIO(data), allow_pickle=False) as file:
        names, *arrays = file.values()
    return dict(zip(names.tolist(), arrays, strict=True))

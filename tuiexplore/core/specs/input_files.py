"""Components that come from a user's file.

The mathematics reads no files. `tuiexplore.files` supplies a reader for each such component, and
the arrays then travel inside it, so that workers read no path.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from pydantic import Field

from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.specs.components import Component


@dataclass(frozen=True, eq=False)
class Contents:
    """The parsed contents of a file. Two files with the same numbers give the same draws."""

    arrays: tuple[Array, ...]
    names: tuple[str, ...] = ()
    """The names of the columns."""
    note: str = ""
    """A note for the user on how the file was read, if one is needed."""
    dimension_note: str = ""
    """Why it has fewer coordinates than a user may expect, and what to do."""
    frame: Any = None
    """If the points came from a pandas DataFrame, a frame with its row for each point."""
    frame_digest: str = ""
    """A hash of that frame's names, types and cells, since the arrays may hold only codes."""

    @cached_property
    def digest(self) -> str:
        """A hash of the arrays and of `frame_digest`, which decides equality."""
        raw = b"".join(str(array.shape).encode() + array.tobytes() for array in self.arrays)
        return hashlib.blake2b(raw + self.frame_digest.encode(), digest_size=12).hexdigest()

    def __hash__(self) -> int:
        return hash(self.digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Contents) and other.digest == self.digest


READERS: dict[type[Component], Callable[[Any], Contents]] = {}


class FromFile(Component):
    """Base class of the components whose data is read from the file at `path`."""

    path: str = Field(description="the file", min_length=1)
    contents: Any = Field(None, exclude=True)

    @property
    def arrays(self) -> tuple[Array, ...]:
        """The arrays that were read from the file."""
        assert isinstance(self.contents, Contents)
        return self.contents.arrays

    @property
    def identity(self) -> str:
        return f"{self.name}:{self.contents.digest}"

    @classmethod
    def _built(cls, values: dict[str, Any]) -> Self:
        named = super()._built(values)
        return named.model_copy(update={"contents": READERS[cls](named)})

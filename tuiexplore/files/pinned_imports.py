"""Makes a plugin's neighbours run as they were when it was loaded, in every process.

Their text is in the key of its draws. A later edit, or stale bytecode, must not run under that key.
"""

import sys
from collections.abc import Sequence
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from os.path import realpath
from types import CodeType, ModuleType
from typing import Any

_TEXTS: dict[str, bytes] = {}
"""By real path. A Path would not unpickle on another kind of system."""


class PinnedFiles:
    """They are pinned wherever this is made or unpickled."""

    def __init__(self, texts: dict[str, bytes]) -> None:
        self._texts = texts
        if any(_TEXTS.get(path, text) != text for path, text in texts.items()):
            # All are imported again, since any may hold names from a changed one.
            for name, module in list(sys.modules.items()):
                loader = getattr(module, "__dict__", {}).get("__loader__")
                if isinstance(loader, _PinnedLoader) and realpath(loader.path) in texts:
                    del sys.modules[name]
        _TEXTS.update(texts)
        if _FINDER not in sys.meta_path:
            sys.meta_path.insert(sys.meta_path.index(PathFinder), _FINDER)

    def __reduce__(self) -> tuple[Any, ...]:
        return PinnedFiles, (self._texts,)


class _PinnedLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return compile(_TEXTS[realpath(self.path)], self.path, "exec", dont_inherit=True)


class _PinnedFinder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        if spec and spec.origin and realpath(spec.origin) in _TEXTS:
            spec.loader = _PinnedLoader(name, spec.origin)
        return spec


_FINDER = _PinnedFinder()

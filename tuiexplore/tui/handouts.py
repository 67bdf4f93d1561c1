"""Writes a lecture's handouts from the explorer, by the command that a shell would run."""

import asyncio
import sys
from collections.abc import Sequence
from pathlib import Path

from tuiexplore.core.specs.errors import InputError
from tuiexplore.files.disk import check_writable, refuse_to_overwrite
from tuiexplore.files.presets import Preset


def handout_files(preset: Preset, path: Path) -> list[Path]:
    """The students' file, and for a lecture with questions the file with their answers too."""
    solutions = path.with_name(f"{path.stem}-answers{path.suffix}")
    return [path, solutions] if any(step.answer for step in preset.steps) else [path]


def checked_handout(preset: Preset, name: str) -> Path:
    """Return the path that the user named, or raise InputError if it cannot be a handout."""
    path = Path(name).expanduser()
    if path.suffix.lower() not in (".html", ".htm", ".pdf"):
        raise InputError("A handout's name ends in .html or .pdf.")
    for file in handout_files(preset, path):
        refuse_to_overwrite(file, preset.files)
        check_writable(file)
        if file.exists():
            raise InputError(f"{file} is there already. Choose another name.")
    return path


async def write_handouts(preset: Preset, path: Path, plugins: Sequence[str]) -> str:
    """Compute the steps in another process, and return what to tell the user."""
    command = [sys.executable, "-m", "tuiexplore", "present", str(preset.path.absolute())]
    command += [word for file in plugins for word in ("--plugin", file)]
    files = handout_files(preset, path)
    for file, options in zip(files, ([], ["--answers"]), strict=False):
        process = await asyncio.create_subprocess_exec(
            *command,
            f"--output={file}",
            *options,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
        )
        try:
            _, said = await process.communicate()
        finally:
            if process.returncode is None:
                process.terminate()
        if process.returncode:
            reason = said.decode(errors="replace").strip().rpartition("\n")[2]
            raise InputError(f"{file} was not written. {reason}")
    return f"Wrote {' and '.join(map(str, files))}."

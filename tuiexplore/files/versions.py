"""The format number that presets and results carry."""

from collections.abc import Mapping
from typing import Any

from tuiexplore.core.specs.errors import InputError, quoted

FORMAT = 1


def check_format(document: Mapping[str, Any]) -> None:
    """Raise InputError if a document's format number is missing, invalid or too new."""
    if "format" not in document:
        raise InputError(f"It has no format number. Add format = {FORMAT}.")
    found = document["format"]
    if type(found) is int and found > FORMAT:
        raise InputError(
            f"It has format {found}, and this release reads up to format {FORMAT}. "
            "Upgrade tuiexplore."
        )
    if type(found) is not int or found < 1:
        raise InputError(f"Its format must be the number {FORMAT}, not {quoted(found)}.")

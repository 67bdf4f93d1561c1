"""One place in a source, and where it is in this program."""

from typing import NamedTuple

TAN, NOTES = "Tan (2023)", "Yehudayoff's notes"


class Citation(NamedTuple):
    source: str
    label: str
    """As in "Theorem 14". A definition with no number has its term, as in "Definition: proper"."""
    subject: str
    ids: tuple[str, ...] = ()
    """Of bounds, quantities or learners, or a function of `tuiexplore.information`."""
    command: str = ""
    remark: str = ""
    credit: str = ""
    """Whom the source itself credits."""
    chapter: int | None = None
    """Set where numbers restart in each chapter."""

    @property
    def place(self) -> str:
        return f"chapter {self.chapter}, {self.label}" if self.chapter else self.label

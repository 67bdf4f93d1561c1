"""A citation of one place in a source, linked to the parts of this program that implement it."""

from typing import NamedTuple

TAN, NOTES = "Tan (2023)", "Yehudayoff's notes"


class Citation(NamedTuple):
    """A theorem, definition, equation, exercise or section of a source."""

    source: str
    label: str
    """As in "Theorem 14". A definition with no number has its term, as in "Definition: proper"."""
    subject: str
    ids: tuple[str, ...] = ()
    """The related bounds, quantities, learners, or functions of `tuiexplore.information`."""
    command: str = ""
    """The arguments of a `tuiexplore` command that shows the result, if there is one."""
    remark: str = ""
    credit: str = ""
    """The authors whom the source itself credits with the result."""
    chapter: int | None = None
    """The chapter, given only where the numbering restarts in each chapter."""

    @property
    def place(self) -> str:
        """The label, preceded by the chapter if there is one, as in "chapter 4, Exercise 7"."""
        return f"chapter {self.chapter}, {self.label}" if self.chapter else self.label

"""The rows that describe a class or a function, and no learner."""

from tuiexplore.core.quantities import Quantity

_NOTES = "Yehudayoff's notes, chapter"


def _measure(id: str, words: str, statement: str, source: str, correction: str = "") -> Quantity:
    return Quantity(id, "other", words, statement, source, correction)


_ALL = (
    _measure("size", "members", "|H|, the number of distinct functions.", ""),
    _measure(
        "vc",
        "VC dimension",
        "The most points on which the class shows every pattern of labels.",
        f"Vapnik and Chervonenkis (1971); {_NOTES} 2",
    ),
    _measure(
        "dual_vc",
        "dual VC dimension",
        "The VC dimension with the roles of points and hypotheses exchanged.",
        f"{_NOTES} 3",
    ),
    _measure("growth", "patterns", "The most patterns of labels on any m points.", f"{_NOTES} 2"),
    _measure(
        "growth.sauer",
        "Sauer's bound",
        "Σ_{i≤d} C(m,i), for VC dimension d.",
        f"Sauer (1972); {_NOTES} 2, Exercise 3",
        "The form (em/d)^d needs m ≥ d.",
    ),
    _measure(
        "cover",
        "cover number",
        "The fewest members such that every member is less than ε from one. The distance is the "
        "chance of disagreeing.",
        f"{_NOTES} 2",
    ),
    _measure(
        "cover.haussler",
        "Haussler's bound",
        "e(d+1)(2e/ε)^d, for VC dimension d and any distribution.",
        "Haussler (1995); Yehudayoff's notes, Theorem 3",
    ),
    _measure(
        "approximation",
        "approximation parameter",
        "The fewest points, with repeats, on which every member's share of +1 is less than 1/10 "
        "from its chance. It is given for the chosen distribution; the notes take the worst one.",
        "Yehudayoff's notes, Theorem 4",
    ),
)

MEASURES = {measure.id: measure for measure in _ALL}

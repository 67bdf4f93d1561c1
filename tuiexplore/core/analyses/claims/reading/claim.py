"""A claim: a formula, an inequality between two, or a chain of them."""

import itertools
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tuiexplore.core.analyses.claims.reading import latex, names, syntax
from tuiexplore.core.analyses.claims.reading.formula import Side, parameter
from tuiexplore.core.bounds.registry import with_sources
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.rows import CLAIM_LEFT, CLAIM_RIGHT, Report, Row
from tuiexplore.core.specs.errors import InputError, quoted

MOST_CHARACTERS = 400
MOST_LINKS = 8

_RELATIONS = dict.fromkeys(("<=", "=<", "≤", "⩽"), "<=") | dict.fromkeys(
    (">=", "=>", "≥", "⩾"), ">="
)
_RELATIONS |= {"<": "<", ">": ">"}
_RELATION = re.compile(f"({'|'.join(_RELATIONS)})")


@dataclass(frozen=True)
class Claim:
    text: str
    """As it was typed."""
    formulas: tuple[Side, ...]
    relations: tuple[str, ...]
    """Between each formula and the next. They all point one way."""

    @classmethod
    def read(cls, typed: object) -> "Claim":
        if not isinstance(typed, str) or not 0 < len(typed.strip()) <= MOST_CHARACTERS:
            raise InputError(
                f"A claim is text of 1 to {MOST_CHARACTERS} characters, such as "
                f'"gap <= sqrt(n/m)/2", not {quoted(typed)}.'
            )
        text, in_latex = " ".join(typed.split()), latex.is_latex(typed)
        if in_latex and re.search(r"(?<!\\)%", text):
            raise InputError("A claim cannot hold %, which starts a comment in LaTeX. Remove it.")
        if not in_latex and _has_two_claims(typed):
            raise InputError(f"{quoted(text)} is two claims on two lines. Give one at a time.")
        parts = [part.strip() for part in _RELATION.split(latex.plain(text) if in_latex else text)]
        if not all(parts) or "=" in "".join(parts[::2]):
            raise InputError(f"{quoted(text)} must be formulas with <= or >= between them.")
        trees = [syntax.parse(part, in_latex) for part in parts[::2]]
        texts = map(syntax.written_out, trees) if in_latex else parts[::2]
        claim = cls(text, (*map(Side, texts, trees),), (*map(_RELATIONS.__getitem__, parts[1::2]),))
        claim._check_shape()
        claim.check_size([Where()])
        return claim

    @property
    def reading(self) -> str:
        """As it was read."""
        first, *others = (syntax.written_out(side.tree) for side in self.formulas)
        return " ".join([first, *itertools.chain(*zip(self.relations, others, strict=True))])

    @property
    def at_most(self) -> bool:
        return not any(">" in relation for relation in self.relations)

    @property
    def is_strict(self) -> bool:
        return any("=" not in relation for relation in self.relations)

    @property
    def is_chain(self) -> bool:
        return len(self.relations) > 1

    @cached_property
    def links(self) -> list["Claim"]:
        """Each inequality of a chain, as a claim of its own."""
        if not self.is_chain:
            return [self]
        pairs = zip(itertools.pairwise(self.formulas), self.relations, strict=True)
        return [Claim(f"{a.text} {sign} {b.text}", (a, b), (sign,)) for (a, b), sign in pairs]

    @property
    def sides(self) -> dict[str, Side]:
        """Its first and its last formula, by the ids of their rows. A lone one is a right side."""
        left = {CLAIM_LEFT: self.formulas[0]} if self.relations else {}
        return left | {CLAIM_RIGHT: self.formulas[-1]}

    @cached_property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for side in self.formulas for name in side.names))

    @property
    def has_constant(self) -> bool:
        return names.FREE_CONSTANT in self.names

    def with_constant(self, value: float | None) -> "Claim":
        return replace(self, formulas=(*(replace(s, constant=value) for s in self.formulas),))

    @property
    def subject(self) -> str | None:
        """The quantity that it is about, if one side is just that."""
        return next((side.id for side in self.formulas if side.id), None)

    @cached_property
    def ids(self) -> list[str]:
        """The quantities and bounds that it names, its subject first."""
        found = dict.fromkeys([self.subject or "", *self.names])
        return [name for name in found if names.is_drawn(name)]

    @property
    def reads(self) -> set[str]:
        """The ids of the rows that it reads, and of those that they come from."""
        return with_sources(id for id in map(names.row_of, self.names) if id)

    def check(self, points: Iterable[Where], values: Collection[str] | None = ()) -> None:
        """Refuses what can be seen to be wrong before anything is computed.

        `values` are the names of the learners' own values. None means that they are not known.
        """
        points = list(points)
        for name in filter(names.is_own, self.names):
            if values is None or any(parameter(name, at) for at in points) or name in values:
                continue
            if points and ("." in name or name in names.parameter_names()):
                here = points[0]
                raise InputError(
                    f"The claim names {name}, which is no parameter of {here.learner}, "
                    f"{here.distribution} or {here.target}.",
                    "claim",
                )
            typed = re.search(rf"(?<![a-z_]){re.escape(name)}(?!\w)", self.text, re.IGNORECASE)
            raise names.unknown_name(typed[0] if typed else name, values)
        self.check_size(points)

    def check_size(self, points: Iterable[Where]) -> None:
        distinct = dict.fromkeys(where._replace(target=None) for where in points)
        for where, side in itertools.product(distinct, self.formulas):
            if side.overflows(where):
                place = f" at n = {where.n}, m = {where.m}" if where.m else ""
                raise InputError(
                    f"{quoted(side.text)} overflows{place}: a part of it is above 1e308. "
                    "Write it in logarithms, or use smaller numbers.",
                    "claim",
                )

    def _check_shape(self) -> None:
        if len({relation[0] for relation in self.relations}) > 1:
            raise InputError(f"The inequalities of {quoted(self.text)} must all point one way.")
        if len(self.relations) > MOST_LINKS:
            raise InputError(f"A chain has at most {MOST_LINKS} inequalities.")
        if self.has_constant and not self.relations:
            raise InputError(f"C needs an inequality to set it, as in gap <= {self.text}.")
        if sum(link.has_constant for link in self.links) > 1:
            raise InputError("In a chain, C may be in the first formula or the last, and no other.")


def _has_two_claims(typed: str) -> bool:
    """Whether a new line, with no operator beside it, has an inequality on each side."""
    breaks = re.finditer(r"[\w)\]|}]\s*\n\s*(?=[\w(\[|{])", typed)
    halves = ((typed[: each.end()], typed[each.end() :]) for each in breaks)
    return any(all(map(_RELATION.search, pair)) for pair in halves)


def claim_rows(claims: Sequence[Claim], report: Report) -> Iterator[Row]:
    """The sides of each inequality. Those after the first have their number as their index."""
    for number, link in enumerate((link for claim in claims for link in claim.links), 1):
        for where, (id, side) in itertools.product(report.points, link.sides.items()):
            yield Row(where, id, side.number(report, where), number if number > 1 else None)

"""A claim: a formula, an inequality between two, or a chain of them."""

import ast
import itertools
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from tuiexplore.core.analyses.claims.reading import names, reader
from tuiexplore.core.analyses.claims.reading.formula import Side, parameter
from tuiexplore.core.analyses.claims.reading.symbols import Lets
from tuiexplore.core.analyses.claims.reading.trees import (
    CHANCE,
    MEAN,
    call,
    called,
    comparison,
    names_in,
    negated,
    written_out,
)
from tuiexplore.core.bounds.registry import BOUNDS, with_sources
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.quantities import EACH_TRIAL, root
from tuiexplore.core.results.rows import CLAIM_LEFT, CLAIM_RIGHT
from tuiexplore.core.specs.errors import InputError, quoted

MOST_LINKS = 8
_OF_ONE_SAMPLE = {"risk", "train", "gap", "gen", "excess_risk", "uniform_gap"}
_QUANTILES_AND_CHANCES = {"risk_quantile", "gap_quantile", "risk_median", "gap_median"}
_QUANTILES_AND_CHANCES |= {"failure", "excess_failure", "certificate_failure"}


@dataclass(frozen=True)
class Claim:
    """A parsed claim: one or more formulas, with a relation between each and the next."""

    text: str
    """The claim as it was typed."""
    formulas: tuple[Side, ...]
    relations: tuple[str, ...]
    """The sign between each formula and the next. Apart from any =, they all point one way."""
    allowed: Side | None = None
    """For a claim about each sample, the share of samples on which it may fail. Else None."""
    lets: Lets = ()

    @classmethod
    def read(cls, typed: object, lets: Lets = ()) -> "Claim":
        """Parse a claim. Raise InputError if it cannot be read, or can be read in two ways."""
        trees, texts, relations, failure, delta, averaged = reader.read(typed, lets)
        named = [name for tree in trees for name in names_in(tree)]
        if failure is None and relations and _is_about_each_sample(trees):
            failure = ast.Name("delta") if "delta" in named else delta
        averaged = averaged or any(map(names.is_of_posterior, named))
        sides = [Side(*each, averaged=averaged) for each in zip(texts, trees, strict=True)]
        allowed = sides[0].of(failure) if failure else None
        claim = cls(" ".join(str(typed).split()), (*sides,), (*relations,), allowed, lets)
        claim._check_shape()
        claim.check_size([Where()])
        return claim

    @property
    def reading(self) -> str:
        """The claim as it was understood, written out with any "with probability" clause."""
        if not self.allowed:
            return self.inequality
        failure = self.allowed.text
        failure = f"({failure})" if " " in failure else failure
        return f"with probability 1 - {failure}, {self.inequality}"

    @property
    def inequality(self) -> str:
        """The claim's formulas and relations written out, without "with probability"."""
        first, *others = (written_out(side.tree) for side in self.formulas)
        return " ".join([first, *itertools.chain(*zip(self.relations, others, strict=True))])

    @property
    def at_most(self) -> bool:
        """Whether the smaller side is on the left, which is so unless a relation is > or >=."""
        return not any(">" in relation for relation in self.relations)

    @property
    def is_strict(self) -> bool:
        """Whether any relation is < or >."""
        return any("=" not in relation for relation in self.relations)

    @property
    def is_chain(self) -> bool:
        """Whether the claim has more than one relation."""
        return len(self.relations) > 1

    @cached_property
    def steps(self) -> list["Claim"]:
        """Each relation of a chain, as a claim of its own."""
        if not self.is_chain:
            return [self]
        pairs = zip(itertools.pairwise(self.formulas), self.relations, strict=True)
        return [
            Claim(
                f"{a.text} {sign} {b.text}",
                (a, b),
                (sign,),
                self.allowed if _varies(a, b) else None,
            )
            for (a, b), sign in pairs
        ]

    @cached_property
    def links(self) -> list["Claim"]:
        """The inequalities between two numbers that together decide the claim.

        A step that is about each sample gives P(it fails) <= δ. If several are, they must also hold
        together.
        """
        if self.is_chain:
            links = [link for step in self.steps for link in step.links]
            several = sum(step.allowed is not None for step in self.steps) > 1
            return [*links, self._tail_link()] if several and not self.has_constant else links
        if self.allowed:
            return [self._tail_link()]
        if self.relations == ("=",):
            left, right = (side.text for side in self.formulas)
            return [
                Claim(f"{left} {sign} {right}", self.formulas, (sign,)) for sign in ("<=", ">=")
            ]
        return [self]

    def on_average(self, side: Side) -> Side:
        """Return a formula as one number: its mean, if the claim is about each sample."""
        return side.of(call(MEAN, side.tree)) if self.allowed else side

    def _tail_link(self) -> "Claim":
        """Return the link P(the claim fails) <= allowed."""
        assert self.allowed
        holds = comparison([side.tree for side in self.formulas], [*self.relations])
        fails = self.formulas[0].of(call(CHANCE, negated(holds)))
        return Claim(self.text, (fails, self.allowed), ("<=",))

    @property
    def sides(self) -> dict[str, Side]:
        """The first and the last formula, by the ids of their rows. A lone one is a right side."""
        left = {CLAIM_LEFT: self.formulas[0]} if self.relations else {}
        return left | {CLAIM_RIGHT: self.formulas[-1]}

    @cached_property
    def names(self) -> list[str]:
        """The distinct names in the formulas and in the allowed chance of failure, in order."""
        sides = (*self.formulas, *filter(None, [self.allowed]))
        return list(dict.fromkeys(name for side in sides for name in side.names))

    @cached_property
    def term_count(self) -> int:
        """How many numbers it reads from the trials themselves, and not from rows."""
        return sum(len(side.terms) for link in self.links for side in link.formulas)

    @property
    def has_constant(self) -> bool:
        """Whether the claim names the free constant C."""
        return names.FREE_CONSTANT in self.names

    def with_constant(self, value: float | None) -> "Claim":
        """Return a copy in which C has this value, or is free again if the value is None."""
        allowed = self.allowed and replace(self.allowed, constant=value)
        formulas = tuple(replace(side, constant=value) for side in self.formulas)
        return replace(self, formulas=formulas, allowed=allowed)

    @property
    def subject(self) -> str | None:
        """The id of the first formula that is just a quantity or a bound, or None."""
        return next((side.id for side in self.formulas if side.id), None)

    @cached_property
    def ids(self) -> list[str]:
        """The quantities and bounds that it names, its subject first."""
        found = dict.fromkeys(
            [self.subject or "", *("gap" if n == "gen" else n for n in self.names)]
        )
        return [name for name in found if names.is_drawn(name)]

    @property
    def reads(self) -> set[str]:
        """The ids of the rows that it reads, and of those that they come from."""
        ids = with_sources(id for id in map(names.row_of, self.names) if id)
        ids |= {id for side in self.formulas for id in side.mean_rows}
        return ids | {EACH_TRIAL} if self.term_count else ids

    def check(self, points: Iterable[Where], values: Collection[str] | None = ()) -> None:
        """Raise InputError for an unknown name or an overflow, before anything is computed.

        `values` are the names of the learners' own values. None means that they are not known.
        """
        points = list(points)
        for name in filter(names.is_own, self.names):
            if values is None or any(parameter(name, at) for at in points) or name in values:
                continue
            reader.check_defined(self.text, self.lets)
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
        """Raise InputError if a part of a formula overflows at any of these points."""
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
        if len({relation[0] for relation in self.relations} - {"="}) > 1:
            raise InputError(f"The inequalities of {quoted(self.text)} must all point one way.")
        if len(self.relations) > MOST_LINKS:
            raise InputError(f"A chain has at most {MOST_LINKS} inequalities.")
        if self.has_constant and not self.relations:
            raise InputError(f"C needs an inequality to set it, as in gap <= {self.text}.")
        if self.allowed and not (self.relations and _varies(*self.formulas)):
            raise InputError(
                "Only an inequality in risk, train, gap or another number of each trial can hold "
                "with a probability."
            )
        drawn = [n for n in self.names if n in BOUNDS.certificates and not names.is_of_posterior(n)]
        if drawn and self.term_count and self.formulas[0].averaged:
            raise InputError(
                f"{drawn[0]} is about the one hypothesis that is drawn, and the rest of this claim "
                "is about the average over the posterior. Check each in a claim of its own."
            )
        if sum(link.has_constant for link in self.links) > 1:
            raise InputError("In a chain, C may be in the first formula or the last, and no other.")


def _is_about_each_sample(trees: list[ast.expr]) -> bool:
    """Return whether the formulas name a sample's own errors, and no quantile or chance."""
    named = {root(name) for tree in trees for name in names_in(tree)}
    bare = {name for tree in trees for name in names_in(tree, into_terms=False)}
    has_chance = any(called(node) == CHANCE for tree in trees for node in ast.walk(tree))
    is_summed_up = has_chance or named & _QUANTILES_AND_CHANCES
    return bool(bare & _OF_ONE_SAMPLE) and not is_summed_up


def _varies(*sides: Side) -> bool:
    """Return whether any side may change from trial to trial.

    An unknown name counts, since it may be a learner's own value.
    """
    bare = (name for side in sides for name in names_in(side.tree, into_terms=False))
    return any(names.is_per_trial(name) or names.is_own(name) for name in bare)

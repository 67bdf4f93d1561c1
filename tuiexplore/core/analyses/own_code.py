"""What a result must record of a user's code, to be shown again without it."""

import inspect
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, StringConstraints

from tuiexplore.core.analyses.claims.reading.names import parameter_names
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.bounds.facts import ASSUMPTIONS, LETTERS
from tuiexplore.core.bounds.registry import READ_SETTINGS, Bound, with_sources
from tuiexplore.core.bounds.user_bounds import described_bound
from tuiexplore.core.learners.learner import LEARNERS
from tuiexplore.core.learners.plugin.user_learner import Plugin
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.results.quantities import QUANTITIES
from tuiexplore.core.results.rows import Report, Row
from tuiexplore.core.specs.errors import no_such
from tuiexplore.core.specs.spec import Spec, join


class OwnBound(BaseModel):
    """The saved description of a user's bound, without its code."""

    model_config = ConfigDict(defer_build=True)

    id: Annotated[str, StringConstraints(pattern=r"^\w+\.\w+$")]
    file: Annotated[str, StringConstraints(min_length=1)]
    reads: list[str]
    description: str


class OwnCode(BaseModel):
    """The saved description of the user's bounds, reported values and learners in a result."""

    model_config = ConfigDict(defer_build=True, extra="allow")

    bounds: list[OwnBound] = []
    values: list[str] = []
    defaults: list[str] = []
    """The full SPEC of each learner or distribution that rows give by its bare name."""

    @classmethod
    def of(cls, report: Report, named: Iterable[str]) -> Self:
        """Describe the user's code that a report uses. `named` are the names in its claims."""
        ids, read = {row.id for row in report.rows}, with_sources(named)
        ids |= {f"{row.id}.{row.at}" for row in report.rows if row.id == "certificate"}
        written = {BOUNDS[id].theorem.id for id in read if id in BOUNDS}
        specs = {spec for at in report.points for spec in (at.learner, at.distribution) if spec}
        bounds = [
            OwnBound(id=id, file=b.file, reads=[*b.parameters], description=b.formula.__doc__ or "")
            for id, b in BOUNDS.written.items()
            if b.file and id in ids | written
        ]
        return cls(
            bounds=bounds,
            values=sorted(report.own_values),
            defaults=sorted(join(s.name, s.keys) for s in specs if s.keys and s.text == s.name),
        )

    @property
    def described(self) -> list[Bound]:
        """Stand-ins for the saved bounds, which have their descriptions but not their code."""
        return [described_bound(b.id, b.file, b.reads, b.description) for b in self.bounds]

    def with_defaults(self, rows: list[Row]) -> list[Row]:
        """Return the rows, with the keywords restored to each learner given by its bare name."""
        full = map(Spec.read, self.defaults)
        bare = {spec: spec for spec in (Spec(s.name, s.name, s.keys, s.numbers) for s in full)}
        return [
            row._replace(where=row.where._replace(learner=bare[row.where.learner]))
            if row.where.learner in bare
            else row
            for row in rows
        ]


def saved_bounds_context(report: Report) -> AbstractContextManager[None]:
    """Return a context in which a saved result's own bounds are known, without their code."""
    return BOUNDS.describing(OwnCode.model_validate(report.about.get("own", {})).described)


def misnamed_parameters(experiment: Experiment) -> Iterator[str]:
    """Yield a message for each parameter of a user's bound that nothing here can supply."""
    keys = {each.key for each in experiment.coordinates.values if each.part}
    # A bound may be meant for a user's learner that this experiment leaves out.
    users = {kind.name for kind in LEARNERS if issubclass(kind, Plugin)}
    is_left_out = bool(users - {point.learner.name for point in experiment.points})
    for bound in BOUNDS.written.values():
        for name in () if bound.absent or is_left_out else bound.others:
            known = [*READ_SETTINGS, *ASSUMPTIONS, *QUANTITIES, *parameter_names(), *keys]
            is_given = name in LETTERS or name not in bound.required or name.lower() in known
            if not (is_given or name.lower() in experiment.own_values):
                kinds = "setting, fact, quantity, parameter or value called"
                wrong = no_such(kinds, name, [*known, *experiment.own_values])
                line = inspect.unwrap(bound.formula).__code__.co_firstlineno
                yield f"{bound.file}, line {line}: {bound.id} reads {name}. {wrong}"

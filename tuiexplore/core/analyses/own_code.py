"""What a result must record of a user's code, to be shown again without it."""

import inspect
from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, StringConstraints

from tuiexplore.core.analyses.claims.names import is_own_value, parameter_names
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.bounds.facts import ASSUMPTIONS, LETTERS
from tuiexplore.core.bounds.registry import READ_SETTINGS
from tuiexplore.core.bounds.user_bounds import add_described
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.results.own_names import OWN_NAMES
from tuiexplore.core.results.quantities import QUANTITIES
from tuiexplore.core.results.rows import Report, Row
from tuiexplore.core.specs.errors import no_such
from tuiexplore.core.specs.spec import Spec, join


class OwnBound(BaseModel):
    model_config = ConfigDict(defer_build=True)

    id: Annotated[str, StringConstraints(pattern=r"^\w+\.\w+$")]
    file: Annotated[str, StringConstraints(min_length=1)]
    reads: list[str]
    description: str


class OwnCode(BaseModel):
    model_config = ConfigDict(defer_build=True)

    bounds: list[OwnBound] = []
    values: list[str] = []
    parameters: list[str] = []
    defaults: list[str] = []
    """Spelt out, each learner that rows give by its bare name."""

    @classmethod
    def of(cls, report: Report, named: Iterable[str]) -> Self:
        """`named` are the names in its claims."""
        ids, names = {row.id for row in report.rows}, set(named)
        specs = {spec for at in report.points for spec in (at.learner, at.distribution) if spec}
        bounds = [
            OwnBound(id=id, file=b.file, reads=[*b.parameters], description=b.formula.__doc__ or "")
            for id, b in BOUNDS.written.items()
            if b.file and (id in ids or any(id in name for name in names))
        ]
        values = {row.id for row in report.rows if row.number.reason == "own_value"}
        keys = {key for spec in specs for key in spec.keys}
        return cls(
            bounds=bounds,
            values=sorted(values | {*filter(is_own_value, names)}),
            parameters=sorted((keys | names) & OWN_NAMES.parameters),
            defaults=sorted(join(s.name, s.keys) for s in specs if s.keys and s.text == s.name),
        )

    def adopt(self, rows: list[Row]) -> list[Row]:
        """Makes its names known, and gives the rows with their learners' defaults."""
        for bound in self.bounds:
            add_described(bound.id, bound.file, bound.reads, bound.description)
        OWN_NAMES.values |= {*self.values}
        OWN_NAMES.parameters |= {*self.parameters}
        full = map(Spec.read, self.defaults)
        bare = {spec: spec for spec in (Spec(s.name, s.name, s.keys, s.numbers) for s in full)}
        return [
            row._replace(where=row.where._replace(learner=bare[row.where.learner]))
            if row.where.learner in bare
            else row
            for row in rows
        ]


def misnamed_parameters(experiment: Experiment) -> Iterator[str]:
    """A message for each thing that a user's bound asks for, and that nothing could give."""
    for bound in BOUNDS.written.values():
        if bound.absent or not bound.others:
            continue
        own = [*OWN_NAMES.values, *parameter_names()]
        own += [each.key for each in experiment.coordinates.values if each.part]
        known = [*READ_SETTINGS, *ASSUMPTIONS, *QUANTITIES, *own]
        line = inspect.unwrap(bound.formula).__code__.co_firstlineno
        for name in bound.others:
            if name in bound.required and name.lower() not in own and name not in LETTERS:
                wrong = no_such("setting, fact, quantity, parameter or value called", name, known)
                yield f"{bound.file}, line {line}: {bound.id} reads {name}. {wrong}"

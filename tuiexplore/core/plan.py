"""What there is to compute at a point, and the reason for what there is not."""

from typing import NamedTuple

from tuiexplore.core.experiment import Experiment
from tuiexplore.core.point import Point
from tuiexplore.core.quantities import QUANTITIES
from tuiexplore.core.tasks import Task
from tuiexplore.core.trials import Trials

PENDING = "not computed yet"


class Plan(NamedTuple):
    point: Point
    tasks: list[Task]
    reasons: dict[str, str]
    """For each id that a task could give, why it is missing if it is."""


def plan(point: Point, experiment: Experiment) -> Plan:
    measured = PENDING if experiment.trials else "needs trials, and none were asked for"
    reasons = {
        id: measured
        if quantity.kind == "outcome" or id == "loss_cmi"
        else "only its caps are known"
        for id, quantity in QUANTITIES.items()
        if quantity.kind != "other"
    }
    return Plan(point, [Trials(point, experiment.trials)] if experiment.trials else [], reasons)

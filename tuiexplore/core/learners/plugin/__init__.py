"""Learners that users write."""

from tuiexplore.core.learners.learner import LEARNERS
from tuiexplore.core.learners.plugin.blind_to_order import OrderBlindPlugin
from tuiexplore.core.learners.plugin.user_learner import Plugin
from tuiexplore.core.specs.errors import quoted
from tuiexplore.core.specs.user_code import Definition
from tuiexplore.core.specs.user_components import register


def add_learner(definition: Definition) -> None:
    """Register a user's function as a learner, which is order-blind if the user declared that."""
    if not isinstance(blind := definition.stated.get("order_blind", False), bool):
        raise definition.fault(f"order_blind must be True or False, not {quoted(blind)}.")
    register(LEARNERS, OrderBlindPlugin if blind else Plugin, definition)

"""Properties that a distribution can have, and that a learner, target or class can require."""

from enum import Enum


class Trait(Enum):
    """A property of a distribution. The value is its wording in messages."""

    SIGNS = "points of ±1"
    INDEPENDENT_SIGNS = "points of ±1 with independent coordinates"
    CENTRED = "points of ±1, or standard normal points"
    REAL = "real vectors for a target to label"
    GAUSSIAN = "standard normal points"
    IN_UNIT_BOX = "points in the unit box"
    UNIFORM_IN_BOX = "points that are uniform in the unit box"
    LISTED = "points that are listed in a known order"
    ON_A_LINE = "a few points on a line"
    IN_THE_PLANE = "a few points in the plane, no three in a line"
    OWN_LABELS = "points that come with their labels"
    OWN_EXAMPLES = "examples that are drawn whole, with no target to label them"
    MEAN_TO_ESTIMATE = "a mean to estimate"
    FEATURES = "features beside each label"
    REAL_LABELS = "labels that are real numbers"
    CLASSES = "labels that are classes"
    ZERO_ONE_LOSS = "the 0-1 loss on labels ±1"


Traits = frozenset[Trait]


def traits(*each: Trait) -> Traits:
    """Return the arguments as a frozen set."""
    return frozenset(each)

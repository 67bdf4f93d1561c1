"""Bounds for a p-differentially private learner."""

import math

from tuiexplore.core.bounds.registry import cap, theorem


@cap("mi.privacy_sharp", words="privacy, sharp", statement="I ≤ mp²/8", source="Derived here")
def sharp_information(privacy: float, m: int) -> float:
    """Given the output and the other examples, an example's density against its prior varies by
    a factor of at most e^p, so their divergence is at most p²/8.
    """
    return m * privacy**2 / 8


@cap(
    "mi.privacy",
    words="privacy",
    statement="I ≤ mp²/2",
    source="McGregor et al. (2010); Bun and Steinke (2016); Tan (2023), eq. 3.76",
)
def private_information(privacy: float, m: int) -> float:
    return m * privacy**2 / 2


@cap(
    "mi.gibbs",
    words="the Gibbs identity",
    statement="I ≤ (pm/2) · E G",
    source="Aminian, Bu, Toni, Rodrigues and Wornell (2021)",
    circular=True,
)
def gibbs_identity(gibbs_privacy: float, gap: float, m: int) -> float:
    """The right side is the sum of MI and of the divergence taken the other way round."""
    return gibbs_privacy * m / 2 * max(gap, 0.0)


@cap(
    "cmi.privacy",
    words="privacy",
    statement="C ≤ mp²/2",
    source="Steinke and Zakynthinou (2020); Tan (2023), eq. 3.77",
)
def private_selector(privacy: float, m: int) -> float:
    return m * privacy**2 / 2


@theorem("gap.privacy", words="via privacy", statement="|E G| ≤ tanh(p/4)", source="Derived here")
def private_gap(privacy: float, loss_width: float) -> float:
    """A density ratio that varies by a factor of at most e^p has this total variation at most."""
    return loss_width * math.tanh(privacy / 4)


@theorem(
    "gap_quantile.privacy",
    words="via privacy",
    statement="|G| ≤ tanh(p/4) + √(ln(2/δ) / 2m) with probability 1 − δ",
    source="Derived here",
)
def private_quantile(privacy: float, m: int, delta: float, loss_width: float) -> float:
    """Given the output and the earlier examples, each loss has a mean within tanh(p/4) of the
    risk. Azuma's inequality does the rest.
    """
    return loss_width * (
        private_gap(privacy, 1) + math.sqrt((math.log(2) - math.log(delta)) / (2 * m))
    )

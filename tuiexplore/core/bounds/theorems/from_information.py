"""Theorems that bound an outcome by an information quantity."""

import math

from tuiexplore.core.bounds.facts import LossRange, rescaled
from tuiexplore.core.bounds.registry import After, theorem
from tuiexplore.core.numerics.special_functions import kl_inverse
from tuiexplore.core.results.numbers import NotApplicable

LN2 = math.log(2)
_BINARY_KL = "Hellström and Durisi (2022)"
_CHAIN_RULE = (
    "chain rule: one example → all",
    "What the output says about the examples together, beyond what it says about each alone, "
    "is counted too.",
)
_EXPLICIT = (
    "Bassily, Moran, Nachum, Shafer and Yehudayoff (2018); Yehudayoff's notes, Theorem 9, with "
    "explicit constants derived here"
)


@theorem(
    "gap.mi",
    words="via MI",
    statement="|E G| ≤ √(I / 2m)",
    source="Russo and Zou (2016); Xu and Raginsky (2017); Tan (2023), Theorem 9",
    step=After("gap.ismi", *_CHAIN_RULE),
)
def xu_raginsky(mi: float, m: int, loss_width: float) -> float:
    return loss_width * math.sqrt(mi / (2 * m))


@theorem(
    "gap.ismi",
    words="via ISMI",
    statement="|E G| ≤ √(I_i / 2)",
    source="Bu, Zou and Veeravalli (2020); Tan (2023), Theorem 10",
    step=After(
        "gap.tv_stability",
        "Pinsker's inequality",
        "Pinsker's inequality replaces total variation by the KL divergence, and Jensen's moves "
        "the average over outputs and examples under the root.",
    ),
)
def bu_zou_veeravalli(ismi: float, loss_width: float) -> float:
    return loss_width * math.sqrt(ismi / 2)


@theorem(
    "gap.cmi",
    words="via CMI",
    statement="|E G| ≤ √(2C / m)",
    source="Steinke and Zakynthinou (2020); Tan (2023), Theorem 11",
    step=After(
        "gap.pair_cmi",
        "one pair → the whole output",
        "All that the output says about the whole selector is counted, not just what two "
        "predictions say about one bit of it.",
    ),
)
def steinke_zakynthinou(cmi: float, m: int, loss_width: float) -> float:
    return loss_width * math.sqrt(2 * cmi / m)


@theorem(
    "gap.prediction_cmi",
    words="via prediction CMI",
    statement="|E G| ≤ √(2 · prediction CMI / m)",
    source="After Harutyunyan, Raginsky, Ver Steeg and Galstyan (2021)",
)
def gap_from_predictions(prediction_cmi: float, m: int, loss_width: float) -> float:
    """The losses on the supersample depend on the output through its predictions there alone."""
    return loss_width * math.sqrt(2 * prediction_cmi / m)


@theorem(
    "gap.loss_cmi",
    words="via loss CMI",
    statement="|E G| ≤ √(2 · loss CMI)",
    source="Wang and Mao (2023)",
    step=After(
        "gap",
        "Jensen: one root for all pairs",
        "Most pairs may show nothing of their selector, and a few show all of it. The root is "
        "taken after the mean over pairs, which by Jensen's inequality is larger than the mean of "
        "the roots. Pinsker's inequality then gives that root.",
    ),
    circular=True,
)
def gap_from_losses(loss_cmi: float, loss_width: float) -> float:
    """This bound is computed from the same errors that it bounds, so it predicts nothing."""
    return loss_width * math.sqrt(2 * loss_cmi)


@theorem(
    "gap.pair_cmi",
    words="via pair CMI",
    statement="|E G| ≤ √(2 · pair CMI)",
    source="Derived here, from gap.fcmi by Jensen's inequality",
    step=After(
        "gap.loss_cmi",
        "losses → predictions",
        "One who knows the supersample can read more from two predictions than from their losses.",
    ),
)
def gap_from_pairs(pair_cmi: float, loss_width: float) -> float:
    """This bound takes the root after the mean over pairs and supersamples. The published f-CMI
    bound, gap.fcmi, takes it before, and can be several times smaller. Do not report this one as
    the f-CMI bound.
    """
    return loss_width * math.sqrt(2 * pair_cmi)


@theorem(
    "gap.fcmi",
    words="via f-CMI",
    statement="|E G| ≤ the mean over supersamples and pairs of √(2Î), where Î is the plug-in "
    "information between a pair's two predictions and its selector",
    source="Harutyunyan, Raginsky, Ver Steeg and Galstyan (2021)",
    step=After(
        "gap",
        "our loss → all that predictions show",
        "All that a pair's two predictions say about its selector is counted, whether it helps the "
        "loss or harms it, and so is the bias of the plug-in estimate.",
    ),
)
def functional_cmi(counts_mistakes: bool) -> NotApplicable:
    """This bound has no formula. It is measured from fits, so it applies to any classifier. Each
    pair is picked equally often each way, so the inequality holds for the drawn runs themselves, at
    any number of selectors. Its value depends on that number, which its note gives.
    """
    return NotApplicable("needs fits on supersamples", "no_trials")


@theorem(
    "abs_gap.mi",
    words="via MI",
    statement="E |G| ≤ √((I + ln 2) / 2m)",
    source=_EXPLICIT,
)
def absolute_mi(mi: float, m: int, loss_width: float) -> float:
    return loss_width * math.sqrt((mi + LN2) / (2 * m))


@theorem(
    "abs_gap.cmi",
    words="via CMI",
    statement="E |G| ≤ √(2(C + ln 2) / m)",
    source="After Steinke and Zakynthinou (2020)",
)
def absolute_cmi(cmi: float, m: int, loss_width: float) -> float:
    return loss_width * math.sqrt(2 * (cmi + LN2) / m)


@theorem(
    "gap_quantile.mi",
    words="via MI",
    statement="|G| ≤ √(((I + ln 2)/δ + ln 2) / 2m) with probability 1 − δ",
    source="Derived here",
)
def quantile_mi(mi: float, m: int, delta: float, loss_width: float) -> float:
    return loss_width * math.sqrt(((mi + LN2) / delta + LN2) / (2 * m))


@theorem(
    "gap_quantile.sibson",
    words="via Sibson",
    statement="|G| ≤ √((I_α + ln 2 + (α/(α−1)) ln(1/δ)) / 2m) with probability 1 − δ",
    source="Esposito, Gastpar and Issa (2020); Tan (2023), eq. 3.70",
)
def quantile_sibson(sibson: float, m: int, delta: float, alpha: float, loss_width: float) -> float:
    confidence = -alpha / (alpha - 1) * math.log(delta)
    return loss_width * math.sqrt((sibson + LN2 + confidence) / (2 * m))


@theorem(
    "gap_quantile.leakage",
    words="via leakage",
    statement="|G| ≤ √((L + ln(2/δ)) / 2m) with probability 1 − δ",
    source="Esposito, Gastpar and Issa (2020); Tan (2023), eq. 3.70 at α = ∞",
)
def quantile_leakage(leakage: float, m: int, delta: float, loss_width: float) -> float:
    return loss_width * math.sqrt((leakage + LN2 - math.log(delta)) / (2 * m))


@theorem(
    "risk.mi",
    words="via MI",
    statement="E R ≤ kl⁻¹(E R̂, I/m)",
    source=_BINARY_KL,
    step=After("risk.ismi", *_CHAIN_RULE),
)
def risk_mi(mi: float, train: float, m: int, loss_range: LossRange) -> float:
    return risk_ismi(mi / m, train, loss_range)


@theorem(
    "risk.ismi",
    words="via ISMI",
    statement="E R ≤ kl⁻¹(E R̂, I_i)",
    source=_BINARY_KL,
    step=After(
        "risk",
        "our loss → all information",
        "All that the output reveals about an example is counted, and not only what shows in "
        "its loss on that example.",
    ),
)
def risk_ismi(ismi: float, train: float, loss_range: LossRange) -> float:
    """A loss between a and b is taken as (loss − a)/(b − a)."""
    least, most = loss_range
    share = min(max((train - least) / (most - least), 0), 1)
    return rescaled(kl_inverse(share, ismi), loss_range)


@theorem(
    "risk.cmi",
    words="via CMI",
    statement="E R ≤ 2 kl⁻¹(E R̂, C/m) − E R̂, and C/(m ln 2) where R̂ is always 0",
    source=f"{_BINARY_KL}; Steinke and Zakynthinou (2020) where R̂ is always 0",
    step=After(
        "risk",
        "our loss → all information",
        "All that the output reveals about the selector is counted, and not only what shows in "
        "its losses.",
    ),
)
def risk_cmi(
    cmi: float,
    train: float,
    m: int,
    loss_range: LossRange,
    consistent: bool | NotApplicable = False,
) -> float:
    if consistent is True:
        return rescaled(cmi / (m * LN2), loss_range)
    return 2 * risk_ismi(cmi / m, train, loss_range) - train


@theorem(
    "risk_quantile.mi",
    words="via MI",
    statement="R ≤ √(I / 2m)/δ with probability 1 − δ",
    source="Tan (2023), eq. 3.66",
)
def markov(mi: float, consistent: bool, m: int, delta: float, loss_range: LossRange) -> float:
    """With no training error the gap is the risk, and Markov's inequality applies."""
    return rescaled(xu_raginsky(mi, m, 1) / delta, loss_range)

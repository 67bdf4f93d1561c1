"""Every bound, cap and certificate, typed from its statement in mpmath.

Nothing here imports the package. Each is for the 0-1 loss, and names its arguments as
`tuiexplore.evaluate` does.
"""

from mpmath import mp

MP = mp.clone()
MP.dps = 40
ln, exp, sqrt, pi, choose = MP.log, MP.exp, MP.sqrt, MP.pi, MP.binomial


def root(increasing, low, high):
    """Where an increasing function passes zero, by bisection."""
    low, high = MP.mpf(low), MP.mpf(high)
    for _ in range(70):
        middle = (low + high) / 2
        low, high = (middle, high) if increasing(middle) < 0 else (low, middle)
    return low


def least(function, low, high):
    """The minimum of a function that falls and then rises, by ternary search."""
    low, high = MP.mpf(low), MP.mpf(high)
    for _ in range(80):
        left, right = (2 * low + high) / 3, (low + 2 * high) / 3
        low, high = (low, right) if function(left) < function(right) else (left, high)
    return function(low)


def binomial_law(m, p):
    p = MP.mpf(p)
    return [choose(m, k) * p**k * (1 - p) ** (m - k) for k in range(m + 1)]


def binomial_entropy(m, p):
    return -sum(chance * ln(chance) for chance in binomial_law(m, p) if chance)


def massey(variance):
    return ln(2 * pi * MP.e * (variance + MP.mpf(1) / 12)) / 2


def sauer(d, m):
    return sum(choose(m, i) for i in range(d + 1))


def kl_inverse(q, budget):
    return root(lambda p: q * ln(q / p) + (1 - q) * ln((1 - q) / (1 - p)) - budget, q, 1)


def xi(m):
    shares = [MP.mpf(k) / m for k in range(m + 1)]
    return sum(choose(m, k) * p**k * (1 - p) ** (m - k) for k, p in enumerate(shares))


def cmi_binomial(spectrum, m):
    fair = [binomial_entropy(k, 0.5) for k in range(m + 1)]
    return sum(MP.fdot(binomial_law(m, (1 - mu**2) / 2), fair) for mu in spectrum)


def absolute_vc(vc, m):
    return sqrt(2 * ln(2 * sauer(vc, m)) / m)


def quantile_vc(vc, m, delta):
    return absolute_vc(vc, m) + sqrt(ln(1 / delta) / (2 * m))


def compression_quantile(compression, m, delta):
    def chance(epsilon):
        return sum(choose(m, i) * (1 - epsilon) ** (m - i) for i in range(compression + 1))

    return root(lambda epsilon: delta - chance(epsilon), 0, 1)


def lmn_risk(tail_weight, counts, m, noise):
    rho = 1 - 2 * noise
    return noise + rho * (tail_weight + counts / (rho**2 * m))


def lmn_quantile(tail_weight, counts, m, delta, noise):
    rho = 1 - 2 * noise
    return noise + rho * (tail_weight + 2 * counts * ln(2 * counts / delta) / (rho**2 * m))


def hermite_quantile(n, m, delta):
    def chi_cdf(x):
        return MP.gammainc((n - 1) / 2, 0, x**2 / 2, regularized=True)

    chi = root(lambda x: chi_cdf(x) - (1 - delta / 2), 0, 30)
    t = sqrt(2 / pi) - sqrt(2 * ln(2 / delta) / m)
    return MP.atan(chi / (t * sqrt(m))) / pi


def cumulant(ismi, n, error_variance, squared_bias):
    s, b = error_variance, squared_bias

    def at(rate):
        psi = rate * (n * s + b) - n / 2 * ln(1 + 2 * rate * s) - rate * b / (1 + 2 * rate * s)
        return (ismi + psi) / rate

    return least(at, 0, 100)


CAPS = {
    "mi.massey": lambda counts, m: counts * massey(m / 4),
    "mi.massey_target": lambda spectrum, m: sum(massey(m * (1 - mu**2) / 4) for mu in spectrum),
    "mi.binomial": lambda spectrum, m: sum(binomial_entropy(m, (1 + mu) / 2) for mu in spectrum),
    "mi.covariance": lambda variances, m: sum(massey(m * v / 4) for v in variances),
    "mi.class": lambda log_class_size: log_class_size,
    "mi.privacy": lambda privacy, m: m * privacy**2 / 2,
    "mi.privacy_sharp": lambda privacy, m: m * privacy**2 / 8,
    "mi.gibbs": lambda gibbs_privacy, gap, m: gibbs_privacy * m / 2 * gap,
    "cmi.massey": lambda spectrum, m: sum(massey(m * (1 - mu**2) / 8) for mu in spectrum),
    "cmi.binomial": cmi_binomial,
    "replace_one.uniform": lambda stability: stability,
    "cmi.privacy": lambda privacy, m: m * privacy**2 / 2,
    "cmi.compression": lambda compression, m: ln(
        sum(2**i * choose(m, i) for i in range(compression + 1))
    ),
    "ismi.hermite": lambda n, m: (n - 1) / 2 * ln(m / (m - 1)) + 1.11 / m,
    "leakage.class": lambda log_class_size: log_class_size,
    "leakage.counts": lambda counts, m: counts * ln(m + 1),
}

# Under a loss in [a, b], these are multiplied by b − a.
GAP_THEOREMS = {
    "gap.mi": lambda mi, m: sqrt(mi / (2 * m)),
    "gap.ismi": lambda ismi: sqrt(ismi / 2),
    "gap.cmi": lambda cmi, m: sqrt(2 * cmi / m),
    "gap.loss_cmi": lambda loss_cmi: sqrt(2 * loss_cmi),
    "gap.pair_cmi": lambda pair_cmi: sqrt(2 * pair_cmi),
    "gap.prediction_cmi": lambda prediction_cmi, m: sqrt(2 * prediction_cmi / m),
    "gap.tv_stability": lambda tv_stability: tv_stability,
    "gap.privacy": lambda privacy: MP.tanh(privacy / 4),
    "abs_gap.mi": lambda mi, m: sqrt((mi + ln(2)) / (2 * m)),
    "abs_gap.cmi": lambda cmi, m: sqrt(2 * (cmi + ln(2)) / m),
    "gap_quantile.mi": lambda mi, m, delta: sqrt(((mi + ln(2)) / delta + ln(2)) / (2 * m)),
    "gap_quantile.sibson": lambda sibson, m, delta, alpha: sqrt(
        (sibson + ln(2) + alpha / (alpha - 1) * ln(1 / delta)) / (2 * m)
    ),
    "gap_quantile.leakage": lambda leakage, m, delta: sqrt((leakage + ln(2 / delta)) / (2 * m)),
    "gap_quantile.privacy": lambda privacy, m, delta: (
        MP.tanh(privacy / 4) + sqrt(ln(2 / delta) / (2 * m))
    ),
}

# Under a loss in [a, b], these hold for (loss − a)/(b − a).
RISK_THEOREMS = {
    "risk.mi": lambda mi, train, m: kl_inverse(train, mi / m),
    "risk.ismi": lambda ismi, train: kl_inverse(train, ismi),
    "risk.cmi": lambda cmi, train, m: 2 * kl_inverse(train, cmi / m) - train,
    "risk.leave_one_out": lambda stable_compression, m: stable_compression / (m + 1),
    "risk_quantile.mi": lambda mi, m, delta: sqrt(mi / (2 * m)) / delta,
    "risk_quantile.occam": lambda log_class_size, m, delta: ln(exp(log_class_size) / delta) / m,
    "risk_quantile.compression": compression_quantile,
    "risk_quantile.stable_compression": lambda stable_compression, m, delta: (
        2 * (stable_compression * ln(4) + ln(1 / delta)) / (m - 2 * stable_compression)
    ),
}

# These need one particular loss, or involve none.
OTHER_THEOREMS = {
    "gap.replace_one": lambda replace_one: replace_one,
    "gap_quantile.uniform_stability": lambda stability, m, delta: (
        stability + (2 * m * stability + 1) * sqrt(ln(2 / delta) / (2 * m))
    ),
    "tv_stability.ismi": lambda ismi: sqrt(ismi / 2),
    "tv_stability.mi": lambda mi, m: sqrt(mi / (2 * m)),
    "gap.vc": lambda vc, m: sqrt(2 * ln(sauer(vc, m)) / m),
    "abs_gap.vc": absolute_vc,
    "uniform_gap.vc": absolute_vc,
    "gap_quantile.vc": quantile_vc,
    "risk_quantile.vc": lambda vc, m, delta: 2 / m * ln(2 * sauer(vc, 2 * m) / delta, 2),
    "risk_quantile.agnostic": lambda least_risk, vc, m, delta: (
        least_risk + 2 * quantile_vc(vc, m, delta)
    ),
    "risk_quantile.hanneke": lambda optimal_vote, m, delta: (
        1800 * (optimal_vote + ln(18 / delta)) / (m + 1)
    ),
    "risk.lmn": lmn_risk,
    "risk_quantile.lmn": lmn_quantile,
    "failure.rounding": lambda rounding_degree, counts, m, noise: (
        2 * counts * exp(-m * (1 - 2 * noise) ** 2 / (2 * 4**rounding_degree))
    ),
    "risk_quantile.hermite": hermite_quantile,
    "gap.cumulant": cumulant,
    "gap.cumulant.variance": lambda ismi, n, error_variance, squared_bias: (
        2 * sqrt((n * error_variance**2 + 2 * error_variance * squared_bias) * ismi)
    ),
}


def occam_certificate(train, log_class_size, m, delta):
    """The risk at which so few mistakes have chance δ/|H|."""
    mistakes, share = round(train * m), delta / exp(log_class_size)
    return root(lambda risk: share - sum(binomial_law(m, risk)[: mistakes + 1]), 0, 1)


def margin_certificate(margins, m, delta):
    """A function of t, whose minimum is the certificate."""
    confidence = ln(xi(m) / delta)

    def at(t):
        smoothed = sum(MP.ncdf(-t * margin) for margin in margins) / len(margins)
        return 2 * kl_inverse(smoothed, (t**2 / 2 + confidence) / m)

    return at


ZERO_ONE_CERTIFICATES = {
    "certificate.vc": lambda train, vc, m, delta: train + quantile_vc(vc, m, delta),
    "certificate.occam": occam_certificate,
}

# Under a loss in [a, b], these hold for (loss − a)/(b − a).
POSTERIOR_CERTIFICATES = {
    "certificate.mcallester": lambda train, posterior_kl, m, delta: (
        train + sqrt((posterior_kl + ln(2 * sqrt(m) / delta)) / (2 * m))
    ),
    "certificate.pac_bayes_kl": lambda train, posterior_kl, m, delta: kl_inverse(
        train, (posterior_kl + ln(xi(m) / delta)) / m
    ),
    "certificate.catoni": lambda train, posterior_kl, m, delta: (
        (1 - exp(-train - (posterior_kl + ln(1 / delta)) / m)) / (1 - exp(-1))
    ),
}

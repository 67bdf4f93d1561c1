"""Every quantity from its definition, over ordered samples, with the learner's plain `fit`."""

import itertools
import math
from collections import defaultdict

import numpy as np

from tuiexplore.core.problems import Sample


class Coin:
    """Coins that always give the same uniform number."""

    def __init__(self, u):
        self.u = u

    def random(self, size=None):
        return self.u if size is None else np.full(size, self.u)


def entropy(pairs):
    """Of (value, chance) pairs."""
    law = defaultdict(float)
    for key, chance in pairs:
        law[key] += chance
    return -sum(p * math.log(p) for p in law.values() if p)


class Brute:
    def __init__(self, point, cuts=(0, 1)):
        """No sample's output may change between two neighbouring `cuts` of the coins."""
        self.point, problem = point, point.problem
        self.x = problem.distribution.support_points(point.n, slice(None))
        truth = problem.truth.predict(self.x)
        self.examples = {
            (i, sign * truth[i]): problem.chances[i] * share
            for i in range(len(self.x))
            for sign, share in ((1, 1 - point.noise), (-1, point.noise))
            if share
        }
        self.coins = {(a + b) / 2: b - a for a, b in itertools.pairwise(cuts)}
        self.samples = self.sequences(point.m)
        self.output = {(s, u): self.fit(s, u) for s in self.samples for u in self.coins}

    def sequences(self, length):
        every = itertools.product(self.examples, repeat=length)
        return {s: math.prod(self.examples[z] for z in s) for s in every}

    def fit(self, sample, u):
        points, labels = map(np.array, zip(*sample, strict=True))
        fitted = self.point.learner.fit(Sample(self.x[points], labels, self.point.problem), Coin(u))
        return tuple(fitted.predict(self.x))

    def values(self):
        point, alpha = self.point, self.point.alpha
        cases = [(s, w, self.samples[s] * self.coins[u]) for (s, u), w in self.output.items()]
        law, joint, single = defaultdict(float), defaultdict(float), defaultdict(float)
        errors = []
        for s, w, p in cases:
            law[w] += p
            joint[w, s] += p
            single[w, s[0]] += p
            risk = sum(q for (i, y), q in self.examples.items() if w[i] != y)
            errors.append((risk, np.mean([w[i] != y for i, y in s]), p))
        risk, train, chance = np.transpose(errors)
        given = {w: {s: joint[w, s] / p for s, p in self.samples.items()} for w in law}
        h = entropy(law.items())

        def quantile(values):
            return min(v for v in set(values) if chance @ (values > v + 1e-12) <= point.delta)

        def same_output(u):
            of_coin = defaultdict(float)
            for s, p in self.samples.items():
                of_coin[self.output[s, u]] += p
            return sum(p * p for p in of_coin.values())

        norms = (sum(p * g[s] ** alpha for s, p in self.samples.items()) for g in given.values())
        apart = (single[w, z] - law[w] * q for w in law for z, q in self.examples.items())
        return {
            "risk": chance @ risk,
            "train": chance @ train,
            "gap": chance @ (risk - train),
            "abs_gap": chance @ abs(risk - train),
            "failure": chance @ (risk > point.noise + point.epsilon + 1e-12),
            "risk_quantile": quantile(risk),
            "gap_quantile": quantile(abs(risk - train)),
            "mi": h + entropy(self.samples.items()) - entropy(joint.items()),
            "ismi": h + entropy(self.examples.items()) - entropy(single.items()),
            "tv_stability": sum(map(abs, apart)) / 2,
            "sibson": alpha / (alpha - 1) * math.log(sum(v ** (1 / alpha) for v in norms)),
            "leakage": math.log(sum(max(g.values()) for g in given.values())),
            "output_entropy": h,
            "collision_entropy": -math.log(sum(p * p for p in law.values())),
            "min_entropy": -math.log(max(law.values())),
            "replicability": sum(q * same_output(u) for u, q in self.coins.items()),
        }

    def conditional(self):
        m, cmi, predicted = self.point.m, 0.0, 0.0
        for both, chance in self.sequences(2 * m).items():
            picks = list(itertools.product(*zip(both[:m], both[m:], strict=True)))
            laws = [[(self.output[s, u], q) for u, q in self.coins.items()] for s in picks]
            mixed = entropy((w, q / 2**m) for law in laws for w, q in law)
            cmi += chance * (mixed - sum(map(entropy, laws)) / 2**m)
            for u, q in self.coins.items():
                shown = (tuple(self.output[s, u][i] for i, _ in both) for s in picks)
                predicted += chance * q * entropy((each, 2.0**-m) for each in shown)
        return {"cmi": cmi, "prediction_cmi": predicted}

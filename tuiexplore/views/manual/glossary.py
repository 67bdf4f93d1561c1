"""The terms that the screens use, in plain words. `explain` and the manual both read this."""

# Each term's name in full, and what it means.
GLOSSARY = {
    "sample": (
        "the training examples",
        "The m labelled examples that a learner is given. Each is a point x in n dimensions, drawn "
        "from the distribution, with the label that the target gives it.",
    ),
    "learner": ("the learning algorithm", "It is given a sample, and outputs a hypothesis."),
    "distribution": (
        "where the points come from",
        "Examples are drawn from it independently, both for training and for measuring the risk.",
    ),
    "cube": ("the Boolean cube", "The 2ⁿ points whose n coordinates are each +1 or −1."),
    "class": (
        "a set of hypotheses",
        "Those that a learner may output. A learner that keeps to its class is called proper.",
    ),
    "target": (
        "the function to be learnt",
        "It labels each point +1 or −1. With noise, each label is then flipped with that chance.",
    ),
    "hypothesis": ("the learner's output", "A rule that guesses the label of any point."),
    "trial": (
        "one simulated run",
        "Draw a sample, learn from it, and score the hypothesis. Estimates average many trials.",
    ),
    "agnostic": (
        "with no promise that the target is in the class",
        "The goal is then the least risk in the class, plus ε. The excess risk is how far the risk "
        "is above that least one.",
    ),
    "coins": ("the learner's own randomness", "Random numbers that do not depend on the sample."),
    "risk": ("the true error", "The chance that the hypothesis is wrong on a new example."),
    "exact": (
        "computed, and not simulated",
        "By a formula, or by going through every possible sample. It has no error but rounding.",
    ),
    "measured": (
        "an estimate from trials",
        "The number after ± gives its 95% interval, and ≈ marks a ratio that rests on an estimate.",
    ),
    "quantile": (
        "a value that is seldom passed",
        "The (1−δ)-quantile of the risk is exceeded by at most a share δ of samples.",
    ),
    "bound": (
        "a proved upper limit",
        "A formula that is never below the truth, if its assumptions hold. “Via” names what it "
        "reads. Each has a letter on the chart.",
    ),
    "loss": (
        "what a guess costs",
        "Mostly the 0-1 loss, which counts mistakes. For a real label it is the squared error. The "
        "risk is then the mean loss, and a theorem scales with its range or does not apply.",
    ),
    "certificate": (
        "a bound computed from one sample",
        "It is above the risk for all but a share δ of samples. A practitioner can compute it "
        "without knowing the distribution. `tuiexplore list certificates` has them.",
    ),
    "PAC-Bayes": (
        "certificates for a posterior",
        "A learner draws its output from a posterior Q. Its mean risk is certified from its mean "
        "training error and KL(Q‖P), for a prior P fixed in advance. The mean of that divergence, "
        "mi.kl, is the MI plus the prior's mismatch. See mcallester, pac_bayes_kl and catoni.",
    ),
    "gap": (
        "generalisation gap",
        "The risk less the training error: how much worse the hypothesis does on new examples "
        "than on those that it learnt from.",
    ),
    "truth": (
        "what a bound is held against",
        "The true value of the quantity that it bounds, measured by trials or computed exactly.",
    ),
    "times too big": ("×truth", "The bound divided by what it bounds. At 1 it is tight."),
    "lost here": ("×step", "A row divided by the row before it in a proof."),
    "row": ("one named number", "A quantity or a bound, such as `gap.mi`, at one setting."),
    "headline": ("the headline bound", "The bound that is drawn first for a learner."),
    "needs m": (
        "the sample size for the goal",
        "Where the risk's quantile first reaches noise + ε, or where a bound on it stays there.",
    ),
    "entropy": (
        "how unpredictable something is",
        "The mean of −log of each outcome's chance. A fair coin has one bit.",
    ),
    "MI": (
        "mutual information",
        "How much the hypothesis reveals about the whole sample. A learner that reveals little "
        "cannot overfit much.",
    ),
    "ISMI": (
        "individual-sample mutual information",
        "How much the hypothesis reveals about one example. It can be finite where MI is not.",
    ),
    "CMI": (
        "conditional mutual information",
        "Draw m pairs of examples and train on one of each pair. CMI is how much the hypothesis "
        "reveals about which ones, to someone who knows the pairs. It is at most m bits.",
    ),
    "supersample": (
        "the m pairs of CMI",
        "The selector is the m fair bits that pick one example of each pair for training.",
    ),
    "nats": (
        "units of information",
        "They use natural logarithms, so a bit is ln 2 ≈ 0.693 nats. Files and formulas use nats.",
    ),
    "TV": (
        "total variation",
        "The most by which two probability laws differ on any event.",
    ),
    "KL": (
        "Kullback–Leibler divergence",
        "The mean of ln(p/q) under p. It is 0 just when the two laws are equal.",
    ),
    "worst test": (
        "the best way to tell a seen example from a new one",
        "The gap is how well one test, the loss, tells a training example from a fresh one, given "
        "the hypothesis. A proof by information bounds every such test at once, and so loses "
        "whatever the strongest of them, the TV stability, exceeds the gap by.",
    ),
    "Tan": (
        "Tan (2023)",
        "The thesis on information-theoretic bounds for threshold functions, whose numbering we "
        "use. Its own results are Theorems 14, 22, 25 and 29; `tuiexplore list sources` has all.",
    ),
    "Pinsker": ("Pinsker's inequality", "Total variation is at most √(KL/2)."),
    "chain rule": (
        "information adds up over examples",
        "For independent examples, MI is at least the sum of what the output tells of each alone.",
    ),
    "Massey": (
        "Massey's cap",
        "A whole number with variance v has entropy at most ½ ln(2πe(v + 1/12)).",
    ),
    "statistic": (
        "all that a learner keeps of its sample",
        "For the Fourier learners, N sums of ±1, also called counts: one for each coefficient.",
    ),
    "Fourier": (
        "a function as a polynomial",
        "Any function on the cube is a weighted sum of products of coordinates. The weights are "
        "its coefficients, and a product's degree is its number of factors. On Gaussian points, "
        "Hermite polynomials play that part.",
    ),
    "Chow": (
        "Chow parameters",
        "The Fourier coefficients of degree 0 and 1. They determine a threshold function.",
    ),
    "stability": (
        "how little the output moves",
        "A stable learner gives much the same hypothesis on a changed sample. That makes its mean "
        "gap small, though single runs may still overfit. See replace_one and tv_stability.",
    ),
    "information cost": (
        "the notes' name for MI",
        "The mutual information between the sample and the output. It is the row mi.",
    ),
    "overfitting": (
        "doing better on the sample than on new examples",
        "In the notes, a learner overfits if its mean absolute gap, abs_gap, is above 1/10.",
    ),
    "global stability": (
        "the chance of the likeliest output",
        "It is exp(−min_entropy). Its fourth power is at most the replicability.",
    ),
    "uniform stability": (
        "no example matters much",
        "Replacing one training example changes no loss by more than β, on any sample (Bousquet "
        "and Elisseeff 2002). State it with @tuiexplore.learner(stability=…). It gives "
        "gap.replace_one.uniform and gap_quantile.uniform_stability.",
    ),
    "f-CMI": (
        "functional conditional mutual information",
        "CMI with the hypothesis replaced by its predictions on the supersample (Harutyunyan et "
        "al. 2021). gap.fcmi is their bound as they compute it. gap.pair_cmi takes the root after "
        "the mean, and can be several times larger.",
    ),
    "e-CMI": (
        "evaluated conditional mutual information",
        "CMI with the hypothesis replaced by its losses on the supersample (Steinke and "
        "Zakynthinou 2020; Hellström and Durisi 2022). It is at most the f-CMI. loss_cmi is a form "
        "of it for one pair's difference of losses, which is not given the supersample.",
    ),
    "double descent": (
        "a risk that falls, peaks and falls again",
        "Least squares is worst where m is near n, and can only just fit every example. See ridge, "
        "and `tuiexplore present double-descent`.",
    ),
    "privacy": (
        "differential privacy",
        "Changing one example changes each output's chance by a factor of at most exp(privacy).",
    ),
    "theorem": ("a bound on an outcome", "It bounds the gap or the risk, often by information."),
    "cap": (
        "a bound on information",
        "It stands in for information that cannot be computed. The theorem gap.mi, fed the cap "
        "mi.massey, is the bound gap.mi.massey.",
    ),
    "bracket": (
        "two ends around the truth",
        "Where information cannot be computed, one inequality limits it from below and another "
        "from above. The truth is between them with 95% confidence, and may be near either.",
    ),
    "ladder": (
        "the table under a chart",
        "It lists each bound at the chosen point, and how many times the truth it is.",
    ),
    "vacuous": (
        "true but empty",
        "A bound that is no less than the most that its quantity could be, such as a risk of 1.",
    ),
    "slope": (
        "the power of m or n",
        "A curve that falls as 1/m has slope −1 on logarithmic axes, and one that falls as 1/√m "
        "has slope −0.5.",
    ),
    "PAC": (
        "probably approximately correct",
        "With probability at least 1 − δ over the sample, the risk is at most ε above the noise.",
    ),
    "VC": (
        "Vapnik–Chervonenkis dimension",
        "The most points that a class of hypotheses can label in every possible way.",
    ),
    "ERM": (
        "empirical risk minimisation",
        "Picking the member of a class that makes the fewest mistakes on the sample.",
    ),
    "LTF": (
        "linear threshold function",
        "The sign of a weighted sum of the coordinates. It is also called a halfspace.",
    ),
    "compression": (
        "sample compression",
        "Keeping only k of the examples, from which the same hypothesis can be built again.",
    ),
    "pin": (
        "curves kept for comparison",
        "In the explorer, k keeps the present curves in grey while you change a setting.",
    ),
    "SPEC": (
        "a name with its parameters",
        "name:key=value, as in lmn:degree=2. It names a learner, distribution, target or class.",
    ),
}

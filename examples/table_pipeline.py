"""Learning curves of two scikit-learn pipelines, on the Wisconsin breast cancer table."""

from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import tuiexplore


def main(trials=40):
    models = [make_pipeline(StandardScaler(), LogisticRegression(C=c)) for c in (0.01, 1.0)]
    table = load_breast_cancer(return_X_y=True)
    experiment = tuiexplore.Experiment(
        learner=models, distribution=table, m="10..200", trials=trials
    )
    result = tuiexplore.run(experiment)
    print(result.frame()[["c", "m", "risk", "unseen_risk"]])
    axes = result.plot(view="risk", show=[], scale="linear")
    axes.figure.savefig("table_pipeline.pdf")
    return result


if __name__ == "__main__":
    main()

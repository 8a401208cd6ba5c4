"""Bayesian classification: class models, decisions, error, learning and graphs.

>>> import bayeslab as bl
>>> fish = {"hilsa": bl.Gaussian(1.75, std=0.5), "tuna": bl.Gaussian(4.25, std=1.25)}
>>> bl.BayesClassifier(fish, priors={"hilsa": 0.9, "tuna": 0.1}).posterior(2.0).round(6)
array([[0.990132, 0.009868]])
"""

from bayeslab._lazy import on_first_use

__version__ = "0.1.0"

# Each part loads on first use, so `import bayeslab` brings in neither matplotlib nor IPython.
_EXPORTS = {
    "distributions": [
        "bhattacharyya_distance",
        "chernoff_distance",
        "kl_divergence",
        "minkowski_distance",
        "Gaussian",
    ],
    "decision": [
        "bayes_error",
        "bayes_risk",
        "bhattacharyya_bound",
        "bhattacharyya_lower_bound",
        "chernoff_bound",
        "decision_boundary",
        "confusion",
        "decision_intervals",
        "error_rates",
        "minimax",
        "neyman_pearson",
        "roc_curve",
        "thresholds",
        "BayesClassifier",
        "REJECT",
    ],
    "graphical": ["JointTable", "DAG", "BayesianNetwork"],
    "learning": ["GaussianDiscriminant", "JointBayes", "NaiveBayes"],
    "data": ["read_table"],
}

__all__ = sorted(name for names in _EXPORTS.values() for name in names)
__getattr__, __dir__ = on_first_use(__name__, _EXPORTS, ["data", "plots", "workbook"])

"""Derivations from the course, each with steps that were worked by hand."""

from bayeslab.workbook import Derivation, Mistake

ONE_FEATURE = {"x": "real", "mu_1": "real", "mu_2": "real", "sigma": "positive"}
VECTORS = {"x": "vector", "mu_1": "vector", "mu_2": "vector"}
PRIORS = {"P_1": "probability", "P_2": "probability"}

RISK = Derivation(
    "steps",
    start="(1 - p) c_2 < p c_1",
    result="p > c_2 / (c_1 + c_2)",
    symbols={"p": "probability", "c_1": "positive", "c_2": "positive"},
    solve_for="p",
    mistakes=[Mistake("p > c_1 / (c_1 + c_2)", "The costs are swapped.")],
)
RATIO = Derivation(
    "steps",
    start="ln(N(x, mu_1, sigma) / N(x, mu_2, sigma))",
    result="(mu_1 - mu_2) x / sigma^2 - (mu_1^2 - mu_2^2) / (2 sigma^2)",
    symbols=ONE_FEATURE,
    where={"delta": "mu_1 - mu_2"},
    powers_of="x",
    mistakes=[Mistake("delta (x - (mu_1 + mu_2)/2) / sigma", "Divide by the variance.")],
)
THRESHOLD = Derivation(
    "steps",
    start="P_1 N(x, mu_1, sigma) = P_2 N(x, mu_2, sigma)",
    result="x = (mu_1 + mu_2)/2 + sigma^2 ln(P_2/P_1) / (mu_1 - mu_2)",
    symbols=ONE_FEATURE | PRIORS,
    solve_for="x",
    mistakes=[Mistake("x = (mu_1 + mu_2)/2", "The priors are missing.")],
)
LINEAR = Derivation(
    "steps",
    start="(x - mu_1)^T Sigma^-1 (x - mu_1) < (x - mu_2)^T Sigma^-1 (x - mu_2)",
    result="(mu_1 - mu_2)^T Sigma^-1 (x - (mu_1 + mu_2)/2) > 0",
    symbols=VECTORS | {"Sigma": "covariance"},
    powers_of="x",
)
QUADRATIC = Derivation(
    "steps",
    start="ln(exp(-1/2 (x - mu_1)' inv(A) (x - mu_1)) / sqrt(det(A)))"
    " - ln(exp(-1/2 (x - mu_2)' inv(B) (x - mu_2)) / sqrt(det(B)))",
    result="1/2 x' (B^-1 - A^-1) x + (A^-1 mu_1 - B^-1 mu_2)' x"
    " + 1/2 (mu_2' B^-1 mu_2 - mu_1' A^-1 mu_1 + ln(det(B)/det(A)))",
    symbols=VECTORS | {"A": "covariance", "B": "covariance"},
    powers_of="x",
)
OVERLAP = Derivation(
    "steps",
    start="integral(sqrt(N(x, mu_1, sigma) N(x, mu_2, sigma)), x)",
    result="exp(-(mu_1 - mu_2)^2 / (8 sigma^2))",
    symbols=ONE_FEATURE,
    where={"m": "(mu_1 + mu_2)/2"},
    without=["integral"],
)
BERNOULLI = Derivation(
    "steps",
    start="ln(p^x (1 - p)^(1 - x) / (q^x (1 - q)^(1 - x)))",
    result="x ln(p (1 - q) / (q (1 - p))) + ln((1 - p)/(1 - q))",
    symbols={"x": "binary", "p": "probability", "q": "probability"},
    powers_of="x",
)

WORKED = {
    "risk": (RISK, "c_2 - p c_2 < p c_1 \n c_2 < p (c_1 + c_2) \n c_2 / (c_1 + c_2) <= p"),
    "ratio": (
        RATIO,
        """
        -(x - mu_1)^2 / (2 sigma^2) + (x - mu_2)^2 / (2 sigma^2)
        = (2 x mu_1 - mu_1^2 - 2 x mu_2 + mu_2^2) / (2 sigma^2)
        = delta / sigma^2 * (x - (mu_1 + mu_2) / 2)
        """,
    ),
    "threshold": (
        THRESHOLD,
        """
        ln P_1 - (x - mu_1)^2 / (2 sigma^2) = ln P_2 - (x - mu_2)^2 / (2 sigma^2)
        2 x (mu_1 - mu_2) = mu_1^2 - mu_2^2 + 2 sigma^2 ln(P_2 / P_1)
        x = (mu_1 + mu_2) / 2 - sigma^2 ln(P_1 / P_2) / (mu_1 - mu_2)
        """,
    ),
    "linear": (
        LINEAR,
        """
        -2 mu_1' inv(Sigma) x + mu_1' inv(Sigma) mu_1
            < -2 x' inv(Sigma) mu_2 + mu_2' inv(Sigma) mu_2
        2 (mu_1 - mu_2).T Sigma^-1 x > mu_1^T Sigma^-1 mu_1 - mu_2^T Sigma^-1 mu_2
        """,
    ),
    "quadratic": (
        QUADRATIC,
        """
        = -(x - mu_1)' A^-1 (x - mu_1)/2 + (x - mu_2)' B^-1 (x - mu_2)/2
          - ln|A|/2 + ln|B|/2
        = x' (B^-1 - A^-1) x / 2 + x' (A^-1 mu_1 - B^-1 mu_2)
          - 0.5 mu_1' A^-1 mu_1 + 0.5 mu_2' B^-1 mu_2 - 0.5 ln det(A B^-1)
        """,
    ),
    "overlap": (
        OVERLAP,
        """
        integral(exp(-((x - mu_1)^2 + (x - mu_2)^2) / (4 sigma^2)), x) / (sigma sqrt(2 pi))
        exp(-(mu_1 - mu_2)^2 / (8 sigma^2)) integral(N(x, m, sigma), x)
        2 exp(-(mu_1 - mu_2)^2 / (8 sigma^2)) integral(N(u, 0, 1), u, 0, inf)
        e^(-((mu_1 - mu_2) / sigma)^2 / 8)
        """,
    ),
    "bernoulli": (
        BERNOULLI,
        """
        x ln p + (1 - x) ln(1 - p) - x ln q - (1 - x) ln(1 - q)
        x [ln(p / (1 - p)) - ln(q / (1 - q))] + ln(1 - p) - ln(1 - q)
        """,
    ),
}

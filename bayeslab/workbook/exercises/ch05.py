"""Chapter 05: decision boundaries."""

from collections.abc import Callable
from typing import Any

import numpy as np

from bayeslab import data
from bayeslab.decision import BayesClassifier, decision_boundary
from bayeslab.decision.boundary import Boundary
from bayeslab.distributions import Gaussian
from bayeslab.workbook import Derivation
from bayeslab.workbook.exercise import Choice, Example, Function, Mistake, Value
from bayeslab.workbook.exercises.properties import is_covariance

_UNIT = Gaussian([0, 0], var=1)
_WIDE = Gaussian([3, 0], var=4)

# mean_a, cov_a, mean_b, cov_b, prior_a
_PAIRS = [
    (*map(np.array, arrays), prior)
    for *arrays, prior in [
        ([1.0, 2.0], [[2.0, 0.6], [0.6, 1.0]], [3.0, -1.0], [[1.0, -0.5], [-0.5, 4.0]], 0.5),
        ([-1.0, 0.5], [[4.0, 1.0], [1.0, 3.0]], [2.0, 2.0], [[1.0, 0.2], [0.2, 0.5]], 0.8),
        (
            [0.0, 1.0, 2.0],
            [[2.0, -0.5, 0.3], [-0.5, 1.0, 0.2], [0.3, 0.2, 3.0]],
            [1.0, -1.0, 0.5],
            [[1.0, 0.4, 0.1], [0.4, 2.0, -0.3], [0.1, -0.3, 1.5]],
            0.3,
        ),
    ]
]


def _boundary(a: Gaussian, b: Gaussian, prior: float = 0.5, loss: Any = None) -> Boundary:
    return decision_boundary(BayesClassifier({"A": a, "B": b}, [prior, 1 - prior], loss))


def _q_terms(mean_a: Any, cov_a: Any, mean_b: Any, cov_b: Any, prior_a: float) -> Any:
    b = _boundary(Gaussian(mean_a, cov_a), Gaussian(mean_b, cov_b), prior_a)
    return b.Q0, b.Q1, b.Q2, b.Q3, b.Q4


def _q_terms_but(index: int, change: Callable[..., Any]) -> Callable[..., Any]:
    """`q_terms` with one term replaced by `change(term, cov_a, cov_b)`."""

    def wrong(*case: Any) -> Any:
        terms = list(_q_terms(*case))
        terms[index] = change(terms[index], case[1], case[3])
        return tuple(terms)

    return wrong


def _q_terms_by_entry(mean_a: Any, cov_a: Any, mean_b: Any, cov_b: Any, prior_a: float) -> Any:
    """`q_terms` with `1 / cov` in place of each inverse."""
    row_a, row_b = mean_a @ (1 / cov_a), mean_b @ (1 / cov_b)
    rest = _q_terms(mean_a, cov_a, mean_b, cov_b, prior_a)[3:]
    return 1 / cov_a - 1 / cov_b, 2 * (row_b - row_a), row_a @ mean_a - row_b @ mean_b, *rest


def _q_line(
    q0: str = "Sigma_A^-1 - Sigma_B^-1",
    q1: str = "2 (mu_B^T Sigma_B^-1 - mu_A^T Sigma_A^-1)",
    q2: str = "mu_A^T Sigma_A^-1 mu_A - mu_B^T Sigma_B^-1 mu_B",
) -> str:
    """q(x) as the reader types it. Each term is right unless another is given."""
    return f"x^T ({q0}) x + ({q1}) x + ({q2}) + 2 Q_3 + Q_4"


def _g_line(
    slope: str = "(mu_A - mu_B)^T Sigma^-1",
    offset: str = "(mu_B^T Sigma^-1 mu_B - mu_A^T Sigma^-1 mu_A) / 2",
    priors: str = "-Q_3",
) -> str:
    """g(x) as the reader types it. Each term is right unless another is given."""
    return f"({slope}) x + ({offset}) + ({priors})"


def _linear_rule(mean_a: Any, mean_b: Any, cov: Any, prior_a: float) -> Any:
    b = _boundary(Gaussian(mean_a, cov), Gaussian(mean_b, cov), prior_a)
    return b.w, b.w0


def _rule_with_weights(w: Any, mean_a: Any, mean_b: Any, prior_a: float) -> Any:
    return w, np.log(prior_a / (1 - prior_a)) - w @ (mean_a + mean_b) / 2


def _rule_through(point: Callable[..., Any]) -> Callable[..., Any]:
    """`linear_rule` with `point(mean_a, mean_b)` in place of the midpoint."""

    def wrong(mean_a: Any, mean_b: Any, cov: Any, prior_a: float) -> Any:
        w, _ = _linear_rule(mean_a, mean_b, cov, prior_a)
        return w, np.log(prior_a / (1 - prior_a)) - w @ point(mean_a, mean_b)

    return wrong


def _same_rule(rule: Any, *_: Any) -> Any:
    """(w, w0) scaled so that w has length 1: any positive multiple decides alike."""
    w, w0 = rule
    return np.append(w, w0) / np.linalg.norm(w)


def _lopsided_fault(prior: Any) -> str | None:
    if prior.size != 1:
        return "Give one number, the prior of A."
    line = _boundary(_UNIT, Gaussian([3, 0], var=1), prior.item())
    if line([3, 0])[0] < 0:
        return None
    return (
        f"The boundary has left the bisector, and is at x₁ = {-line.w0 / line.w[0]:.3f}. "
        "It has yet to pass B's mean."
    )


def _crossing(prior: float, loss: Any = None) -> float:
    line = _boundary(Gaussian([0, 0], var=[1, 4]), Gaussian([2, 4], var=[1, 4]), prior, loss)
    return float(-line.w0 / line.w[0])


_SPHERES = _boundary(_UNIT, _WIDE)


def _a_wins(point: Any) -> bool:
    return bool(_SPHERES(np.reshape(point, (1, 2)))[0] < 0)


def _midpoint_fault(first: Any, second: Any) -> str | None:
    if first.size != 2 or second.size != 2:
        return "Each point needs two coordinates."
    if _a_wins(first) == _a_wins(second) != _a_wins((first.ravel() + second.ravel()) / 2):
        return None
    return "Both points go to B, and so does their midpoint. Put A's territory between them."


def _a_is_nearer(point: Any) -> bool:
    return bool(_UNIT.mahalanobis(point.ravel()) <= _WIDE.mahalanobis(point.ravel()))


def _disputed_fault(point: Any) -> str | None:
    if point.size != 2:
        return "Give one point, with two coordinates."
    agree = _a_wins(point) == _a_is_nearer(point)
    return "The nearer class wins there, so the claim survives." if agree else None


def _prior_with(q3: float) -> float:
    return float(1 / (1 + np.exp(q3)))


def _kind(cov: Any) -> str:
    return _boundary(_UNIT, Gaussian([3, 0], cov)).kind


def _conics_fault(ellipse_cov: Any, hyperbola_cov: Any) -> str | None:
    if ellipse_cov.shape != (2, 2) or hyperbola_cov.shape != (2, 2):
        return "Each covariance should be 2 × 2."
    for wanted, cov in [("ellipse", ellipse_cov), ("hyperbola", hyperbola_cov)]:
        if _kind(cov) != wanted:
            small, large = np.linalg.eigvalsh(np.eye(2) - np.linalg.inv(cov)).round(9) + 0.0
            return (
                f"With `{wanted}_cov`, Q0 has the eigenvalues {small:.3g} and {large:.3g}, "
                f"and the boundary's kind is '{_kind(cov)}'. Which signs do you need?"
            )
    return None


_BIRDS = data.penguins().dropna(subset="bill_length_mm")
_BILL = ["bill_length_mm", "bill_depth_mm"]
_PENGUINS = BayesClassifier(
    {name: Gaussian.fit(group[_BILL]) for name, group in _BIRDS.groupby("species")},
    _BIRDS.species.value_counts(normalize=True),
)
_SHALLOWEST = _BIRDS.bill_depth_mm.min()


def _bill_fault(bill: Any) -> str | None:
    if bill.size != 2:
        return "Give one bill, as [length, depth]."
    length, depth = bill.ravel()
    if not 40 <= length <= 60 or depth <= 0:
        return "The length comes first, and must be between 40 and 60. The depth must be positive."
    p = _PENGUINS.posterior([length, depth])[0, 0]
    return None if p > 0.99 else f"That is the right kind of bill, but P(Adelie) is only {p:.3f}."


EXERCISES = [
    Choice(
        "far_apart",
        "b",
        mistakes=[
            Mistake(
                "a",
                "A gap in a sample is not a gap in the classes. Where does a Gaussian's density reach zero?",
            ),
            Mistake(
                "c", "A boundary that separated the classes would separate every sample from them."
            ),
            Mistake(
                "d",
                "How often does a point stray five standard deviations from its mean? Would you expect that in this sample?",
            ),
        ],
        hints=[
            "Put the boundary halfway. How far must a point stray to cross it?",
            "Separable classes need a boundary that is never wrong, however many points you draw.",
        ],
        praise="A perfect result on a sample does not prove that a classifier is perfect.",
    ),
    Derivation(
        "quadratic_steps",
        start="(x - mu_A)^T Sigma_A^-1 (x - mu_A) - (x - mu_B)^T Sigma_B^-1 (x - mu_B) + 2 Q_3 + Q_4",
        result=_q_line(),
        symbols={
            "x": "vector",
            "mu_A": "vector",
            "mu_B": "vector",
            "Sigma_A": "covariance",
            "Sigma_B": "covariance",
            "Q_3": "real",
            "Q_4": "real",
        },
        powers_of="x",
        mistakes=[
            Mistake(
                _q_line(q1="mu_B^T Sigma_B^-1 - mu_A^T Sigma_A^-1"),
                "The term in x is half its proper size. How many cross terms does a square have?",
            ),
            Mistake(
                _q_line(q1="2 (mu_A^T Sigma_A^-1 - mu_B^T Sigma_B^-1)"),
                "The term in x has the wrong sign. What sign do the cross terms of each distance have?",
            ),
            Mistake(
                _q_line(q2="mu_A^T Sigma_A^-1 mu_A + mu_B^T Sigma_B^-1 mu_B"),
                "The constant has a wrong sign. The minus in front of B's distance applies to every term of it.",
            ),
            Mistake(
                _q_line(
                    q1="-2 (mu_A^T Sigma_A^-1 + mu_B^T Sigma_B^-1)",
                    q2="mu_A^T Sigma_A^-1 mu_A + mu_B^T Sigma_B^-1 mu_B",
                ),
                "You have subtracted only the first term of B's distance. Keep that distance in brackets while you multiply it out.",
            ),
            Mistake(
                _q_line(q0="(Sigma_A - Sigma_B)^-1"),
                "A difference of inverses is not the inverse of the difference. Try it with the numbers 2 and 3.",
            ),
            Mistake(
                _q_line(q1="0 x^T"),
                "The cross terms are missing. The square of a difference is not a sum of two squares.",
            ),
        ],
        hints=[
            "Multiply out one distance as you would (x - μ)², but keep the factors in their order. There are four terms.",
            "`x^T Sigma_A^-1 mu_A` is one number, so it equals its own transpose. What is that, if the matrix is symmetric?",
            "Do the same for B, and subtract. Group the terms that have x twice, once and not at all.",
        ],
        praise="Every boundary between two Gaussians has this form.",
    ),
    Function(
        "q_terms",
        _q_terms,
        _PAIRS,
        mistakes=[
            Mistake(
                lambda ma, ca, mb, cb, p: _q_terms(mb, cb, ma, ca, 1 - p),
                "Every sign is reversed, so your q is negative where B wins. Subtract B's penalty from A's.",
            ),
            Mistake(
                _q_terms_but(0, lambda _, a, b: np.linalg.inv(a - b)),
                "Your Q0 is the inverse of the difference. That is not the difference of the inverses.",
            ),
            Mistake(
                _q_terms_but(0, lambda _, a, b: a - b),
                "Your Q0 subtracts the covariances themselves. Which matrix appears in a Mahalanobis distance?",
            ),
            Mistake(
                _q_terms_by_entry,
                "`1 / cov` and `cov ** -1` work entry by entry. That is not the inverse of the matrix.",
            ),
            Mistake(
                lambda *case: _q_terms(*case)[:4],
                "The first four terms are right. Return the fifth too.",
            ),
            Mistake(
                _q_terms_but(1, lambda term, *_: -term),
                "Q1 has the wrong sign. The cross term enters each squared distance with a minus.",
            ),
            Mistake(
                _q_terms_but(1, lambda term, *_: term / 2),
                "Q1 is half its proper size. Multiplying out a square gives two cross terms.",
            ),
            Mistake(
                _q_terms_but(3, lambda term, *_: -term),
                "The priors in Q3 are upside down. A common A should make q more negative.",
            ),
            Mistake(
                _q_terms_but(3, lambda term, *_: 2 * term),
                "You have put the factor 2 inside Q3. The formula for q supplies it, so it would count twice.",
            ),
            Mistake(
                _q_terms_but(4, lambda term, *_: -term),
                "The determinants in Q4 are upside down. A widely spread A should raise q.",
            ),
            Mistake(
                _q_terms_but(4, lambda term, *_: term / 2),
                "Q4 is half its proper size. The density's square root went when we multiplied by -2.",
            ),
        ],
        hints=[
            "Invert each covariance once, and use `@` for every product. P(B) is `1 - prior_a`.",
            "μᵀΣ⁻¹ is `mean @ inverse`. Try your function on the fish, and compare each term with `bl.decision_boundary(london)`.",
        ],
    ),
    Example(
        "lopsided_prior",
        _lopsided_fault,
        form="a number between 0 and 1",
        mistakes=[
            Mistake(
                1.0,
                "Keep the prior strictly between 0 and 1, so that both classes can occur.",
                when=lambda p: not 0 < p < 1,
            ),
            Mistake(
                0.5,
                "With equal priors the claim is true, and the boundary is halfway.",
                when=lambda p: p == 0.5,
            ),
            Mistake(
                0.01,
                "That makes A rare, and the rare class loses ground. The boundary has moved the other way.",
                when=lambda p: p < 0.5,
            ),
        ],
        hints=[
            "Write q at the point (3, 0). What are the two Mahalanobis distances there?",
            "The term 2 ln(P(B) / P(A)) must be negative enough to outweigh the squared distance from A.",
        ],
        praise="The boundary need not even pass between the means.",
    ),
    Derivation(
        "linear_steps",
        start="-(x - mu_A)^T Sigma^-1 (x - mu_A) / 2 + (x - mu_B)^T Sigma^-1 (x - mu_B) / 2 - Q_3",
        result=_g_line(),
        symbols={
            "x": "vector",
            "mu_A": "vector",
            "mu_B": "vector",
            "Sigma": "covariance",
            "Q_3": "real",
        },
        powers_of="x",
        mistakes=[
            Mistake(
                _g_line(slope="(mu_B - mu_A)^T Sigma^-1"),
                "The term in x has the wrong sign. Towards which mean should g rise?",
            ),
            Mistake(
                _g_line(slope="(mu_A - mu_B)^T Sigma^-1 / 2"),
                "The term in x is half its proper size. How many cross terms does a square have?",
            ),
            Mistake(
                _g_line(offset="-(mu_A - mu_B)^T Sigma^-1 (mu_A - mu_B) / 2"),
                "The constant is a difference of two squares, which is not the square of a difference.",
            ),
            Mistake(
                _g_line(offset="(mu_A^T Sigma^-1 mu_A - mu_B^T Sigma^-1 mu_B) / 2"),
                "The constant from the means has the wrong sign. With equal priors, g should be positive at A's mean and negative at B's.",
            ),
            Mistake(
                _g_line(offset="mu_B^T Sigma^-1 mu_B - mu_A^T Sigma^-1 mu_A"),
                "The constant from the means is twice too large. Every term of a distance is divided by 2.",
            ),
            Mistake(_g_line(priors="0"), "The priors have gone. Carry `Q_3` through every line."),
        ],
        hints=[
            "Multiply out both distances. The two cross terms of each are equal, because the matrix is symmetric.",
            "Which term is the same in both distances? Cancel it, and collect the terms that still have x.",
        ],
        praise="No square of x is left, so the boundary is straight.",
    ),
    Function(
        "linear_rule",
        _linear_rule,
        [(mean_a, mean_b, cov, prior) for mean_a, cov, mean_b, _, prior in _PAIRS],
        canonical=_same_rule,
        mistakes=[
            Mistake(
                lambda a, b, cov, p: _linear_rule(b, a, cov, 1 - p),
                "That is the right line, but your g is positive where B wins. Towards which mean should g rise?",
            ),
            Mistake(
                lambda a, b, cov, p: _linear_rule(a, b, cov, 0.5),
                "Your line passes through the midpoint in every market. Where does the prior enter?",
            ),
            Mistake(
                lambda a, b, cov, p: _linear_rule(a, b, cov, 1 - p),
                "Your prior pushes the wrong way. When A is common, should g be higher or lower?",
            ),
            Mistake(
                lambda a, b, cov, p: _linear_rule(a, b, cov, p**2 / (p**2 + (1 - p) ** 2)),
                "The prior counts double. The 2 in front of Q3 went when we divided q by -2.",
            ),
            Mistake(
                _rule_through(lambda a, b: a + b),
                "Your w is right, but w0 uses the sum of the means. With equal priors, where should g be 0?",
            ),
            Mistake(
                _rule_through(lambda a, b: -(a + b) / 2),
                "Your w is right, but the first part of w0 has the wrong sign. It should cancel w @ x at the midpoint.",
            ),
            Mistake(
                lambda a, b, cov, p: _rule_with_weights(a - b, a, b, p),
                "Your w points straight from one mean to the other, which is right only for spheres. Where is the covariance?",
            ),
            Mistake(
                lambda a, b, cov, p: _rule_with_weights(cov @ (a - b), a, b, p),
                "You have multiplied by Σ, which gives the noisiest direction the most weight. It should get the least.",
            ),
        ],
        hints=[
            "`np.linalg.solve(cov, v)` gives Σ⁻¹v. Find w first, and use it in w0.",
            "Q3 is ln(P(B) / P(A)), and w0 subtracts it. With equal priors, g should be 0 at the midpoint.",
        ],
    ),
    Value(
        "axis_crossing",
        _crossing(0.8, [[0, 1], [8, 0]]),
        mistakes=[
            Mistake(
                _crossing(0.5),
                "That is the crossing for equal priors and equal costs. Here Q3 is not zero.",
            ),
            Mistake(_crossing(0.8), "You have used the priors, but not the costs."),
            Mistake(
                _crossing(0.5, [[0, 1], [8, 0]]), "You have used the costs, but not the priors."
            ),
            Mistake(
                _crossing(0.8, [[0, 8], [1, 0]]),
                "The cost is on the wrong class. It is missing a B that is expensive, so whose region should grow?",
            ),
            Mistake(
                _crossing(2 / 3),
                "Your line has slid the right distance in the wrong direction. Check the sign of Q3 in w0.",
            ),
            Mistake(
                _crossing(0.2),
                "Q3 moves your line twice as far as it should. It has a factor 2 in q, but not in g; and when you divide by w₁, divide every term.",
            ),
            Mistake(
                5 - np.log(2) / 2,
                "You have treated the classes as spheres. The second feature's variance changes its weight.",
            ),
        ],
        hints=[
            "The covariance is diagonal, so each weight is a difference of means divided by a variance.",
            "Find Q3 from the priors and costs, then w0. Put x₂ = 0 in g(x) = 0, and solve for x₁.",
        ],
    ),
    Example(
        "not_straight",
        _midpoint_fault,
        parts=["point1", "point2"],
        form="two points, each a list of two numbers",
        mistakes=[
            Mistake(
                {"point1": [0, 0], "point2": [3, 0]},
                "These points get different verdicts, which a straight line could also give them. Find two that agree.",
                when=lambda p, q: _a_wins(p) != _a_wins(q),
            ),
            Mistake(
                {"point1": [0, 1], "point2": [0, -1]},
                "Both points go to A, and so does everything between them. Try the other class: where else might it win?",
                when=lambda p, q: _a_wins(p) and _a_wins(q),
            ),
        ],
        hints=[
            "Which density fades more slowly as you go far away from both means?",
            "Try points a long way out, on opposite sides of A's mean.",
        ],
        praise="No straight line could give those three verdicts.",
    ),
    Example(
        "disputed",
        _disputed_fault,
        form="a point, as a list of two numbers",
        mistakes=[
            Mistake(
                [0, 0],
                "B is no nearer than A there, and A wins, so the claim survives. Move outwards, remembering that B's distances are halved.",
                when=_a_is_nearer,
            ),
            Mistake(
                [-5, 0],
                "B wins there, and by Mahalanobis distance B is also the nearer, whatever a ruler says. Look inside the circle.",
                when=lambda point: not _a_wins(point),
            ),
        ],
        hints=[
            "The distance from A is the ordinary one. The distance from B is the ordinary one divided by 2.",
            "On the horizontal axis, find where the two distances are equal, and where the circle crosses. Look in between.",
        ],
        praise="It is nearer to B, and more probably an A.",
    ),
    Value(
        "vanishing_prior",
        # A's last stand is the circle's centre, where its likelihood ratio is greatest.
        _prior_with(float(_UNIT.logpdf([-1, 0]) - _WIDE.logpdf([-1, 0]))),
        probability=True,
        mistakes=[
            Mistake(
                1 - _prior_with(1.5 + np.log(4)), "That is the prior of B. Q3 has P(B) on top."
            ),
            Mistake(
                _prior_with(9 / 8 + np.log(4)),
                "At that prior A loses its own mean, but still wins a small disc. Where is the circle's centre?",
            ),
            Mistake(
                _prior_with(1.5), "You have left out Q4, the reward that A gets for being narrow."
            ),
            Mistake(
                _prior_with(3 + np.log(16)), "You have solved for 2 Q3, and then used it as Q3."
            ),
            Mistake(
                np.exp(-1.5) / 4, "Those are the odds P(A) / P(B). Turn them into a probability."
            ),
        ],
        hints=[
            "Only Q3 depends on the prior. Set the squared radius to zero, and solve for Q3.",
            "Then exp(Q3) = (1 - P(A)) / P(A).",
        ],
        praise="A class can exist, and yet never be the best guess.",
    ),
    Example(
        "not_a_parabola",
        _conics_fault,
        parts=["ellipse_cov", "hyperbola_cov"],
        form="two 2 × 2 covariance matrices",
        mistakes=[
            Mistake(
                {"ellipse_cov": [[3, 1], [1, 3]], "hyperbola_cov": [[1, 2], [2, 1]]},
                "Both matrices must be symmetric and positive definite. It is Q0 that may have a negative eigenvalue, never a covariance.",
                when=lambda *covs: any(c.shape == (2, 2) and not is_covariance(c) for c in covs),
            ),
            Mistake(
                {"ellipse_cov": [[2, 0], [0, 3]], "hyperbola_cov": [[2, 0], [0, 0.5]]},
                "A diagonal matrix is a special case, and the claim is about general ones. Give both some correlation.",
                when=lambda *covs: any(c.shape == (2, 2) and c[0, 1] == 0 for c in covs),
            ),
            Mistake(
                {"ellipse_cov": [[2, 1.5], [1.5, 2]], "hyperbola_cov": [[2, 1.5], [1.5, 2]]},
                "Both variances in `ellipse_cov` exceed A's, but its correlation makes it narrower than A along a slanting direction. Look at its eigenvalues.",
                when=lambda cov, _: (np.diag(cov) > 1).all() and _kind(cov) == "hyperbola",
            ),
        ],
        hints=[
            "Q0 is I minus the inverse of B's covariance. When is one of its eigenvalues positive?",
            "For an ellipse, make B wider than A in every direction. For a hyperbola, make it wider in one and narrower in another.",
            "The matrix [[a, c], [c, a]] has the eigenvalues a + c and a - c. Compare them with 1.",
        ],
        praise="Two general covariances, and no parabola.",
    ),
    Choice(
        "third_species",
        "c",
        mistakes=[
            Mistake(
                "a", "Both priors have fallen, but look at how they enter Q3. Has that changed?"
            ),
            Mistake(
                "b",
                "The evidence divides every posterior alike. Can it change which of two is the larger?",
            ),
            Mistake("d", "Imagine sharks that lived right on the old border. Who would win there?"),
        ],
        hints=[
            "Write down the condition for hilsa and tuna to have equal penalties. Does the shark appear in it?",
            "Is a tie between two classes enough to make a border, when there are three?",
        ],
    ),
    Example(
        "shallow_bill",
        _bill_fault,
        form="a list of two numbers, [length, depth]",
        mistakes=[
            Mistake(
                [40, 20],
                "Some of the measured birds have bills as shallow as that. Go below `birds.bill_depth_mm.min()`.",
                when=lambda bill: 40 <= bill[0] <= 60 and bill[1] >= _SHALLOWEST,
            ),
            Mistake(
                [47, 12],
                "The model still says Gentoo there, as common sense would. Its regions go on far beyond the data, so search further out.",
                when=lambda bill: 40 <= bill[0] <= 60 and _PENGUINS.predict(bill)[0] == "Gentoo",
            ),
        ],
        hints=[
            "Draw `plots.regions` again, with `xlim` and `ylim` that reach down to a depth of 0.",
            "`penguins.posterior([length, depth])` gives the probabilities, with Adelie first.",
        ],
        praise="The model is sure, and it has never seen anything like this bill.",
    ),
]

"""Chapter 10: conditional independence."""

from typing import Any

import numpy as np
from scipy.stats import chi2, chi2_contingency

from bayeslab import data
from bayeslab.workbook.exercise import Choice, Example, Function, Mistake, Value, Values

_YELLOW = np.indices((4, 6))[1] < 3
_TOP = np.indices((4, 6))[0] < 2
_FIRST_COLUMNS = np.indices((4, 6))[1] % 3 == 0

# Applicants by department, gender (men, women) and outcome (admitted, rejected).
_BERKELEY = data.berkeley().groupby(["department", "gender", "outcome"])["count"].sum()
_COUNTS = _BERKELEY.to_numpy().reshape(6, 2, 2)
_APPLIED = _COUNTS.sum(axis=2)
_RATES = _COUNTS[..., 0] / _APPLIED


def _product(pair: Any) -> Any:
    """The table with the same row and column totals in which the two are independent."""
    return np.outer(pair.sum(axis=1), pair.sum(axis=0)) / pair.sum()


def _independent(pair: Any) -> bool:
    return not pair.any() or np.allclose(pair, _product(pair), rtol=1e-6, atol=0)


def _naive(p: Any) -> Any:
    return np.array([_product(pair) for pair in p])


def _slice_totals(p: Any) -> Any:
    return p.sum(axis=(1, 2), keepdims=True)


def _is_grid(*events: Any) -> bool:
    return all(np.shape(e) == _YELLOW.shape and np.isin(e, [0, 1]).all() for e in events)


def _crossed(red: Any, blue: Any, region: Any) -> bool:
    """Whether two events are independent among the squares of a region."""
    return bool((red * blue)[region].sum() * region.sum() == red[region].sum() * blue[region].sum())


def _grid_fault(red: Any, blue: Any) -> str | None:
    if not _is_grid(red, blue):
        return "Each event needs 4 rows of 6 squares, and each square is True or False (1 or 0)."
    if not _crossed(red, blue, _YELLOW):
        return (
            f"Of the 12 yellow squares, {red[_YELLOW].sum():g} are red, {blue[_YELLOW].sum():g} "
            f"blue and {(red * blue)[_YELLOW].sum():g} both, so the events are dependent given Y. "
            "The share that is both must be the product of the other two shares."
        )
    if _crossed(red, blue, np.ones_like(_YELLOW)):
        return (
            "They are independent in each half, but over the whole grid too. That happens when "
            "one of them is equally common in both halves."
        )
    return None


def _is_table(p: Any) -> bool:
    return np.shape(p) == (2, 2, 2) and bool((p >= 0).all() and p.any())


_NO_TABLE = "Give an array of shape (2, 2, 2), with no negative entry, that is not all zero."


def _created_fault(p: Any) -> str | None:
    if not _is_table(p):
        return _NO_TABLE
    if all(map(_independent, p)):
        return (
            "X and Y are independent, but they still are within each value of Z. Let Z depend on "
            "both, so that knowing Z and one of them says something about the other."
        )
    return None


def _pairwise_fault(p: Any) -> str | None:
    if not _is_table(p):
        return _NO_TABLE
    if all(map(_independent, p)):  # with X ⊥ Z and Y ⊥ Z, this makes the three a product
        return (
            "Every pair is independent, but so are all three: each cell is the product of its "
            "marginals. Can two of the variables together reveal what neither does alone?"
        )
    return None


def _g(observed: Any) -> float:
    return float(chi2_contingency(observed, correction=False, lambda_="log-likelihood").statistic)


def _g_against(observed: Any, expected: Any) -> Any:
    return 2 * np.sum(observed * np.log(np.where(observed > 0, observed / expected, 1)))


def _g_of_every_cell(observed: Any) -> float:
    return _g(observed) if observed.all() else np.nan


def _pvalue(slices: Any, dof: int) -> Any:
    return chi2.sf(sum(map(_g, slices)), dof)


_TABLES = [
    (np.array([[[0.3, 0.1], [0.05, 0.15]], [[0.05, 0.2], [0.1, 0.05]]]),),
    (np.array([[[4, 1, 0], [1, 2, 2]], [[1, 1, 6], [9, 2, 11]]]) / 40,),
    (np.array([[[2, 0], [0, 2]], [[1, 3], [2, 4]], [[1, 1], [3, 1]]]) / 20,),
]

EXERCISES = [
    Value(
        "p_studied",
        516 / 684,
        probability=True,
        mistakes=[
            Mistake(
                0.516,
                "That is P(study, prepared), a share of the whole class. Given that the student is prepared, what should you divide by?",
            ),
            Mistake(
                0.86,
                "That is P(prepared | study). The condition is now the other variable, so the denominator changes.",
            ),
            Mistake(
                432 / 684,
                "You have counted only the smart students who studied. Smartness is not mentioned, so sum over it.",
            ),
            Mistake(
                432 / 592,
                "That is the answer among smart students alone. Smartness is not given, so sum over it.",
            ),
            Mistake(0.6, "That is P(study) in the whole class. Use only the prepared students."),
            Mistake(
                232 / 316,
                "That is P(no study | not prepared). Have you taken index 1 to mean true? In `cells`, true comes first, at index 0.",
            ),
        ],
        hints=[
            "Only the row 'prepared' is still possible. What is its total?",
            "Two cells of that row belong to students who studied.",
        ],
    ),
    Choice(
        "aunt_rings",
        "c",
        mistakes=[
            Mistake(
                "a",
                "Your aunt cannot delay your boss, but she can still be evidence. What does her lateness suggest about the weather?",
            ),
            Mistake(
                "b",
                "Look at how `stormy` was built. Within a storm, does your boss's probability depend on your aunt's row?",
            ),
            Mistake(
                "d",
                "Your aunt tells you about your boss by telling you about something else. What if you know that already?",
            ),
        ],
        hints=[
            "What do your aunt and your boss have in common?",
            "Ask what her call tells you about the weather, before you look outside and after.",
        ],
    ),
    Values(
        "two_sides",
        {"together": 432 / 800, "apart": 480 * 592 / 800**2},
        probability=True,
        mistakes=[
            Mistake(
                {"together": 0.444, "apart": 0.54},
                "The two numbers are right but swapped. `apart` is the product.",
            ),
            Mistake(
                {"together": 0.432},
                "Your `together` is a share of the whole class. Given smart, the smart cells must sum to 1.",
            ),
            Mistake(
                {"together": 0.72},
                "Your `together` is conditional on study. This time the condition is smart.",
            ),
            Mistake(
                {"apart": 0.6 * 0.684},
                "Your `apart` multiplies the marginals of the whole class. Both factors must be given smart.",
            ),
            Mistake(
                {"apart": 0.48 * 0.592},
                "Your `apart` multiplies two joint probabilities. Each must first become a probability given smart.",
            ),
            Mistake(
                {"apart": 0.48 * 0.592 / 0.8},
                "In `apart` you have divided by P(smart) once. How many conditional probabilities are in the product?",
            ),
            Mistake(
                {"together": 72 / 200},
                "Your `together` is for the cell in which all three are false. Have you taken index 1 to mean true? In `cells`, true comes first, at index 0.",
            ),
        ],
        hints=[
            "Keep the two smart columns of the table, and divide their four cells by their total.",
            "`together` is one of those four cells. `apart` is its row's total times its column's total.",
        ],
        praise="One cell that fails is enough.",
    ),
    Values(
        "from_factors",
        {"x_given_yz": 3 / 12, "x_alone": 13 / 32},
        probability=True,
        mistakes=[
            Mistake(
                {"x_given_yz": 3 / 32},
                "Your `x_given_yz` is the joint probability of the three values. Divide by the probability of the condition.",
            ),
            Mistake(
                {"x_given_yz": 3 / 20},
                "Your `x_given_yz` is P(X = 0, Y = 1 | Z = 0). Y belongs on the right of the vertical line.",
            ),
            Mistake(
                {"x_alone": 0.5},
                "Your `x_alone` uses f alone. Summing over y leaves the sum of g behind, and that differs between the two values of z.",
            ),
            Mistake(
                {"x_alone": (1 / 4 + 4 / 6) / 2},
                "Your `x_alone` treats the two values of z as equally probable. What is P(z) proportional to?",
            ),
            Mistake(
                {"x_alone": 13.0},
                "The product of the factors is only proportional to the joint. Divide `x_alone` by the total of all the cells.",
            ),
        ],
        hints=[
            "The joint splits, so form 2 applies to the first question. Which factor is left?",
            "For the second, P(x, z) is proportional to f(x, z) times the sum of g(y, z) over y. Sum over z, and normalise.",
        ],
    ),
    Function(
        "naive_table",
        _naive,
        _TABLES,
        mistakes=[
            Mistake(
                lambda p: _naive(p) / _slice_totals(p),
                "Each of your slices sums to 1, so this is P(x | z) P(y | z). One factor is missing.",
            ),
            Mistake(
                lambda p: _naive(p) * _slice_totals(p),
                "That is P(x, z) P(y, z), in which P(z) is counted twice. Your table should sum to 1.",
            ),
            Mistake(
                lambda p: _naive(p) * _slice_totals(p) ** 2,
                "You have multiplied P(z) by P(x, z) and P(y, z). The sums of a slice are joint probabilities, and must be made conditional first.",
            ),
            Mistake(
                lambda p: _slice_totals(p) * _product(p.sum(axis=0)),
                "That is P(z) P(x) P(y), which makes all three independent. Each slice should keep its own marginals.",
            ),
            Mistake(
                lambda p: _naive(p).transpose(0, 2, 1),
                "The axes of x and y are swapped. Summing over an axis leaves the marginal of the other variable.",
            ),
        ],
        hints=[
            "Treat one slice `p[z]` at a time. Its total is P(z), and dividing by that gives P(x, y | z).",
            "Take the outer product of that table's two marginals, and multiply by P(z) again.",
        ],
    ),
    Example(
        "design_a_grid",
        _grid_fault,
        parts=["my_red", "my_blue"],
        form="two arrays of True and False, each of shape (4, 6)",
        mistakes=[
            Mistake(
                {"my_red": _TOP, "my_blue": _FIRST_COLUMNS & (_YELLOW | _TOP)},
                "They are independent given Y, but not given not-Y. Conditional independence needs both halves.",
                when=lambda r, b: (
                    _is_grid(r, b) and _crossed(r, b, _YELLOW) and not _crossed(r, b, ~_YELLOW)
                ),
            ),
            Mistake(
                {"my_red": _TOP, "my_blue": ~_TOP},
                "Your events never overlap. That makes them exclusive, which is a strong dependence: seeing red rules out blue.",
                when=lambda r, b: (
                    _is_grid(r, b) and not (r * b).any() and not _crossed(r, b, _YELLOW)
                ),
            ),
            Mistake(
                {"my_red": _TOP, "my_blue": _FIRST_COLUMNS},
                "The two halves hold the same numbers of red, of blue and of both, so pooling them changes nothing. A storm matters because it changes the chances of both guests.",
                when=lambda r, b: (
                    _is_grid(r, b)
                    and _crossed(r, b, _YELLOW)
                    and all(e[_YELLOW].sum() == e[~_YELLOW].sum() for e in (r, b, r * b))
                ),
            ),
        ],
        hints=[
            "Within each half, let red be whole rows and blue whole columns. The halves may differ.",
            "Make both colours common in one half, and both rare in the other.",
        ],
        praise="Each colour is evidence about the half, and so about the other colour.",
    ),
    Example(
        "my_table",
        _created_fault,
        form="an array of numbers of shape (2, 2, 2)",
        mistakes=[
            Mistake(
                [[[9, 3], [3, 1]], [[1, 3], [3, 9]]],
                "This is the dinner again: independent given Z, and dependent without it. The claim is about the other direction.",
                when=lambda p: (
                    _is_table(p) and all(map(_independent, p)) and not _independent(p.sum(axis=0))
                ),
            ),
            Mistake(
                [[[1, 0], [0, 1]], [[1, 0], [0, 1]]],
                "X and Y are dependent before Z is known. Z is axis 0, so the sum of your two slices must be the product of its marginals, without rounding.",
                when=lambda p: _is_table(p) and not _independent(p.sum(axis=0)),
            ),
        ],
        hints=[
            "Give each of the four pairs (x, y) a count of 1, and choose the slice that it goes in.",
            "Let Z be something that you could work out from both coins, but not from one.",
        ],
        praise="Learning Z has created a dependence.",
    ),
    Example(
        "pairwise_table",
        _pairwise_fault,
        form="an array of numbers of shape (2, 2, 2)",
        mistakes=[
            Mistake(
                [[[1, 0], [0, 1]], [[1, 0], [0, 1]]],
                "X and Y (axes 1 and 2) are dependent. Start from two separate coins.",
                when=lambda p: _is_table(p) and not _independent(p.sum(axis=0)),
            ),
            Mistake(
                [[[1, 0], [0, 0]], [[0, 1], [1, 1]]],
                "X and Y are independent, but one of them alone says something about Z (axis 0). Whatever a single coin shows, the chances of Z must stay the same.",
                when=lambda p: (
                    _is_table(p) and not all(_independent(p.sum(axis=axis)) for axis in (1, 2))
                ),
            ),
        ],
        hints=[
            "Take two fair coins, and let Z be a yes-or-no question about the pair.",
            "Find a question whose answer changes whenever either coin is turned over.",
        ],
        praise="No pair shows the dependence. It lives in the three together.",
    ),
    Function(
        "g_statistic",
        _g,
        [
            (np.array([[30, 10], [20, 25]]),),
            (np.array([[5, 9, 16], [12, 7, 3]]),),
            (np.array([[8, 0], [0, 9], [4, 4]]),),
        ],
        mistakes=[
            Mistake(
                lambda o: _g(o) / 2,
                "That is the difference of the log-likelihoods. Look at the front of the formula.",
            ),
            Mistake(
                _g_of_every_cell,
                "This works until a cell is empty: NumPy makes NaN of 0 × ln 0. Leave such cells out of the sum.",
            ),
            Mistake(
                lambda o: _g(o) / o.sum(),
                "You have used probabilities. G uses counts, because more data is stronger evidence.",
            ),
            Mistake(
                lambda o: chi2_contingency(o, correction=False).statistic,
                "That is Pearson's statistic, Σ (O - E)² / E. It is a near relative of G, but has no logarithm.",
            ),
            Mistake(
                lambda o: _g_against(o, o.mean()),
                "You expect the same count in every cell. Independent variables need not be uniform: use the totals of the rows and columns.",
            ),
            Mistake(
                lambda o: _g_against(o, _product(o) * o.sum()),
                "Your expected counts are far too large. They should have the same total as the observed ones.",
            ),
        ],
        hints=[
            "`np.outer` of the row totals and the column totals gives all the numerators of E.",
            "`observed > 0` marks the cells to keep. Select them before you take the logarithm.",
        ],
    ),
    Value(
        "reweighted_rate",
        np.average(_RATES[:, 1], weights=_APPLIED[:, 0]),
        rtol=0.002,
        probability=True,
        mistakes=[
            Mistake(
                np.average(_RATES[:, 1], weights=_APPLIED[:, 1]),
                "That is the women's actual rate, with their own choice of departments. Whose weights are asked for?",
            ),
            Mistake(
                np.average(_RATES[:, 0], weights=_APPLIED[:, 1]),
                "You have used the men's rates with the women's weights. It should be the other way round.",
            ),
            Mistake(
                _RATES[:, 1].mean(),
                "That gives every department the same weight. The men did not spread themselves evenly.",
            ),
            Mistake(
                np.average(_RATES[:, 1], weights=_APPLIED.sum(axis=1)),
                "Those are the weights of all applicants together. Use P(department | men).",
            ),
            Mistake(
                np.average(_RATES[:, 0], weights=_APPLIED[:, 0]),
                "That is the men's own rate. Take only the weights from the men.",
            ),
        ],
        hints=[
            "In the sum above, replace P(z | w) by P(z | men).",
            '`berkeley.probability({"department": "A"}, given={"gender": "men"})` is the first weight.',
        ],
    ),
    Value(
        "p_without_a",
        _pvalue(_COUNTS[1:], 5),
        rtol=0.003,
        probability=True,
        mistakes=[
            Mistake(
                _pvalue(_COUNTS, 6),
                "That is the test on all six departments. Leave out the rows of A first.",
            ),
            Mistake(
                _pvalue([_COUNTS[1:].sum(axis=0)], 1),
                "You have pooled the five departments, which brings the paradox back. Test given the department.",
            ),
            Mistake(
                1.0,
                "A p-value of 1 means that G is 0, as when every row of the frame counts as one applicant. Which column holds the counts?",
            ),
            Mistake(
                sum(map(_g, _COUNTS[1:])),
                "That is G itself. The result of `g_test` also has a `pvalue`.",
            ),
            Mistake(
                _pvalue(_COUNTS[1:], 1),
                "Your G is right, but you have used one degree of freedom. Each slice brings its own.",
            ),
            Mistake(
                _pvalue(_COUNTS[1:], 6),
                "Your G is right, but department A took its degree of freedom with it.",
            ),
        ],
        hints=[
            '`applications[applications.department != "A"]` holds the other five.',
            "Make a `JointTable` of those rows as we did for all six, and take `.pvalue` of its test.",
        ],
    ),
]

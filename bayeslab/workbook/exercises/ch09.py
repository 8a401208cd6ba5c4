"""Chapter 09: Naive Bayes."""

from functools import cache
from typing import Any

import numpy as np
from scipy.special import softmax
from scipy.stats import norm
from sklearn.model_selection import train_test_split

from bayeslab import data
from bayeslab.workbook import Derivation
from bayeslab.workbook.exercise import Example, Function, Mistake, Value, Values


def _split(X: Any, y: Any) -> Any:
    return train_test_split(X, y, test_size=0.3, stratify=y, random_state=0)


def _posterior(priors: Any, factors: Any) -> Any:
    return softmax(np.log(np.column_stack([priors, factors])).sum(axis=1))


def _normalised(scores: Any) -> Any:
    return scores / scores.sum()


def _evaded(prior: float = 0.3, spread: Any = lambda incomes: incomes.std(ddof=1)) -> float:
    """P(evaded | no refund, single, 80), counted from the tax table."""
    honest, evading = (
        (rows.refund == "no").mean()
        * (rows.status == "single").mean()
        * norm.pdf(80, rows.income_thousands.mean(), spread(rows.income_thousands))
        for _, rows in data.tax().groupby("evaded")
    )
    return prior * evading / (prior * evading + (1 - prior) * honest)


def _oversum(counts: Any) -> str | None:
    total = (counts.sum() + len(counts)) / (counts.sum() + 2)
    if total >= 1.5:
        return None
    return (
        f"The estimates add up to {total:.3f}, which already refutes the claim. To reach 3/2, "
        "make the invented rows matter more beside the real ones."
    )


_PENGUINS = data.penguins()
_BIRDS, _NEW_BIRDS, _SPECIES, _NEW_SPECIES = _split(
    _PENGUINS.drop(columns=["species", "year"]), _PENGUINS.species
)


def _penguin_error(birds: Any) -> float:
    """The held-out error of naive Bayes, fitted to the columns of `birds`."""
    names, scores = [], []
    for name, rows in birds.groupby(_SPECIES):
        score = np.full(len(_NEW_BIRDS), np.log(len(rows)))
        for column in birds:
            known, new = rows[column].dropna(), _NEW_BIRDS[column]
            if column in ("island", "sex"):
                counts = known.value_counts().reindex(birds[column].dropna().unique(), fill_value=0)
                terms = np.log(new.map(_normalised(counts + 1)).to_numpy(float))
            else:
                terms = norm.logpdf(new, known.mean(), known.std(ddof=0))
            score += np.where(new.isna(), 0, terms)
        names.append(name)
        scores.append(score)
    return np.mean(np.array(names)[np.argmax(scores, axis=0)] != _NEW_SPECIES)


def _torn_fault(kept: Any) -> str | None:
    if len(set(kept)) != 2 or not set(kept) <= set(_BIRDS):
        return f"Give a list of two different names from {', '.join(_BIRDS)}."
    error = _penguin_error(_BIRDS[sorted(set(kept))])
    if error < 0.1:
        return None
    return (
        f"Those two give an error of {error:.3f}. That is far better than dropping every bird, but "
        "not yet nine in ten. Which measurement tells an Adelie from a Chinstrap?"
    )


def _wild_fault(bill: float) -> str | None:
    birds = _BIRDS[["bill_length_mm", "flipper_length_mm"]].copy()
    birds.iloc[0, 0] = float(np.clip(bill, -1e100, 1e100))
    error = _penguin_error(birds)
    if error > 0.15:
        return None
    return f"The held-out error is now {error:.3f}. Nothing limits how wrong a typed number can be."


@cache
def _noisy_error(n: int, noise: int) -> float:
    rng, errors = np.random.default_rng(9), []
    true_means = np.zeros((2, 1, 1 + noise))
    true_means[1, 0, 0] = 3
    for _ in range(200):
        # The sample mean and variance of n Gaussian rows, drawn from their own distributions.
        means = rng.normal(true_means, 1 / np.sqrt(n))
        variances = rng.chisquare(n - 1, true_means.shape) / n
        new = true_means + rng.standard_normal((2, 100, 1 + noise))
        a, b = (
            ((new - mean) ** 2 / var + np.log(var)).sum(axis=2)
            for mean, var in zip(means, variances, strict=True)
        )
        errors.append(np.mean((b < a) != [[False], [True]]))
    return float(np.mean(errors))


def _noise_fault(n: float, noise: float) -> str | None:
    error = _noisy_error(int(n), int(noise))
    if error > 0.225:  # the reader's simulation and this one differ by chance
        return None
    return f"The average error is about {error:.2f}. Try more noise features for each row."


def _digit_posteriors() -> tuple[Any, Any, Any, Any]:
    """Posteriors and true digits for the test images, then for the training images."""
    digits = data.digits()
    ink = digits.drop(columns="digit").to_numpy() > 7
    X, new, y, truth = _split(ink[:, ink.sum(axis=0) >= 20], digits.digit.to_numpy(int))
    sizes = np.bincount(y)
    p = (np.eye(10)[y].T @ X + 1) / (sizes[:, None] + 2)
    test, train = (
        softmax(np.log(sizes) + rows @ np.log(p).T + ~rows @ np.log1p(-p).T, axis=1)
        for rows in (new, X)
    )
    return test, truth, train, y


_TEST, _TEST_DIGITS, _TRAIN, _TRAIN_DIGITS = _digit_posteriors()
_ACTUAL, _CLAIMED = np.mean(_TEST.argmax(axis=1) != _TEST_DIGITS), 1 - _TEST.max(axis=1).mean()

EXERCISES = [
    Values(
        "parameter_counts",
        {"joint_parameters": 1_073_741_823, "naive_parameters": 30},
        canonical=lambda count: count - 2**30 if count > 2**29 else count,  # so that 1 off shows
        mistakes=[
            Mistake(
                {"joint_parameters": 2**30},
                "That is the number of cells. Their probabilities sum to 1, so are they all free?",
            ),
            Mistake(
                {"joint_parameters": 30**2},
                "Each new question doubles the number of cells. Try it with one, two and three questions.",
            ),
            Mistake(
                {"joint_parameters": 2 ^ 30 - 1},
                "In Python `^` is not a power. Write `**`.",
            ),
            Mistake(
                {"naive_parameters": 60},
                "Within one class, the chance of a yes fixes the chance of a no.",
            ),
            Mistake(
                {"naive_parameters": 59},
                "You have taken away 1 only once. Each question has its own table, which sums to 1.",
            ),
            Mistake(
                {"naive_parameters": 29},
                "The chances of a yes to different questions need not sum to 1. Each question has a table of its own.",
            ),
        ],
        hints=[
            "A table of probabilities with V cells has V - 1 free parameters.",
            "The joint model is one table, with a cell for every way to fill in the questionnaire. Naive Bayes is thirty small ones.",
        ],
    ),
    Function(
        "naive_posterior",
        _posterior,
        [
            (np.array([0.5, 0.5]), np.array([[0.8, 0.5], [0.2, 0.4]])),
            (np.array([0.9, 0.1]), np.array([[0.1, 0.5, 0.3], [0.6, 0.5, 0.9]])),
            (np.array([0.2, 0.3, 0.5]), np.array([[0.7, 0.1], [0.4, 0.4], [0.1, 0.9]])),
            (np.array([0.4, 0.6]), np.repeat([[0.1], [0.1001]], 2000, axis=1)),
            (np.array([0.5, 0.5]), np.repeat([[0.1], [0.9]], 2000, axis=1)),
        ],
        mistakes=[
            Mistake(
                lambda priors, factors: _normalised(priors * factors.prod(axis=1)),
                "This is right for a few features. With 2,000, both products underflow to zero and you get 0/0. Add logarithms, and subtract the largest total before you go back with `np.exp`.",
            ),
            Mistake(
                lambda priors, factors: _posterior(np.ones(len(priors)), factors),
                "Your result is right only when the priors are equal. Where do they enter?",
            ),
            Mistake(
                lambda priors, factors: _normalised(factors.prod(axis=1)),
                "Two things: the priors are missing, and a plain product of 2,000 factors underflows to zero.",
            ),
            Mistake(
                lambda priors, factors: _normalised(priors * factors.sum(axis=1)),
                "You have added the factors. For all the features to occur together, their probabilities multiply; it is their logarithms that add.",
            ),
            Mistake(
                lambda priors, factors: _posterior(priors ** factors.shape[1], factors),
                "The prior has entered once for every feature. It is a single factor.",
            ),
            Mistake(
                lambda priors, factors: priors * factors.prod(axis=1),
                "That is prior times likelihood. What makes the posteriors sum to 1?",
            ),
            Mistake(
                lambda priors, factors: _normalised(np.log(priors) + np.log(factors).sum(axis=1)),
                "You have normalised the logarithms themselves, which favours the least probable class. Go back with `np.exp` first.",
            ),
            Mistake(
                lambda priors, factors: _posterior(np.exp(priors), factors),
                "You have added the priors to logarithms. They need a logarithm too.",
            ),
        ],
        hints=[
            "A class's score is the logarithm of its prior plus the sum of the logarithms of its factors.",
            "Subtract the largest score from all of them, take `np.exp`, and divide by the sum.",
        ],
    ),
    Derivation(
        "linear_steps",
        start="ln(p^x (1-p)^(1-x) / (q^x (1-q)^(1-x)))",
        result="x ln(p (1-q) / (q (1-p))) + ln((1-p) / (1-q))",
        symbols={"x": "binary", "p": "probability", "q": "probability"},
        powers_of="x",
        mistakes=[
            Mistake(
                "x ln(p / q)",
                "That gives no weight to x = 0. But a 0 is evidence too, if it is more common in one class.",
            ),
            Mistake(
                "x ln(p / q) + ln((1-p) / (1-q))",
                "That is right only for x = 0. The exponent 1 - x contributes to the multiple of x, as well as to the constant.",
            ),
            Mistake(
                "x ln(p (1-q) / (q (1-p)))",
                "The multiple of x is right, but the constant is missing. What is the weight of evidence when x is 0?",
            ),
            Mistake(
                "x ln(p (1-p) / (q (1-q))) + ln((1-p) / (1-q))",
                "A minus sign was lost when you multiplied out 1 - x. Subtracting a logarithm divides by its argument.",
            ),
            Mistake(
                "x ln(p) + (1-x) ln(1-p) - x ln(q) + (1-x) ln(1-q)",
                "The denominator has two factors, and you have subtracted the logarithm of only one.",
            ),
            Mistake(
                "x ln(p) / ln(q) + (1-x) ln(1-p) / ln(1-q)",
                "The logarithm of a ratio is not the ratio of the logarithms.",
            ),
        ],
        hints=[
            "The logarithm of a product is a sum, and ln(a^x) is x ln(a). You get four terms.",
            "Multiply out each 1 - x. Then collect the terms that have x, and those that do not.",
        ],
        praise="Every binary feature adds a term of this form, so the log-odds are linear in the features.",
    ),
    Value(
        "p_evaded",
        _evaded(),
        rtol=0.003,
        probability=True,
        mistakes=[
            Mistake(_evaded(0.5), "That compares the likelihoods alone. How common are evaders?"),
            Mistake(
                _evaded(spread=lambda incomes: incomes.var(ddof=1)),
                "The table gives variances, and `norm.pdf` takes a standard deviation.",
            ),
            Mistake(
                _evaded(spread=lambda incomes: incomes.std(ddof=0)),
                "That uses variances with divisor n. The tables above divide by n - 1.",
            ),
            Mistake(1 - _evaded(), "That is the probability that the person did not evade."),
            Mistake(
                0.3 * 2 / 3 * norm.pdf(80, 90, 5),
                "That is prior times likelihood for an evader. Do the same for the other class, and normalise.",
            ),
        ],
        hints=[
            "For each class, multiply four things: the prior, P(no refund), P(single), and the density of the income at 80.",
            "The density is `norm.pdf(80, mean, np.sqrt(variance))`. Divide the evaders' product by the sum of both.",
        ],
    ),
    Example(
        "my_counts",
        _oversum,
        form="a list of counts, one for each value of the feature",
        mistakes=[
            Mistake(
                [0.5, 0.25, 0.25],
                "Give a flat list of whole numbers, 0 or more: how many rows have each value.",
                when=lambda counts: np.ndim(counts) != 1 or np.any((counts < 0) | (counts % 1 > 0)),
            ),
            Mistake(
                [3, 0],
                "With two values and two classes the claim is right by coincidence. Try another number of values.",
                when=lambda counts: len(counts) == 2,
            ),
            Mistake(
                [3],
                "With fewer values than classes the estimates add up to less than 1. That is wrong too, but go the other way.",
                when=lambda counts: len(counts) < 2,
            ),
        ],
        hints=[
            "Add up the numerators over all the values. How many ones have you added?",
            "Try a feature with many values, and a class with few rows. Counts may be zero.",
        ],
        praise="Probabilities that do not sum to 1 cannot be right.",
    ),
    Function(
        "m_estimate",
        lambda counts, m, p: np.average([counts / sum(counts), p], 0, [sum(counts), m]),
        [
            (np.array([5, 0, 2]), 3, np.full(3, 1 / 3)),
            (np.array([1, 3]), 10, np.array([0.9, 0.1])),
            (np.array([2, 0, 1, 7]), 0, np.array([0.1, 0.2, 0.3, 0.4])),
        ],
        mistakes=[
            Mistake(
                lambda counts, m, p: (counts + 1) / (counts.sum() + len(counts)),
                "That is Laplace's rule, which is one special case. Use `m` and `p`.",
            ),
            Mistake(
                lambda counts, m, p: (counts + m * p) / counts.sum(),
                "Your estimates add up to more than 1. The invented rows belong in the denominator too.",
            ),
            Mistake(
                lambda counts, m, p: (counts + m / len(counts)) / (counts.sum() + m),
                "You have spread the invented rows evenly. `p` says how to share them out.",
            ),
            Mistake(
                lambda counts, m, p: (counts + m * p) / (len(counts) + m),
                "`len(counts)` is the number of values. The denominator needs the number of rows in the class.",
            ),
            Mistake(
                lambda counts, m, p: (counts + m * p) / (counts + m),
                "Each value has its own count in the numerator, but the denominator has the count of the whole class.",
            ),
            Mistake(
                lambda counts, m, p: (counts + p) / (counts.sum() + m),
                "You have invented m rows in the denominator, but only one in the numerator. How many of the m have each value?",
            ),
        ],
        hints=["Every row of the class has one of the values, so the counts add up to N_c."],
    ),
    Example(
        "kept",
        _torn_fault,
        form="a list of two column names",
        mistakes=[
            Mistake(
                ["sex", "bill_length_mm"],
                "Each species is about half male, so `sex` alone carries almost no evidence. Spend that place on another column.",
                when=lambda kept: len(kept) == 2 and {"sex"} < set(kept) <= set(_BIRDS),
            ),
            Mistake(
                ["flipper_length_mm", "body_mass_g"],
                "Both of those measure size, so both pick out the large Gentoos. What would separate the other two species?",
                when=lambda kept: set(kept) == {"flipper_length_mm", "body_mass_g"},
            ),
        ],
        hints=[
            "`birder.tables_` shows how each feature differs between the species.",
            "There are three species. Look for one column that sets the Adelies apart, and one that separates the other two.",
        ],
        praise="Every row was incomplete, and nearly every verdict was right.",
    ),
    Value(
        "echoed_posterior",
        0.75**3 / (0.75**3 + 0.25**3),
        probability=True,
        mistakes=[
            Mistake(
                0.75,
                "That is what it should say, since the copies add nothing. But does naive Bayes know that they are copies?",
            ),
            Mistake(
                0.9,
                "That is the result for two columns, or for adding the three copies' odds. Does each copy add to the odds, or multiply them?",
            ),
            Mistake(81 / 82, "That is the result for four columns. There are three in all."),
            Mistake(
                0.75**3,
                "The other class's factor is repeated too, and the two results must be normalised.",
            ),
            Mistake(
                1 - 0.25**3,
                "That is the chance that three independent witnesses are not all wrong. Work with the odds of A against the other class.",
            ),
        ],
        hints=[
            "With equal priors, what ratio of likelihoods gives a posterior of 3/4?",
            "Each column multiplies the odds by that ratio. Turn the final odds back into a probability.",
        ],
    ),
    Example(
        "harmful_noise",
        _noise_fault,
        parts=["my_n", "my_noise"],
        form="two whole numbers",
        mistakes=[
            Mistake(
                {"my_n": 1, "my_noise": 10},
                "Give whole numbers, with `my_n` from 5 to 1,000 and `my_noise` from 0 to 500.",
                when=lambda n, noise: (
                    n % 1 or noise % 1 or not (5 <= n <= 1000 and 0 <= noise <= 500)
                ),
            ),
            Mistake(
                {"my_n": 1000, "my_noise": 200},
                "With that many rows, both classes get nearly the same estimate of each noise feature, and the factors nearly cancel. When would they not?",
                when=lambda n, noise: n >= 100,
            ),
            Mistake(
                {"my_n": 10, "my_noise": 2},
                "Each noise feature does only a little harm. It takes many of them to hide the signal.",
                when=lambda n, noise: noise <= 5,
            ),
        ],
        hints=[
            "Try some values with `noisy_error(n, noise)`.",
            "The factors cancel only if the two classes get the same estimates. What makes estimates differ by chance?",
        ],
        praise="A feature that is irrelevant in truth is never quite irrelevant in a sample.",
    ),
    Example(
        "wild_bill",
        _wild_fault,
        form="one number",
        mistakes=[
            Mistake(
                60.0,
                "That could almost be a real bill, and a hundred other Adelies outvote it. Think of a typing mistake, not of an unusual bird.",
                when=lambda bill: 20 <= bill <= 80,
            ),
            Mistake(
                0.0,
                "Zero is impossible for a bill, but it is only about 40 mm from the mean. The damage grows with the square of that distance.",
                when=lambda bill: 0 <= bill < 20,
            ),
        ],
        hints=[
            "Make `spoiled = X_train[pair].copy()`, set `spoiled.iloc[0, 0]`, fit to it, and test on `X_test[pair]`.",
            "Watch the Adelies' variance in `tables_` as you multiply the value by ten, and by ten again.",
        ],
        praise="One number among hundreds has more than tripled the error.",
    ),
    Values(
        "digit_errors",
        {"actual_error": _ACTUAL, "claimed_error": _CLAIMED},
        rtol=0.005,
        probability=True,
        mistakes=[
            Mistake(
                {"actual_error": 1 - _ACTUAL},
                "That is the accuracy, which is what `score` returns. The error is the rest.",
            ),
            Mistake(
                {"actual_error": np.mean(_TRAIN.argmax(axis=1) != _TRAIN_DIGITS)},
                "That is the error on the training images. Use the ones that were held out.",
            ),
            Mistake(
                {"claimed_error": 1 - _CLAIMED},
                "That is how sure the model is of being right, on average.",
            ),
            Mistake(
                {"claimed_error": 1 - _TEST[np.arange(len(_TEST)), _TEST_DIGITS].mean()},
                "You have used the posterior of the true digit. The model does not know the truth: its claim is about its own verdict.",
            ),
        ],
        hints=[
            "`reader.predict(ink_test)` gives the verdicts, and `reader.predict_proba(ink_test)` has a row of posteriors for each image.",
            "The verdict is the digit with the largest posterior. The rest of that row is the chance that it is wrong.",
        ],
    ),
]

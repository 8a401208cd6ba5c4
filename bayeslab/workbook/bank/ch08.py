"""Learning from data."""

from bayeslab.workbook.bank.shared_steps import posterior_of
from bayeslab.workbook.bank.stories import CONDITIONS, ONE_FEATURE
from bayeslab.workbook.problems.catalogue import problem
from bayeslab.workbook.problems.draft import Draft
from bayeslab.workbook.problems.notation import percent, table
from bayeslab.workbook.problems.problem import COUNT, POSITION, PROBABILITY
from bayeslab.workbook.problems.terms import given, ln, sqrt, total


@problem("LDA by hand")
def lda_by_hand(w: Draft) -> None:
    means = {"A": w.number(8, 10), "B": w.number(12, 14)}
    offsets = {
        name: w.numbers(n - 1, -3, 3) for name, n in zip("AB", w.case((3, 6), (6, 3)), strict=True)
    }
    for name, some in offsets.items():
        offsets[name] = [*some, given(-total(some))]  # so that the means are whole numbers
        w.require(abs(offsets[name][-1]) <= 4, len({float(one) for one in offsets[name]}) > 2)
    samples = {name: sorted(given(means[name] + u) for u in offsets[name]) for name in "AB"}
    n_a, n_b = (given(len(samples[name])) for name in "AB")
    listed = {name: ", ".join(map(str, samples[name])) for name in "AB"}
    w.tell(
        f"{w.case(*ONE_FEATURE)} The training values are {listed['A']} for $A$, and {listed['B']} for $B$. "
        "Fit LDA by maximum likelihood, with the classes' shares of these values as priors."
    )
    w.ask(
        "Find the maximum-likelihood estimate of the shared variance.",
        "Measure each value from the mean of its own class. Maximum likelihood divides by the number of values.",
    )
    scatter = []
    for name in "AB":
        means[name] = w.step(
            f"Find the mean of ${name}$.",
            rf"\hat\mu_{name}",
            total(samples[name]) / len(samples[name]),
            points=int(name == "B"),
        )
        squares = total(given(x - means[name]) ** 2 for x in samples[name])
        scatter.append(
            w.step(
                "Add the squared offsets from it.", f"S_{name}", squares, points=int(name == "B")
            )
        )
    variance = w.step(
        "Divide by the number of values.", r"\hat\sigma^2", total(scatter) / (n_a + n_b)
    )
    w.mistake(
        total(scatter) / (n_a + n_b - 2),
        "That is the unbiased estimate. Maximum likelihood divides by the number of values.",
    )
    w.mistake(
        (scatter[0] / n_a + scatter[1] / n_b) / 2,
        "The two variances are averaged equally. The larger class should count for more.",
    )
    gap, middle = means["B"] - means["A"], (means["A"] + means["B"]) / 2
    if w.variant(True, False):
        w.ask(
            "Find the threshold of the fitted classifier.",
            "Start halfway between the means, and let the priors move it.",
            POSITION,
        )
        cut = w.step(
            "Start halfway. The priors push the threshold towards the rarer class.",
            "x^*",
            middle + variance * ln(n_a / n_b) / gap,
            points=2,
        )
        w.mistake(middle, "The priors are left out.")
        w.mistake(
            2 * middle - cut,
            "The threshold has moved the wrong way. The commoner class should gain ground.",
        )
    else:
        x = w.number(9, 13)
        w.ask(
            rf"Find the fitted log-odds $\ln \frac{{P(A \mid x)}}{{P(B \mid x)}}$ at $x = {x}$.",
            "With a shared variance they are linear in $x$. Halfway between the means, only the priors count.",
        )
        evidence = (middle - x) * gap / variance
        w.step(
            "Add the log-likelihood ratio to the log-odds of the priors.",
            "g",
            evidence + ln(n_a / n_b),
            points=2,
        )
        w.mistake(evidence, "The priors are left out.")
        w.mistake(evidence - ln(n_a / n_b), "The ratio of the priors is upside down.")


@problem("How many parameters?")
def count_parameters(w: Draft) -> None:
    k, d = w.number(3, 9), w.number(5, 30)
    opening = w.case(
        f"A recogniser tells {k} spoken commands apart by {d} features of the sound.",
        f"A laboratory tells {k} kinds of tumour apart by the activity of {d} genes.",
        f"A satellite tells {k} crops apart by their brightness in {d} colours.",
    )
    w.tell(
        f"{opening} Each class is modelled as a Gaussian. Count the free parameters in the means and covariances, and leave out the priors."
    )
    hint = "A covariance matrix is symmetric, so the entries below its diagonal are not free."
    w.ask("How many parameters does QDA have?", hint, COUNT)
    one = w.step("Count the free entries of one symmetric matrix.", "m", d * (d + 1) / 2)
    w.mistake(d * d, "Every entry of the matrix is counted, although it is symmetric.")
    w.step("Each class has a mean and a matrix.", r"n_{\text{QDA}}", k * (d + one))
    w.mistake(k * one, "Either the means or the variances on the diagonal are left out.")
    if w.variant(True, False):
        w.ask(
            "How many parameters does LDA have?",
            "The classes share one covariance, but not their means.",
            COUNT,
        )
        w.step("Each class has a mean, and they share one matrix.", r"n_{\text{LDA}}", k * d + one)
        w.mistake(d + one, "Only one mean is counted. Each class has its own.")
    else:
        w.ask(
            "How many are there if each class has its own diagonal covariance?",
            "A diagonal covariance holds only variances.",
            COUNT,
        )
        w.step(
            "Each class has a mean and a variance for each feature.", r"n_{\text{diag}}", 2 * k * d
        )
        w.mistake(k * d + d, "The classes share the variances there. Here each has its own.")
    model, rows, words = w.variant(
        (
            "every covariance of QDA",
            k * (d + 1),
            "Each class uses up one row on its mean, and then needs a row for each feature.",
        ),
        (
            "the pooled covariance of LDA",
            d + k,
            "Each class uses up one row on its mean. The rest, together, must span all the features.",
        ),
    )
    w.ask(
        f"What is the smallest number of training rows, in all, with which {model} can be invertible?",
        "The offsets of $n$ rows from their own mean span at most $n - 1$ directions.",
        COUNT,
    )
    w.step(words, "N", rows)
    w.mistake(rows - k, "The means are forgotten. Each class uses up one row on its mean.")
    w.mistake(d + 1, "That is enough for a single class only.")


@problem("A confusion matrix")
def confusion_matrix(w: Draft) -> None:
    item, rare, usual, test = w.case(*CONDITIONS)
    positives, negatives, misses, alarms = (
        w.number(40, 100, 20),
        w.number(100, 200, 50),
        w.number(3, 16),
        w.number(6, 30),
    )
    hits, n = given(positives - misses), given(positives + negatives)
    counts = table(
        ["", f"called {rare}", f"called {usual}"],
        [f"truly {rare}", hits, misses],
        [f"truly {usual}", alarms, given(negatives - alarms)],
    )
    w.tell(
        f"A new {test} is tried on {item}s whose true state is known. The table gives the counts.{counts}"
    )
    w.ask(
        "Estimate its error rate, if the two classes are as common as in the table.",
        "Count the mistakes of both kinds.",
        PROBABILITY,
    )
    error = w.step(f"Divide the mistakes by all {n} cases.", "E", (misses + alarms) / n)
    w.mistake(
        misses / positives + alarms / negatives,
        "The two classes' rates are added. Add the counts, and divide once.",
    )
    w.ask(
        "Find the standard error of that estimate.",
        "Each case is right or wrong, like a toss of a bent coin.",
    )
    spread = w.step(
        r"The standard error of a share is $\sqrt{E(1 - E)/n}$.",
        r"\mathrm{SE}",
        sqrt(error * (1 - error) / n),
    )
    w.mistake(spread * sqrt(n), "That is the spread of one case. The number of cases is left out.")
    prior = w.one_of(0.01, 0.02, 0.05, 0.1)
    rates = f"Where it will be used, only {percent(prior)} of {item}s are {rare}."
    hint = "The rates within each true class stay the same. The priors change."
    recall, false_rate = hits / positives, alarms / negatives
    if w.variant(True, False):
        w.ask(
            f"{rates} There, what is the probability that a {item} called {rare} really is {rare}?",
            hint,
            PROBABILITY,
        )
        w.step(
            "Keep the rates within each row, and use Bayes' rule with the new priors.",
            "P",
            posterior_of(prior, recall, false_rate),
            points=2,
        )
        w.mistake(
            hits / (hits + alarms),
            "That holds for the mix in the table, and not for the new priors.",
        )
        w.mistake(
            recall,
            "That is the share of the true cases that are found. The question asks for the reverse.",
        )
    else:
        w.ask(f"{rates} Estimate its error rate there.", hint, PROBABILITY)
        w.step(
            "Keep the rates within each row, and weight them by the new priors.",
            "E'",
            prior * (misses / positives) + (1 - prior) * false_rate,
            points=2,
        )
        w.mistake(
            (1 - prior) * misses / positives + prior * false_rate,
            "Each error is weighted by the other class's prior.",
        )


@problem("Which forecast is better?")
def log_loss(w: Draft) -> None:
    opening, event = w.case(
        ("Two forecasts give the probability of rain, on four days.", "rain"),
        ("Two forecasts give the probability of spam, for four messages.", "spam"),
        ("Two forecasts give the probability of a fracture, for four X-rays.", "a fracture"),
    )
    happened = w.shuffled([True, True, False, False])
    on_truth = {
        "A": w.shuffled(
            [w.one_of(0.02, 0.05, 0.1, 0.2), *(w.one_of(0.9, 0.95, 0.99) for _ in range(3))]
        ),
        "B": w.shuffled(
            [w.one_of(0.3, 0.4, 0.45), w.one_of(0.4, 0.45), *w.numbers(2, 0.6, 0.9, 0.1)]
        ),
    }
    stated = {
        name: [p if yes else given(1 - p) for p, yes in zip(ps, happened, strict=True)]
        for name, ps in on_truth.items()
    }
    truth = [
        f"Was there {event}?" if event != "spam" else "Was it spam?",
        *("yes" if yes else "no" for yes in happened),
    ]
    w.tell(opening + table(truth, *([f"Forecast ${name}$", *ps] for name, ps in stated.items())))
    losses = {}
    for name, ps in on_truth.items():
        w.ask(
            f"Find the mean log loss of ${name}$, with natural logarithms.",
            "In each case, take the probability that was given to what happened.",
        )
        losses[name] = w.step(
            "Average minus the logarithm of the probability given to what happened.",
            f"L_{name}",
            -total(map(ln, ps)) / 4,
            points=2,
        )
        w.mistake(
            -total(map(ln, stated[name])) / 4,
            'The stated probability is used even where the answer was "no".',
        )
        w.mistake(4 * losses[name], "That is the sum, and not the mean.")
    w.claim(
        "The forecast that makes fewer errors, if it says yes above one half, also has the lower log loss.",
        "Count each one's mistakes. Then compare with your two losses.",
    )
    better = w.smallest(losses)
    w.verdict(
        better == "A",
        f"$A$ is wrong once, and $B$ twice. The log loss also weighs how sure a mistake was, and here it prefers ${better}$.",
    )
